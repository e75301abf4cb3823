package chart

import (
	"math"
	"slices"

	"petrilab/gui/internal/paint"
	"petrilab/sim/plot"
)

// An axis places counts, from 0 upwards.
type axis struct {
	place func(value float64) float64 // from 0 to 1
	ticks []float64
}

// newAxis holds the series between two values of x, with about so many ticks. Its ticks are at least a unit apart.
func newAxis(series []plot.Series, from, to, unit float64, log bool, ticks int) axis {
	if log {
		scale := plot.NewLogScale(series...)
		return axis{scale.Place, scale.Ticks()}
	}
	top := unit
	for _, s := range series {
		top = max(top, s.Peak(from, to))
	}
	round := plot.Ticks(0, top, max(ticks, 2), unit)
	if len(round) > 1 { // end on a tick, so that the scale changes seldom
		top = math.Ceil(top/round[1]) * round[1]
		round = slices.Compact(append(round, top))
	}
	return axis{func(value float64) float64 { return value / top }, round}
}

// spacedTicks leaves out those that would be less than a gap apart on an axis of some length, both in pixels.
func (a axis) spacedTicks(length, gap int) (spaced []float64) {
	for _, tick := range a.ticks {
		if spaced == nil || (a.place(tick)-a.place(spaced[len(spaced)-1]))*float64(length) >= float64(gap) {
			spaced = append(spaced, tick)
		}
	}
	return spaced
}

// widestLabel leaves room for three digits, so that the chart does not shift as the counts grow.
func (a axis) widestLabel(c *paint.Canvas) int {
	width := c.Measure("100", c.Caption(paint.Right))
	for _, tick := range a.ticks {
		width = max(width, c.Measure(plot.Number(tick), c.Caption(paint.Right)))
	}
	return width
}
