package plot

import (
	"fmt"
	"image"
	"math"
	"strconv"

	"petrilab/sim"
	"petrilab/sim/record"
)

// Totals charts how much of each substance is on the whole dish.
func Totals(r *sim.Record) Lines {
	l := overTime(r, "total")
	l.IsMeasured = true
	for i, s := range r.Substances {
		l.Series = append(l.Series, Series{Name: s.Name, Colour: Colour(s.Colour), Shape: i, X: r.Times, At: Exact(func(i int) float64 { return s.Totals[i] })})
	}
	return l
}

// Profile charts a substance's level in each cell of a straight line.
func Profile(s record.Substance, cells []image.Point, level func(image.Point) float64) Lines {
	from, to := cells[0], cells[len(cells)-1]
	length := math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y))
	distances, levels := make([]float64, len(cells)), make([]float64, len(cells))
	for i, cell := range cells {
		distances[i], levels[i] = length*float64(i)/float64(max(len(cells)-1, 1)), level(cell)
	}
	return Lines{
		XName:      fmt.Sprintf("cells from (%d, %d) towards (%d, %d)", from.X, from.Y, to.X, to.Y),
		YName:      "level",
		End:        max(length, 1),
		IsMeasured: true,
		IsProfile:  true,
		Series:     []Series{{Name: s.Name, Colour: Colour(s.Colour), X: distances, At: Exact(func(i int) float64 { return levels[i] })}},
	}
}

// Level writes the level of a substance to three digits, however small it is.
func Level(level float64) string {
	switch {
	case level >= 100:
		return Figures(level)
	case level > 0 && level < 1e-4:
		return strconv.FormatFloat(level, 'g', 3, 64)
	}
	return Short(level, 3)
}
