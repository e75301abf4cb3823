package simtab

import (
	"image"
	"slices"

	"petrilab/gridops/growth/edit"
	"petrilab/sim/dishpicture"
)

// A lens is how the user looks at a dish. The views share it, so that none of them needs the [dishView], which a model may lack.
type lens struct {
	redraw func()

	presented  bool // on the full screen, where a click opens nothing
	picked     *image.Point
	byFounder  bool
	substance  int // that tints the dish
	hasProfile bool
	profile    [2]image.Point // the ends of its line
	brush      int            // its width in cells, or 0 for none
	isRound    bool           // the brush is
}

func (l *lens) tint() dishpicture.Tint { return dishpicture.Tint{Substance: l.substance} }

// profileCells returns those of the line that was drawn, or else of the middle row.
func (l *lens) profileCells(dish image.Rectangle) []image.Point {
	if !l.profile[0].In(dish) || !l.profile[1].In(dish) || l.profile[0] == l.profile[1] {
		l.profileRow(dish, dish.Dy()/2)
	}
	return slices.Collect(edit.Between(l.profile[0], l.profile[1]))
}

func (l *lens) profileRow(dish image.Rectangle, y int) {
	l.profile = [2]image.Point{{Y: y}, {X: dish.Dx() - 1, Y: y}}
}
