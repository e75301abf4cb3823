package flask

import (
	"fmt"
	"math"
	"slices"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/random"
	"petrilab/sim/record"
)

// history keeps the series and the digest. Point 0 is the state at time 0, and point i covers the time after point i-1 up to its own.
type history struct {
	buckets   int
	bucketEnd float64
	times     []float64
	values    []float64 // of each quantity, for each bucket in turn
	species   []census
	firings   []int64 // of each reaction
	digest    uint64
	last      step
}

// A census follows one species.
type census struct {
	record.Point // the bucket that is still open
	closed       []record.Point
	emptiedAt    float64
}

func newHistory(r *Run) *history {
	// Both are multiples of the 200 samples that a run has by default. A record of many species would be slow to copy.
	const fine, coarse, fewColumns = 2000, 200, 20
	quantities := len(r.scenario.Quantities())
	h := &history{buckets: fine, species: make([]census, len(r.Species)), firings: make([]int64, r.reactions)}
	if len(r.Species)+quantities > fewColumns {
		h.buckets = coarse
	}
	h.times = make([]float64, 0, h.buckets)
	h.values = make([]float64, 0, h.buckets*quantities)
	for i, count := range r.counts() {
		c := &h.species[i]
		c.Count, c.Min, c.Max, c.Placed = count, count, count, int64(count)
		c.closed = make([]record.Point, 0, h.buckets)
		h.digest = random.Mix(h.digest + uint64(count) + 1)
	}
	return h
}

// clone shares the series. They are only appended to, and the clone's have no room, so it will copy them first.
func (h *history) clone() *history {
	c := *h
	c.times, c.values = slices.Clip(h.times), slices.Clip(h.values)
	c.species, c.firings = slices.Clone(h.species), slices.Clone(h.firings)
	for i := range c.species {
		c.species[i].closed = slices.Clip(c.species[i].closed)
	}
	return &c
}

func (c *census) note(value, now float64) {
	count := int(value)
	if count == 0 && c.Count > 0 {
		c.emptiedAt = now
	}
	c.Count, c.Min, c.Max = count, min(c.Min, count), max(c.Max, count)
}

func (h *history) noteReaction(r *Run, reaction *channel) {
	h.firings[r.drawn.index]++
	for _, change := range reaction.changes {
		c := &h.species[change.species]
		c.note(r.state.Values[change.species], r.now)
		switch rise := int64(change.by); {
		case reaction.isBirth:
			c.Born += rise
		case reaction.isDeath:
			c.Aged -= rise
		case rise > 0:
			c.ChangedIn += rise
		default:
			c.ChangedOut -= rise
		}
	}
}

func (h *history) noteEvent(event step) {
	h.last = event
	h.digest = random.Mix(h.digest+math.Float64bits(event.time)) + uint64(event.index)<<2 + uint64(event.kind)
}

// closeBuckets closes those that the clock has passed. No event has happened since any of them ended.
func (h *history) closeBuckets(r *Run) {
	for h.bucketEnd < r.now {
		h.times = append(h.times, h.bucketEnd)
		h.values = r.state.AppendQuantities(h.values, h.bucketEnd)
		for i := range h.species {
			c := &h.species[i]
			c.closed = append(c.closed, c.Point)
			c.Min, c.Max = c.Count, c.Count
		}
		h.bucketEnd = engine.FractionOf(r.duration, len(h.times), h.buckets)
	}
}

// Digest identifies the events so far.
func (r *Run) Digest() string { return fmt.Sprintf("%016x", r.history.digest) }

// Record returns the run so far. It has no dish, so it needs no stride.
func (r *Run) Record(int) *record.Record {
	h := r.history
	whole := &record.Record{
		Engine:        record.EngineVersion,
		Revision:      record.Revision,
		Scenario:      r.scenario,
		Ending:        r.ending,
		Time:          r.now,
		Events:        r.events,
		Pace:          r.Progress().Pace,
		Digest:        r.Digest(),
		Times:         slices.Concat(h.times, []float64{r.now}),
		Food:          make([]int64, len(h.times)+1),
		Interventions: slices.Concat(r.script.all[:r.script.done]),
		SetByDish:     r.setByRules(),
		Trouble:       r.Trouble(),
		Firings:       slices.Concat(h.firings),
	}
	for i, species := range r.scenario.Species() {
		c := &h.species[i]
		whole.Species = append(whole.Species, record.Species{
			Name:      species.Name,
			Colour:    species.Colour,
			Peak:      int(r.peaks[i].Height),
			PeakTime:  r.peaks[i].Time,
			ExtinctAt: c.emptiedAt,
			Series:    slices.Concat(c.closed, []record.Point{c.Point}),
		})
	}
	quantities, values := r.scenario.Quantities(), r.AppendValues(slices.Clip(h.values))
	for i, q := range quantities {
		series := make([]float64, len(whole.Times))
		for point := range series {
			series[point] = values[point*len(quantities)+i]
		}
		whole.Quantities = append(whole.Quantities, record.Quantity{Name: q.Name, Colour: q.Colour, Values: series})
	}
	return whole
}
