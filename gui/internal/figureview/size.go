package figureview

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim/plot"
)

// sizeInput is a list of the usual sizes, over the width and height that it fills in.
type sizeInput struct {
	choice        *look.Choice[image.Point]
	width, height *look.Entry
	pixels        fyne.CanvasObject
}

func newSizeInput(p *preview) *sizeInput {
	standard := cmp.Or(p.Figure.Size, plot.StandardSize)
	s := &sizeInput{width: p.field(strconv.Itoa(standard.X)), height: p.field(strconv.Itoa(standard.Y))}
	s.pixels = look.Row([]float32{1, 0, 1, 0}, s.width, widget.NewLabel("×"), s.height, widget.NewLabel("pixels"))
	s.choice = look.NewChoice(func(size image.Point) {
		s.width.SetQuietly(strconv.Itoa(size.X))
		s.height.SetQuietly(strconv.Itoa(size.Y))
		p.changed()
	})
	var sizes look.Options[image.Point]
	sizes.Add("Standard", standard)
	sizes.Add("Wide slide (16:9)", image.Pt(1920, 1080))
	sizes.Add("Square", image.Pt(standard.Y, standard.Y))
	sizes.Add("Small", standard.Div(2))
	s.choice.List(sizes)
	return s
}

// read also makes the list agree with what is typed.
func (s *sizeInput) read() (image.Point, error) {
	width, widthErr := wholeNumber("the width", s.width.Text)
	height, heightErr := wholeNumber("the height", s.height.Text)
	s.choice.SetQuietly("Your own") // unless it is one of the usual sizes
	look.SetValue(s.choice, image.Pt(width, height))
	return image.Pt(width, height), cmp.Or(widthErr, heightErr)
}

// wholeNumber reads one that is too large as the largest, which is then refused with its limit.
func wholeNumber(what, text string) (int, error) {
	number, err := strconv.ParseInt(strings.TrimSpace(text), 10, 24)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%s must be a whole number", what)
	}
	return int(number), nil
}
