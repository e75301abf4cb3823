package growth

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Golly counts the cells of a bounded grid from its middle, so the top left of :P20,20 is −10, −10.

// positionLine matches the position among the lines with which Golly's extended RLE begins.
var positionLine = regexp.MustCompile(`\A\s*(?:#CXRLE[^\n]*\n\s*)*#CXRLE[^\n]*?\bPos\s*=\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})`)

// rleCorner returns where Golly puts the top left of an RLE pattern whose header states a size.
func rleCorner(comments string, stated, grid image.Point) image.Point {
	if found := positionLine.FindStringSubmatch(comments); found != nil {
		x, _ := strconv.Atoi(found[1]) // the pattern lets only numbers through
		y, _ := strconv.Atoi(found[2])
		return image.Pt(x, y)
	}
	if stated.X == 0 || stated.Y == 0 || stated.X > grid.X || stated.Y > grid.Y {
		return grid.Div(-2)
	}
	return stated.Div(-2)
}

// gridOf returns the size that a rule gives, if it gives one.
func gridOf(rule string) (size image.Point, isBounded bool) {
	_, grid, _ := strings.Cut(rule, ":")
	_, size, err := parseGrid(grid)
	return size, err == nil
}

// placed returns the dish on a bounded grid, with its top left at a position. It refuses to leave any bacterium out.
func (d Dish) placed(corner, grid image.Point) (Dish, error) {
	larger, err := NewDish(grid.Y, grid.X)
	if err != nil {
		return Dish{}, err
	}
	shift := corner.Add(grid.Div(2))
	inside := d.Bounds().Intersect(larger.Bounds().Sub(shift))
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		row := slices.Clone(larger.rows[y+shift.Y])
		copy(row[inside.Min.X+shift.X:], d.rows[y][inside.Min.X:inside.Max.X])
		larger.rows[y+shift.Y] = row
	}
	if inside != d.Bounds() && larger.Population() != d.Population() {
		size := d.Bounds().Size()
		return Dish{}, fmt.Errorf("a %d×%d pattern does not fit in a %d×%d dish at its position, %d,%d from the middle",
			size.Y, size.X, grid.Y, grid.X, corner.X, corner.Y)
	}
	return larger, nil
}
