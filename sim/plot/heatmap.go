package plot

import (
	"cmp"
	"image"
	"image/color"
)

// HeatMap is a value for each pair of two settings. Row 0 is at the bottom.
type HeatMap struct {
	XName, YName, Name string
	Columns, Rows      []string
	Colour             color.RGBA
	Values             []float64 // row after row; NaN where there is none yet
}

// Size returns how many columns and rows there are.
func (h HeatMap) Size() image.Point { return image.Pt(len(h.Columns), len(h.Rows)) }

// At returns one cell's value.
func (h HeatMap) At(column, row int) float64 { return h.Values[row*len(h.Columns)+column] }

// Top returns the value that gets the full colour.
func (h HeatMap) Top() (top float64) {
	for _, value := range h.Values {
		if value > top {
			top = value
		}
	}
	return cmp.Or(top, 1)
}
