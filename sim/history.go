package sim

import (
	"math"
	"slices"
)

// seriesBuckets is how many equal spans of time a series has, however many
// events there are. It is a multiple of defaultSamples.
const seriesBuckets = 2000

// census follows one species.
type census struct {
	Point     // the bucket that is still open
	peak      int
	peakTime  float64
	emptiedAt float64
	series    []Point
}

func (c *census) gain(now float64) {
	c.Count++
	c.Max = max(c.Max, c.Count)
	if c.Count > c.peak {
		c.peak, c.peakTime = c.Count, now
	}
}

func (c *census) lose(now float64) {
	c.Count--
	c.Min = min(c.Min, c.Count)
	if c.Count == 0 {
		c.emptiedAt = now
	}
}

// place keeps the empty dish before the start out of the minimum.
func (c *census) place() {
	c.Placed++
	c.Min = c.Count
}

// history keeps the series. Point 0 is the state at time 0, and point i covers
// the time after point i-1 up to its own.
type history struct {
	duration  float64
	bucketEnd float64
	species   []census
	times     []float64
	food      []int64
}

// newHistory keeps no series, as its first bucket never ends.
func newHistory(m *model) history {
	return history{duration: m.duration, bucketEnd: math.Inf(1), species: make([]census, len(m.species))}
}

func (h *history) keepSeries() {
	h.bucketEnd, h.times, h.food = 0, make([]float64, 0, seriesBuckets), make([]int64, 0, seriesBuckets)
	for i := range h.species {
		h.species[i].series = make([]Point, 0, seriesBuckets)
	}
}

// closeBucketsBefore is called when the clock has passed the open bucket's end,
// which is the first moment that no more events can fall in it.
func (h *history) closeBucketsBefore(time float64, food int64) {
	for h.bucketEnd < time {
		h.times, h.food = append(h.times, h.bucketEnd), append(h.food, food)
		for i := range h.species {
			c := &h.species[i]
			c.series = append(c.series, c.Point)
			c.Min, c.Max = c.Count, c.Count
		}
		h.bucketEnd = fractionOf(h.duration, len(h.times), seriesBuckets)
	}
}

// fractionOf returns the time i/n of the way through a run.
func fractionOf(duration float64, i, n int) float64 {
	if i >= n {
		return duration
	}
	return tidy(duration * (float64(i) / float64(n)))
}

// tidy rounds away the error of a product, so that 3 × 0.1 is the time 0.3.
func tidy(time float64) float64 {
	scale := 1.0
	for time > 0 && time*scale < 1e11 && scale < 1e22 {
		scale *= 10
	}
	return math.Round(time*scale) / scale
}

// clone shares the series. They are only appended to, and the clone's have no room, so it will copy them first.
func (h history) clone() history {
	h.times, h.food = slices.Clip(h.times), slices.Clip(h.food)
	h.species = cloneEach(h.species, func(c census) census {
		c.series = slices.Clip(c.series)
		return c
	})
	return h
}
