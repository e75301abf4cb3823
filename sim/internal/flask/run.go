package flask

import (
	"math"
	"slices"

	"petrilab/sim/internal/network"
	"petrilab/sim/internal/random"
	"petrilab/sim/model"
	"petrilab/sim/record"
)

var never = math.Inf(1)

// Run is one run of a [Program]. Package sim says what its methods do.
//
// It always knows its next step, and draws the one after that only as it takes it.
// So the random numbers do not depend on where the run is paused, or on TS.
type Run struct {
	*Program
	scenario model.Scenario // with its name, seed and values
	duration float64

	state   network.State
	peaks   []record.Peak // of each species
	rates   rates
	factors []float64 // of each channel that is a product, or NaN if that is no rate
	random  random.Source
	drawn   step // the next, unless a rule or a change by hand comes first
	window  window
	doubts  []doubts // of each channel

	now     float64
	events  int64
	ending  record.Ending
	failure error

	history *history // or nil, if only the counts are wanted
	script  script
	logs    []*eventLog
}

// A step is an event, or a moment at which the run must look ahead again.
type step struct {
	time  float64
	kind  stepKind
	index int32 // of the reaction, rule or intervention
}

type stepKind uint8

const (
	idle stepKind = iota // no event
	reacts
	ruleActs
	byHand
)

// NewRun returns one that needs a [Run.Start]. s is the program's scenario, but for its name and seed.
func (p *Program) NewRun(s model.Scenario) *Run {
	return &Run{
		Program:  p,
		scenario: s,
		duration: s.Duration(),
		state:    p.NewState(),
		peaks:    make([]record.Peak, len(p.Species)),
		rates:    newRates(len(p.channels)),
		factors:  make([]float64, len(p.channels)),
		doubts:   make([]doubts, len(p.channels)),
	}
}

// Start sets the run to time 0. It reuses the memory of any earlier run.
func (r *Run) Start(seed int64, keepsRecord bool) {
	r.scenario = r.scenario.WithSeed(seed)
	r.random = random.New(uint64(seed))
	r.now, r.events, r.ending, r.failure = 0, 0, record.Unfinished, nil
	r.window, r.history, r.script, r.logs = window{width: 1}, nil, script{}, nil
	_ = r.state.Start(r.values) // it has been checked
	for i := range r.Species {
		r.state.Values[i], _ = asCount(r.state.Values[i])
		r.peaks[i] = record.Peak{Height: r.state.Values[i]}
	}
	if keepsRecord {
		r.history = newHistory(r)
	}
	clear(r.doubts)
	r.rates.restart()
	r.resume()
}

// Clone returns a run with the same past and future, which keeps no log.
func (r *Run) Clone() *Run {
	c := *r
	c.state, c.rates, c.factors = r.state.Clone(), r.rates.clone(), slices.Clone(r.factors)
	c.peaks, c.doubts = slices.Clone(r.peaks), slices.Clone(r.doubts)
	c.history, c.logs = r.history.clone(), nil
	return &c
}

// upcoming returns the next step.
func (r *Run) upcoming() step {
	next := r.drawn
	if r.state.NextTime <= next.time && r.state.NextTime != never {
		next = step{r.state.NextTime, ruleActs, int32(r.state.NextRule)}
	}
	if cued := r.script.cued(); cued != nil && cued.Event == r.events+1 && (next.kind != idle || next.time > cued.Time) {
		return step{max(cued.Time, r.now), byHand, int32(r.script.done)}
	}
	return next
}

// NextTime returns a time before which there is no event.
func (r *Run) NextTime() float64 { return r.upcoming().time }

// Advance processes events, for a few milliseconds at most.
func (r *Run) Advance(until float64, maxEvents int64) bool {
	const fewMilliseconds = 1 << 23 // steps of code
	until = min(until, r.duration)
	mostSteps := max(fewMilliseconds/int64(r.size+len(r.Rules)+64), 16)
	last := r.events + min(maxEvents, mostSteps)
	for steps := int64(0); r.ending == record.Unfinished; steps++ {
		next := r.upcoming()
		switch {
		case next.time > until:
			r.setTime(max(until, r.now))
			if until == r.duration {
				r.ending = record.Finished
			}
			return true
		case next.kind != idle && r.events >= last || steps >= mostSteps:
			return false
		}
		r.setTime(next.time)
		switch next.kind {
		case reacts:
			r.react(r.calmUntil(until), r.script.lastBefore(last))
		case ruleActs:
			r.act(next)
		case byHand:
			r.interveneAsScripted()
		case idle:
			r.resume()
		}
	}
	return true
}

func (r *Run) setTime(time float64) {
	r.now = time
	if r.history != nil {
		r.history.closeBuckets(r)
	}
}

// calmUntil returns how far, up to a time, reactions can follow each other with nothing in between.
func (r *Run) calmUntil(until float64) float64 {
	if r.history != nil {
		until = min(until, r.history.bucketEnd)
	}
	return min(until, math.Nextafter(r.state.NextTime, 0))
}

func (r *Run) fail(err error) {
	if r.ending == record.Unfinished && err != nil {
		r.ending, r.failure = record.Failed, err
	}
}

// Progress says how far it has got.
func (r *Run) Progress() record.Progress {
	now := record.Progress{Time: r.now, Events: r.events, Ending: r.ending}
	if r.ending == record.Unfinished {
		now.Pace = r.rates.total
	}
	return now
}

// Trouble says why the run failed, if it did.
func (r *Run) Trouble() record.Trouble {
	if r.failure == nil {
		return record.Trouble{}
	}
	return record.Trouble{Failure: r.failure.Error()}
}

// AppendCounts appends that of each species.
func (r *Run) AppendCounts(counts []int32) []int32 {
	for i := range r.Species {
		counts = append(counts, int32(r.state.Values[i]))
	}
	return counts
}

// AppendValues appends that of each quantity.
func (r *Run) AppendValues(values []float64) []float64 {
	return r.state.AppendQuantities(values, r.now)
}

// Peaks returns that of each species so far.
func (r *Run) Peaks() []record.Peak { return slices.Clone(r.peaks) }

func (r *Run) counts() []int {
	counts := make([]int, len(r.Species))
	for i := range counts {
		counts[i] = int(r.state.Values[i])
	}
	return counts
}

// Sample returns the counts and values as they stand.
func (r *Run) Sample() record.Sample {
	return record.Sample{Time: r.now, Counts: r.counts(), Values: r.AppendValues(nil)}
}
