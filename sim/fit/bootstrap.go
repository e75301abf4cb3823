package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"petrilab/gridops/util/lists"
)

// This file fits again to data that are made up as the real ones may have come about: an exact run, and then errors of measurement.
// The errors alone would give intervals that are far too narrow for an epidemic, whose chance adds up as it goes.

const (
	refits          = 200
	fewestRuns      = 30          // that are worth making
	eventsOfAllRuns = 150_000_000 // a second or two
)

// chance is how exact runs stray from the equations.
type chance struct {
	strays    []course  // each on the fine grid; nil if the model has no exact runs, or they are too long
	misses    []float64 // the sum of squares that is left when each is fitted
	areCounts bool      // the data are whole numbers
}

// An origin is the model from which data are made up.
type origin struct {
	place  []float64
	fitted []float64 // its value for each point
	chance chance
}

// originNear returns the best fit, unless that grows from less than half of an individual, as it does if the first ones were slow to breed.
// Its runs would start with nobody and show no chance, so the origin is then the best fit that starts with one.
func (s *session) originNear(best valley, fitted []float64) origin {
	if s.isLostByRounding(best.place, fitted) {
		d, place := (&worker{session: s}).descentTo(s.data.values, roughly), slices.Clone(best.place)
		for i, u := range s.unknowns {
			if u.value(place[i]) > 0 && u.valueInARun(place[i]) == 0 {
				d.held, place[i] = append(d.held, i), u.placeOfOne()
			}
		}
		place = d.from(place).place
		if residuals := d.residuals(place); d.held != nil && residuals != nil {
			fitted := minus(s.data.values, residuals)
			if c := s.chanceAt(place, fitted); c.strays != nil {
				return origin{place, fitted, c}
			}
		}
	}
	return origin{best.place, fitted, s.chanceAt(best.place, fitted)}
}

// isLostByRounding reports whether a fit to counts takes another course when its own counts are made whole.
func (s *session) isLostByRounding(place, fitted []float64) bool {
	rounded := (&worker{session: s}).solve(s.valuesAt(place, unknown.valueInARun), s.data.times.times)
	return s.data.areWhole() && (rounded == nil || !s.data.isLike(s.data.at(rounded, s.data.times), fitted))
}

func (s *session) chanceAt(place, fitted []float64) (c chance) {
	if s.program == nil {
		return c
	}
	values := s.valuesAt(place, unknown.valueInARun)
	smooth := (&worker{session: s}).solve(values, s.data.fine.times)
	if smooth == nil {
		return c
	}
	for _, run := range s.runsLike(s.data.at(smooth, s.data.fine), func(int) []float64 { return values }, eventsOfAllRuns) {
		for i := range run {
			floats.Sub(run[i], smooth[i])
		}
		c.strays = append(c.strays, run)
	}
	if len(c.strays) < fewestRuns {
		return chance{}
	}
	c.areCounts = s.data.areWhole()
	c.misses = inParallel(s, min(len(c.strays), 2*fewestRuns), func(w *worker, i int) float64 {
		target := s.data.at(c.strays[i], s.data.fine)
		floats.Add(target, fitted)
		return w.descentTo(target, 10*roughly).from(place).squares
	})
	return c
}

// runsLike makes up to [refits] exact runs on the fine grid, and leaves out those that take another course than the reference.
func (s *session) runsLike(reference []float64, valuesFor func(run int) []float64, budget int64) (runs []course) {
	type made struct {
		course
		events int64
	}
	const atOnce, mostTries = 10, 5 * refits
	var spent int64
	for from := 0; from < mostTries && len(runs) < refits && spent < budget && s.ctx.Err() == nil; from += atOnce {
		for _, run := range inParallel(s, atOnce, func(w *worker, i int) (m made) {
			seed := s.randomFor(forRuns, 0, from+i).Int64()
			m.course, m.events = w.run(trial{values: valuesFor(from + i), seed: seed, times: s.data.fine.times, mostEvents: budget / fewestRuns})
			return m
		}) {
			spent += run.events
			if values := s.data.at(run.course, s.data.fine); areFinite(values) && s.data.isLike(values, reference) {
				runs = append(runs, run.course)
			}
		}
		if runs == nil && spent >= budget/fewestRuns*atOnce { // every one was too long
			break
		}
	}
	return runs
}

// share says how much of the runs' straying the data can have. It is below 1 if they are smoother than nearly every run.
// If they have fractions too, they are no counts of the model's individuals, but perhaps of thousands, and it is 0.
func (c chance) share(squares float64) float64 {
	if c.strays == nil {
		return 0
	}
	share := min(math.Sqrt(squares/max(quantile(c.misses, 0.05), math.SmallestNonzeroFloat64)), 1)
	if share < 1 && !c.areCounts {
		return 0
	}
	return share
}

