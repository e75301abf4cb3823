package edit

import (
	"image"
	"iter"
	"math"

	"petrilab/gridops/growth"
)

// A shape is the blocks of cells that it covers. They may overlap.
type shape = []image.Rectangle

// line fills in the corners of a wall, which bacteria could otherwise cross diagonally.
func line(from, to image.Point, ink growth.Cell) (blocks shape) {
	last := from
	for cell := range Between(from, to) {
		if isDiagonal := cell.X != last.X && cell.Y != last.Y; isDiagonal && ink == growth.Wall {
			corner := image.Pt(cell.X, last.Y)
			blocks = append(blocks, Span(corner, corner))
		}
		blocks = append(blocks, Span(cell, cell))
		last = cell
	}
	return blocks
}

// Cells yields those of a block, row by row.
func Cells(block image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := block.Min.Y; y < block.Max.Y; y++ {
			for x := block.Min.X; x < block.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// Between yields the cells of a straight line. It steps along the longer axis, and rounds the other.
func Between(from, to image.Point) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		size := Span(from, to).Size()
		steps := max(size.X, size.Y) - 1
		along := func(start, end, i int) int {
			if end < start {
				return start - (2*(start-end)*i+steps)/(2*steps)
			}
			return start + (2*(end-start)*i+steps)/max(2*steps, 1)
		}
		for i := range steps + 1 {
			if !yield(image.Pt(along(from.X, to.X, i), along(from.Y, to.Y, i))) {
				return
			}
		}
	}
}

// rectangle returns the sides of the one with opposite corners a and c, or all of it.
func rectangle(a, c image.Point, isSolid bool) shape {
	if isSolid {
		return shape{Span(a, c)}
	}
	b, d := image.Pt(c.X, a.Y), image.Pt(a.X, c.Y)
	return shape{Span(a, b), Span(b, c), Span(c, d), Span(d, a)}
}

// ellipse returns the rim of the ellipse in a block, or all of it. The cells of a wall share edges, as in a line.
func ellipse(block image.Rectangle, ink growth.Cell, isSolid bool) (blocks shape) {
	columns, rows := block.Dx(), block.Dy()
	middle := (columns - 1) / 2
	inset := func(y int) int { // how many cells of a row lie outside it, on each side
		if y < 0 || y >= rows {
			return columns
		}
		height := float64(2*y+1-rows) / float64(rows)
		return min(int(math.Round(float64(columns)*(1-math.Sqrt(1-height*height))/2)), middle)
	}
	for y := range rows {
		last := max(inset(y-1), inset(y+1))
		if isSolid {
			last = middle
		} else if ink != growth.Wall {
			last--
		}
		from, to := inset(y), min(max(last, inset(y)), middle)+1
		left, right := image.Rect(from, y, to, y+1), image.Rect(columns-to, y, columns-from, y+1)
		blocks = append(blocks, left.Add(block.Min), right.Add(block.Min))
	}
	return blocks
}
