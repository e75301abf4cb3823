package figureview

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim/plot"
)

// sizeInput is a list of the usual sizes, over the width and height that it fills in.
type sizeInput struct {
	choice        *look.Select
	width, height *look.Entry
	pixels        fyne.CanvasObject
	sizes         []namedSize
}

type namedSize struct {
	name string
	image.Point
}

func newSizeInput(p *preview) *sizeInput {
	standard := cmp.Or(p.Figure.Size, plot.StandardSize)
	s := &sizeInput{sizes: []namedSize{
		{"Standard", standard},
		{"Wide slide (16:9)", image.Pt(1920, 1080)},
		{"Square", image.Pt(standard.Y, standard.Y)},
		{"Small", standard.Div(2)},
	}}
	s.width = p.wire(look.NewEntry(), strconv.Itoa(standard.X))
	s.height = p.wire(look.NewEntry(), strconv.Itoa(standard.Y))
	s.pixels = look.Row([]float32{1, 0, 1, 0}, s.width, widget.NewLabel("×"), s.height, widget.NewLabel("pixels"))
	var names []string
	for _, size := range s.sizes {
		names = append(names, size.name)
	}
	s.choice = look.NewSelect(names, func(string) {
		size := s.sizes[s.choice.SelectedIndex()]
		s.width.SetQuietly(strconv.Itoa(size.X))
		s.height.SetQuietly(strconv.Itoa(size.Y))
		p.changed()
	})
	return s
}

// read also makes the list agree with what is typed.
func (s *sizeInput) read() (image.Point, error) {
	width, widthErr := wholeNumber("the width", s.width.Text)
	height, heightErr := wholeNumber("the height", s.height.Text)
	size, name := image.Pt(width, height), "Your own"
	if i := slices.IndexFunc(s.sizes, func(usual namedSize) bool { return usual.Point == size }); i >= 0 {
		name = s.sizes[i].name
	}
	s.choice.SetQuietly(name)
	return size, cmp.Or(widthErr, heightErr)
}

// wholeNumber reads one that is too large as the largest, which is then refused with its limit.
func wholeNumber(what, text string) (int, error) {
	number, err := strconv.ParseInt(strings.TrimSpace(text), 10, 24)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%s must be a whole number", what)
	}
	return int(number), nil
}
