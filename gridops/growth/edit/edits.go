package edit

import (
	"image"
	"math/rand/v2"

	"petrilab/gridops/growth"
)

// target is what an edit works on: the selection, or else the whole dish.
func (s State) target() image.Rectangle {
	if s.Selection.Empty() {
		return s.Dish.Bounds()
	}
	return s.Selection.Intersect(s.Dish.Bounds())
}

// changed returns a dish with new cells in some blocks, as far as those are on it.
func changed(d growth.Dish, blocks shape, cell func(image.Point) growth.Cell) growth.Dish {
	return d.With(func(yield func(image.Point, growth.Cell) bool) {
		for _, block := range blocks {
			for p := range Cells(block.Intersect(d.Bounds())) {
				if !yield(p, cell(p)) {
					return
				}
			}
		}
	})
}

// build is for sizes that are known to be within the limits.
func build(size image.Point, cell func(image.Point) growth.Cell) growth.Dish {
	d, _ := growth.Build(size.Y, size.X, cell)
	return d
}

// Piece returns the selected cells, or else the whole dish.
func (s State) Piece() growth.Dish {
	if s.floating != nil {
		return s.floating.piece
	}
	if s.Selection.Empty() {
		return s.Dish
	}
	return build(s.Selection.Size(), func(p image.Point) growth.Cell { return s.Dish.At(p.Add(s.Selection.Min)) })
}

// Clear empties the selection, or else the dish.
func Clear(s State) State {
	if s.floating != nil {
		s.Dish = s.floating.under
	} else {
		s.Dish = changed(s.Dish, shape{s.target()}, func(image.Point) growth.Cell { return growth.Empty })
	}
	s.Selection, s.floating = image.Rectangle{}, nil
	return s
}

// ScatterInk gives each cell of the target an ink with some chance, and otherwise rubs that out. Walls stay, and so do a map's other inks.
func ScatterInk(ink growth.Cell, density float64, seed uint64) Edit {
	return func(s State) State {
		random, before := rand.New(rand.NewPCG(seed, 0)), s.Dish
		s.Dish = changed(before, shape{s.target()}, func(p image.Point) growth.Cell {
			switch {
			case before.At(p) == growth.Wall:
				return growth.Wall
			case random.Float64() < density:
				return s.over(before.At(p), ink)
			}
			return s.without(before.At(p), ink)
		})
		if s.floating = nil; !s.Selection.Empty() {
			s.Selection = s.target()
		}
		return s
	}
}

// Resize copies the dish onto the top left of an empty one.
func Resize(empty growth.Dish) Edit {
	return func(s State) State {
		s.Dish = changed(empty, shape{s.Dish.Bounds()}, s.Dish.At)
		s.Selection, s.floating = image.Rectangle{}, nil
		return s
	}
}

// Paste lays a piece over the dish and selects it. Its empty cells are see-through.
func Paste(piece growth.Dish, at image.Point) Edit {
	return func(s State) State { return s.lay(&floating{under: s.Dish, piece: piece}, at) }
}

func (s State) lay(f *floating, at image.Point) State {
	s.Selection, s.floating = f.piece.Bounds().Add(at), f
	s.Dish = changed(f.under, shape{s.Selection}, func(p image.Point) growth.Cell {
		if cell := f.piece.At(p.Sub(at)); cell != growth.Empty {
			return s.over(f.under.At(p), cell)
		}
		return f.under.At(p)
	})
	return s
}

func (s State) lift() *floating {
	if s.floating != nil {
		return s.floating
	}
	return &floating{under: Clear(s).Dish, piece: s.Piece()}
}

// Move shifts the selection, but never wholly off the dish.
func Move(by image.Point) Edit {
	return func(s State) State {
		if !s.Selection.Add(by).Overlaps(s.Dish.Bounds()) {
			return s
		}
		return s.lay(s.lift(), s.Selection.Min.Add(by))
	}
}

// FlipHorizontally mirrors the selection, or else the dish, left to right.
func FlipHorizontally(s State) State {
	return s.turn(false, func(p, last image.Point) image.Point { return image.Pt(last.X-p.X, p.Y) })
}

// FlipVertically mirrors it top to bottom.
func FlipVertically(s State) State {
	return s.turn(false, func(p, last image.Point) image.Point { return image.Pt(p.X, last.Y-p.Y) })
}

// RotateRight turns it a quarter clockwise.
func RotateRight(s State) State {
	return s.turn(true, func(p, last image.Point) image.Point { return image.Pt(p.Y, last.Y-p.X) })
}

// RotateLeft turns it a quarter anticlockwise.
func RotateLeft(s State) State {
	return s.turn(true, func(p, last image.Point) image.Point { return image.Pt(last.X-p.Y, p.X) })
}

// turn rearranges the piece. source says where each new cell comes from, given the old last cell.
func (s State) turn(swapsSides bool, source func(p, last image.Point) image.Point) State {
	piece := s.Piece()
	old := piece.Bounds().Size()
	size, last := old, old.Sub(image.Pt(1, 1))
	if swapsSides {
		size = image.Pt(old.Y, old.X)
	}
	turned := build(size, func(p image.Point) growth.Cell { return piece.At(source(p, last)) })
	if s.Selection.Empty() {
		s.Dish = turned
		return s
	}
	if s.floating == nil && s.Selection == s.Dish.Bounds() {
		s.Dish, s.Selection = turned, turned.Bounds()
		return s
	}
	// It turns about its middle, and is then pushed back in from the edges.
	at, room := s.Selection.Min.Add(old.Sub(size).Div(2)), s.Dish.Bounds().Max.Sub(size)
	return s.lay(&floating{under: s.lift().under, piece: turned}, image.Pt(max(min(at.X, room.X), 0), max(min(at.Y, room.Y), 0)))
}
