package sketch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"

	"petrilab/gridops/growth"
	"petrilab/sim/draft"
)

// MaxPictureSide is the most pixels along either side of a picture.
const MaxPictureSide = 4096

// Picture is a PNG with each pixel sorted into one of a few named colours, so that blurred edges make no zones of their own.
type Picture struct {
	Size    image.Point
	Colours []Colour // those that it has, the commonest first
	pixels  []uint8  // indices into named
}

// Colour is one of a picture's.
type Colour struct {
	Name   string
	Swatch color.RGBA
	Share  float64 // of the pixels
	index  uint8
}

const (
	white = iota
	lightGrey
	darkGrey
	black
	red
	orange
	yellow
	green
	cyan
	blue
	purple
)

var named = [...]Colour{
	white:     {Name: "White or clear", Swatch: color.RGBA{255, 255, 255, 255}},
	lightGrey: {Name: "Light grey", Swatch: color.RGBA{180, 180, 180, 255}},
	darkGrey:  {Name: "Dark grey", Swatch: color.RGBA{95, 95, 95, 255}},
	black:     {Name: "Black", Swatch: color.RGBA{0, 0, 0, 255}},
	red:       {Name: "Red", Swatch: color.RGBA{220, 40, 40, 255}},
	orange:    {Name: "Orange", Swatch: color.RGBA{240, 140, 30, 255}},
	yellow:    {Name: "Yellow", Swatch: color.RGBA{240, 220, 40, 255}},
	green:     {Name: "Green", Swatch: color.RGBA{40, 170, 60, 255}},
	cyan:      {Name: "Cyan", Swatch: color.RGBA{40, 200, 210, 255}},
	blue:      {Name: "Blue", Swatch: color.RGBA{40, 80, 220, 255}},
	purple:    {Name: "Purple", Swatch: color.RGBA{170, 60, 200, 255}},
}

// hueEnds has, from red to purple, the angle at which each hue gives way to the next.
var hueEnds = []int{18, 45, 70, 165, 195, 260, 335}

// ReadPicture refuses a picture that is too large before it decodes it.
func ReadPicture(r io.Reader) (*Picture, error) {
	var header bytes.Buffer
	config, err := png.DecodeConfig(io.TeeReader(r, &header))
	if err != nil {
		return nil, fmt.Errorf("it is not a PNG picture, or it is damaged (%w)", err)
	}
	if max(config.Width, config.Height) > MaxPictureSide {
		return nil, fmt.Errorf("the picture is %d×%d pixels, and the size limit is %d×%[3]d; make it smaller first", config.Width, config.Height, MaxPictureSide)
	}
	decoded, err := png.Decode(io.MultiReader(&header, r))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged (%w)", err)
	}
	return sortPixels(decoded.(image.RGBA64Image)), nil
}

func sortPixels(from image.RGBA64Image) *Picture {
	p := &Picture{Size: from.Bounds().Size()}
	p.pixels = make([]uint8, p.Size.X*p.Size.Y)
	var counts [len(named)]int
	for i := range p.pixels {
		p.pixels[i] = nearestName(from.RGBA64At(i%p.Size.X, i/p.Size.X))
		counts[p.pixels[i]]++
	}
	for i, c := range named {
		if counts[i] > 0 {
			c.index, c.Share = uint8(i), float64(counts[i])/float64(len(p.pixels))
			p.Colours = append(p.Colours, c)
		}
	}
	slices.SortStableFunc(p.Colours, func(a, b Colour) int { return cmp.Compare(b.Share, a.Share) })
	return p
}

// nearestName takes the pixel as it would look on white paper.
func nearestName(c color.RGBA64) uint8 {
	onWhite := func(channel uint16) int { return (int(channel) + 0xffff - int(c.A)) >> 8 }
	r, g, b := onWhite(c.R), onWhite(c.G), onWhite(c.B)
	high, low := max(r, g, b), min(r, g, b)
	const leastColourful = 48
	if high-low < leastColourful {
		return uint8(black - (high+low)/2/64)
	}
	var hue int
	switch high {
	case r:
		hue = 360 + 60*(g-b)/(high-low)
	case g:
		hue = 120 + 60*(b-r)/(high-low)
	default:
		hue = 240 + 60*(r-g)/(high-low)
	}
	i, _ := slices.BinarySearch(hueEnds, hue%360)
	return uint8(red + i%len(hueEnds))
}

// PictureBrushes lists what the colours of a picture can become: a model's species, a wall, a plain cell, and a zone for each hue.
func PictureBrushes(m draft.Model) []Brush {
	brushes := Brushes(m)[:len(m.Species)]
	brushes = append(brushes, Brush{Label: "Wall", Ink: growth.Wall, Species: -1}, Brush{Label: "Plain", Ink: growth.Empty, Species: -1})
	wanted := len(brushes) + len(hueEnds)
	for _, letter := range []growth.Cell(smalls) {
		if len(brushes) < wanted && !slices.ContainsFunc(brushes, func(b Brush) bool { return b.Ink == letter }) {
			brushes = append(brushes, zoneBrush(letter))
		}
	}
	return brushes
}

// Suggest returns an ink for each colour: walls for dark ones, and a new zone for each hue.
func (p *Picture) Suggest(brushes []Brush) (inks []growth.Cell) {
	zones := slices.DeleteFunc(slices.Clone(brushes), func(b Brush) bool { return !b.IsZone() })
	for _, c := range p.Colours {
		switch {
		case c.index == black || c.index == darkGrey:
			inks = append(inks, growth.Wall)
		case c.index < red || len(zones) == 0:
			inks = append(inks, growth.Empty)
		default:
			inks, zones = append(inks, zones[0].Ink), zones[1:]
		}
	}
	return inks
}

// SuggestColumns keeps a cell for each pixel of a small picture, and shrinks a large one to a size that runs quickly.
func (p *Picture) SuggestColumns() int {
	const largestKept, shrunk = 512, 256
	if longer := max(p.Size.X, p.Size.Y); longer > largestKept {
		return max(p.Size.X*shrunk/longer, 1)
	}
	return p.Size.X
}

// Cells returns the drawing that has an ink for each of the picture's colours.
// A cell is a wall if any of its pixels is, so that shrinking opens no gaps. Otherwise most pixels decide.
func (p *Picture) Cells(inks []growth.Cell, columns int) (growth.Dish, error) {
	if columns < 1 {
		return growth.Dish{}, errors.New("the number of columns must be a whole number, from 1")
	}
	rows := max((min(columns, 1<<20)*p.Size.Y+p.Size.X/2)/p.Size.X, 1)
	if err := CheckSize(rows, columns); err != nil {
		return growth.Dish{}, err
	}
	var inkOf [len(named)]growth.Cell
	for i, c := range p.Colours {
		inkOf[c.index] = inks[i]
	}
	return growth.Build(rows, columns, func(at image.Point) growth.Cell {
		left, top := at.X*p.Size.X/columns, at.Y*p.Size.Y/rows
		right, bottom := max((at.X+1)*p.Size.X/columns, left+1), max((at.Y+1)*p.Size.Y/rows, top+1)
		var counts [len(named)]int
		for y := top; y < bottom; y++ {
			for _, colour := range p.pixels[y*p.Size.X+left : y*p.Size.X+right] {
				if inkOf[colour] == growth.Wall {
					return growth.Wall
				}
				counts[colour]++
			}
		}
		return inkOf[slices.Index(counts[:], slices.Max(counts[:]))]
	})
}
