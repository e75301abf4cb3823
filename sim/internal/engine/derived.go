package engine

import "math/bits"

// AppendDerived appends the value that each of the model's derived quantities has now.
func (w *World) AppendDerived(values []float64) []float64 {
	for _, f := range w.model.Derived {
		values = append(values, w.evaluate(f, nil, nil))
	}
	return values
}

// DerivedSeries returns a derived quantity's value at each time of [World.Series].
func (w *World) DerivedSeries(index int) (values []float64) {
	for i := index; i < len(w.history.derived); i += len(w.model.Derived) {
		values = append(values, w.history.derived[i])
	}
	return append(values, w.evaluate(w.model.Derived[index], nil, nil))
}

// closeDerived keeps their values at the end of the open bucket. The clock has passed that, but nothing else has changed.
func (w *World) closeDerived() {
	now := w.now
	w.now = w.history.bucketEnd
	w.history.derived = w.AppendDerived(w.history.derived)
	w.now = now
}

// lookBack returns what a formula asks about the past of one species. Every run keeps that count anyway.
func (w *World) lookBack(f *Formula) float64 {
	c := &w.history.species[bits.TrailingZeros16(uint16(f.Species))]
	gained := c.Born + c.Formed + c.Added + c.ChangedIn
	switch f.Op {
	case OpPeak:
		return float64(c.Peak)
	case OpPeakTime:
		return c.PeakTime
	case OpGained:
		return float64(gained)
	}
	return float64(c.Placed + gained - int64(c.Count))
}
