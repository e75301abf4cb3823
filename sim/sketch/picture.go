package sketch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // imaging registers the other formats

	"petrilab/gridops/growth"
	"petrilab/sim/draft"
)

// MaxPictureSide is the most pixels along either side of a picture.
const MaxPictureSide = 4096

// IsPicture reports whether a file is named as a picture. Those that [ReadPicture] cannot read are among them, so that it can say so.
func IsPicture(path string) bool {
	const extensions = ".png .jpg .jpeg .jfif .gif .bmp .tif .tiff .webp .heic .avif .svg"
	return slices.Contains(strings.Fields(extensions), strings.ToLower(filepath.Ext(path)))
}

// Picture has each pixel sorted into one of a few named colours, so that blurred edges make no zones of their own.
type Picture struct {
	Size    image.Point
	Colours []Colour // those that it has, the commonest first
	pixels  []uint8  // indices into named
	isLossy bool     // its edges may have flecks of colours that nobody drew
}

// Colour is one of a picture's.
type Colour struct {
	Name   string
	Swatch color.RGBA
	Share  float64 // of the pixels
	index  uint8
}

const (
	transparent = iota
	white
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
	transparent: {Name: "Clear"},
	white:       {Name: "White", Swatch: color.RGBA{255, 255, 255, 255}},
	lightGrey:   {Name: "Light grey", Swatch: color.RGBA{180, 180, 180, 255}},
	darkGrey:    {Name: "Dark grey", Swatch: color.RGBA{95, 95, 95, 255}},
	black:       {Name: "Black", Swatch: color.RGBA{0, 0, 0, 255}},
	red:         {Name: "Red", Swatch: color.RGBA{220, 40, 40, 255}},
	orange:      {Name: "Orange", Swatch: color.RGBA{240, 140, 30, 255}},
	yellow:      {Name: "Yellow", Swatch: color.RGBA{240, 220, 40, 255}},
	green:       {Name: "Green", Swatch: color.RGBA{40, 170, 60, 255}},
	cyan:        {Name: "Cyan", Swatch: color.RGBA{40, 200, 210, 255}},
	blue:        {Name: "Blue", Swatch: color.RGBA{40, 80, 220, 255}},
	purple:      {Name: "Purple", Swatch: color.RGBA{170, 60, 200, 255}},
}

// hueEnds has, from red to purple, the angle at which each hue gives way to the next.
var hueEnds = []int{18, 45, 70, 165, 195, 260, 335}

// ReadPicture refuses a picture that is too large before it decodes it.
func ReadPicture(r io.Reader) (*Picture, error) {
	var header bytes.Buffer
	config, format, err := image.DecodeConfig(io.TeeReader(r, &header))
	if errors.Is(err, image.ErrFormat) {
		return nil, errors.New("it is not a PNG, JPEG, GIF, BMP, TIFF or WebP picture; save it as one of those")
	}
	if err != nil {
		return nil, unreadable(err)
	}
	if max(config.Width, config.Height) > MaxPictureSide {
		return nil, fmt.Errorf("the picture is %d×%d pixels, and the size limit is %d×%[3]d; make it smaller first", config.Width, config.Height, MaxPictureSide)
	}
	decoded, err := imaging.Decode(io.MultiReader(&header, r), imaging.AutoOrientation(true)) // a camera only notes which way up it was held
	if err != nil {
		return nil, unreadable(err)
	}
	if decoded.Bounds().Empty() {
		return nil, errors.New("the picture has no pixels")
	}
	p := sortPixels(decoded.(image.RGBA64Image))
	p.isLossy = format == "jpeg"
	return p, nil
}

func unreadable(cause error) error {
	return fmt.Errorf("the picture is damaged, or of a rare kind (%w); save it again as a PNG", cause)
}

func sortPixels(from image.RGBA64Image) *Picture {
	p := &Picture{Size: from.Bounds().Size()}
	p.pixels = make([]uint8, p.Size.X*p.Size.Y)
	var counts [len(named)]int
	corner := from.Bounds().Min
	for i := range p.pixels {
		p.pixels[i] = nearestName(from.RGBA64At(corner.X+i%p.Size.X, corner.Y+i/p.Size.X))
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

// nearestName takes the pixel as it would look on white paper. If it is mostly see-through and would not show there, it is clear.
func nearestName(c color.RGBA64) uint8 {
	onWhite := func(channel uint16) int { return (int(channel) + 0xffff - int(c.A)) >> 8 }
	r, g, b := onWhite(c.R), onWhite(c.G), onWhite(c.B)
	high, low := max(r, g, b), min(r, g, b)
	const leastColourful = 48
	if high-low < leastColourful {
		grey := uint8(black - (high+low)/2/64)
		if grey == white && c.A < 0x8000 {
			return transparent
		}
		return grey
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

// Suggest returns an ink for each colour: walls for what the lines are drawn in, and a new zone for each hue.
func (p *Picture) Suggest(brushes []Brush) (inks []growth.Cell) {
	zones := slices.DeleteFunc(slices.Clone(brushes), func(b Brush) bool { return !b.IsZone() })
	for _, c := range p.Colours {
		switch {
		case c.isDark() || p.isPaleLine(c):
			inks = append(inks, growth.Wall)
		case !p.isHue(c) || len(zones) == 0:
			inks = append(inks, growth.Empty)
		default:
			inks, zones = append(inks, zones[0].Ink), zones[1:]
		}
	}
	return inks
}

func (c Colour) isDark() bool { return c.index == black || c.index == darkGrey }

func (p *Picture) isHue(c Colour) bool {
	const fleck = 0.002 // of the pixels
	return c.index >= red && (!p.isLossy || c.Share > fleck)
}

// isPaleLine reports whether a picture with nothing dark in it is drawn in this white or light grey.
func (p *Picture) isPaleLine(c Colour) bool {
	ground := p.Colours[max(slices.IndexFunc(p.Colours, func(c Colour) bool { return c.index == transparent }), 0)]
	if c.index != white && c.index != lightGrey || c == ground || slices.ContainsFunc(p.Colours, Colour.isDark) {
		return false
	}
	return !slices.ContainsFunc(p.Colours, p.isHue) || ground.index == transparent && c.index == white && c.Share < ground.Share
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
