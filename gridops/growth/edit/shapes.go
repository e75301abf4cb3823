package edit

import (
	"image"
	"iter"
	"math"

	"petrilab/gridops/growth"
)

type changes = iter.Seq2[image.Point, growth.Cell]

// line fills in the corners of a wall, which bacteria could otherwise cross diagonally.
func line(from, to image.Point, ink growth.Cell) changes {
	return func(yield func(image.Point, growth.Cell) bool) {
		last := from
		for cell := range Between(from, to) {
			isDiagonal := cell.X != last.X && cell.Y != last.Y
			if ink == growth.Wall && isDiagonal && !yield(image.Pt(cell.X, last.Y), ink) {
				return
			}
			if !yield(cell, ink) {
				return
			}
			last = cell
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

func outline(a, c image.Point, ink growth.Cell) changes {
	b, d := image.Pt(c.X, a.Y), image.Pt(a.X, c.Y)
	return func(yield func(image.Point, growth.Cell) bool) {
		for _, side := range [][2]image.Point{{a, b}, {b, c}, {c, d}, {d, a}} {
			for p, cell := range line(side[0], side[1], ink) {
				if !yield(p, cell) {
					return
				}
			}
		}
	}
}

// ellipse yields the rim of the ellipse in a block, or all of it. The cells of a wall share edges, as in a line.
func ellipse(block image.Rectangle, ink growth.Cell, isSolid bool) changes {
	columns, rows := block.Dx(), block.Dy()
	middle := (columns - 1) / 2
	inset := func(y int) int { // how many cells of a row lie outside it, on each side
		if y < 0 || y >= rows {
			return columns
		}
		height := float64(2*y+1-rows) / float64(rows)
		return min(int(math.Round(float64(columns)*(1-math.Sqrt(1-height*height))/2)), middle)
	}
	return func(yield func(image.Point, growth.Cell) bool) {
		for y := range rows {
			last := max(inset(y-1), inset(y+1))
			if isSolid {
				last = middle
			} else if ink != growth.Wall {
				last--
			}
			for x := inset(y); x <= min(max(last, inset(y)), middle); x++ {
				if !yield(block.Min.Add(image.Pt(x, y)), ink) || !yield(block.Min.Add(image.Pt(columns-1-x, y)), ink) {
					return
				}
			}
		}
	}
}