// explains reports whether exact runs alone are often as far from the equations as the data are.
func (c chance) explains(squares float64) bool {
	return c.share(squares) > 0 && squares <= quantile(c.misses, 0.95)
}

// A refit is the fit to one set of made-up data.
type refit struct {
	place       []float64
	persistence float64
	course      course // that such a model might take, with its chance
}

// refitAll gives each point an error as large as its own residual, so noise that grows with the values is kept. This is the wild bootstrap.
func (s *session) refitAll(p profile, o origin, residuals []float64) []refit {
	c := o.chance
	share := c.share(p.best.squares)
	all := inParallel(s, refits, func(w *worker, i int) refit {
		random, target := s.randomFor(forNoise, 0, i), slices.Clone(o.fitted)
		for k, residual := range residuals {
			target[k] += random.NormFloat64() * residual / max(1-p.leverages[k], 0.2)
		}
		if share > 0 {
			floats.AddScaled(target, share, s.data.at(c.strays[i%len(c.strays)], s.data.fine))
		}
		place := w.descentTo(target, 10*roughly).from(o.place).place
		course := w.solve(s.valuesAt(place, unknown.value), s.data.fine.times)
		if course == nil {
			return refit{}
		}
		r := refit{place, s.data.persistence(minus(target, s.data.at(course, s.data.fine))), course}
		for column := 0; column < len(course) && share > 0; column++ {
			floats.AddScaled(course[column], share, c.strays[(i+1)%len(c.strays)][column])
		}
		return r
	})
	return lists.Filter(all, func(r refit) bool { return r.course != nil })
}

// withIntervals finishes a fit by equations. Each end is the further of what the profile and the refits give.
func (s *session) withIntervals(r Result, best valley) *Result {
	fitted := r.atPoints()
	residuals := minus(s.data.values, fitted)
	p := s.newProfile(best, residuals)
	reaches := inParallel(s, 2*len(best.place), func(w *worker, i int) reach { return p.reach(w, i/2, float64(i%2*2-1)) })
	o := s.originNear(best, fitted)
	s.report(s.latest, (1+searchShare)/2)
	all := s.refitAll(p, o, residuals)
	if s.ctx.Err() != nil {
		return nil
	}

	areFewEvents := s.program != nil && s.data.areFewEvents()
	r.Estimates = slices.Clone(r.Estimates)
	for i, u := range s.unknowns {
		places := lists.Map(all, func(each refit) float64 { return each.place[i] })
		ends := [2]End{}
		for side, direction := range []float64{-1, 1} {
			reach := reaches[2*i+side]
			if areFewEvents {
				reach.limit = TooFewEvents
			}
			byRefits := direction*(o.place[i]-best.place[i]) + spreadOf(places, o.place[i], direction)
			ends[side] = u.endAt(best.place[i]+direction*max(reach.length, byRefits), reach.limit)
		}
		r.Estimates[i].setEnds(ends, u.sign)
	}
	r.Samples = lists.Map(all, func(each refit) []float64 { return s.valuesAt(each.place, unknown.value) })
	r.setBand(lists.Map(all, func(each refit) course { return each.course }), residuals)
	r.LacksRuns = o.chance.strays == nil && s.program != nil
	persistences := lists.Map(all, func(each refit) float64 { return each.persistence })
	r.Verdict = s.verdict(residuals, o.chance.explains(best.squares), quantile(append(persistences, 0), 0.99))
	if areFewEvents {
		r.Verdict, r.LacksRuns = Unjudged, false
	}
	r.IsFinished = true
	return &r
}

// spreadOf returns how far an interval must reach from the origin of some refits, in a direction that is 1 or −1.
// That is the distance which holds 95% of them, unless it comes of a long tail on the other side: a count that
// starts at 2 can by chance look like 0.05, but one of 80 never looks like 2. So no side goes further than
// its own refits do, and what would make up for their bias.
func spreadOf(places []float64, from, direction float64) float64 {
	shifts := append(lists.Map(places, func(place float64) float64 { return direction * (place - from) }), 0) // there may be no refits
	bothSides := quantile(lists.Map(shifts, math.Abs), 0.96)

	factors := lists.Map(shifts, math.Exp) // among logarithms, the long tail would swell the bias too
	bias := max(1-quantile(factors, 0.5), 0)
	ownSide := math.Log(quantile(factors, 0.99) + 2*bias) // once to centre the refits, and once as the estimate has it too
	return min(bothSides, ownSide)
}

// endAt is open if the place is beyond the end of the line.
func (u unknown) endAt(place float64, limit Limit) End {
	switch isBeyond := place <= u.low || place >= u.high; {
	case limit != Fixed:
		return End{Limit: limit}
	case isBeyond && u.hasRange:
		return End{Limit: AtItsRange}
	case isBeyond:
		return End{Limit: Unbounded}
	}
	return End{Value: u.value(place)}
}
