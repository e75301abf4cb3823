package flask

import (
	"errors"
	"fmt"
	"math"

	"petrilab/sim/internal/bytecode"
	"petrilab/sim/internal/interval"
	"petrilab/sim/internal/random"
)

// A window is the span of time, up to but without its end, in which the bounds of the rates that use the time hold.
type window struct {
	end, width float64
	hasDoubts  bool // some channel's rate is doubtful, or has been
}

// doubts say what is known of a channel's rate in the window.
type doubts struct {
	number certainty // that it stays one
	sign   certainty // that it stays at or above 0
}

type certainty uint8

const (
	certain certainty = iota
	doubtful
	untellable // a search has given up, and another in this run would only waste time
)

// boundsInWindow also notes the doubts that they leave.
func (r *Run) boundsInWindow(index int32) (bounds bytecode.Bounds) {
	var wide interval.Interval
	if c := &r.channels[index]; !r.lacksReactants(c) {
		last := max(math.Nextafter(r.window.end, 0), r.now)
		bounds = r.state.Bounds(c.rate, r.now, last)
		if wide = bounds.Interval; bounds.MayBeNaN {
			wide = r.state.Widen(bounds, c.rate, r.now, last)
			bounds.High = wide.High // the low end only guides the width of the window
		}
	}
	r.noteDoubt(&r.doubts[index].number, bounds.MayBeNaN)
	r.noteDoubt(&r.doubts[index].sign, wide.Low < 0)
	return bounds
}

func (r *Run) noteDoubt(c *certainty, isDoubtful bool) {
	switch {
	case *c == untellable:
	case isDoubtful:
		*c, r.window.hasDoubts = doubtful, true
	default:
		*c = certain
	}
}

// openWindow begins one now, so narrow that few of the draws in it are thinned away. It sets the bounds.
func (r *Run) openWindow() {
	const (
		mostWasted = 1 // draws, on average
		widest     = 1 << 30
	)
	soonest := math.Nextafter(r.now, never)
	for r.window.width = min(2*r.window.width, widest); ; r.window.width /= 2 {
		r.window.end, r.window.hasDoubts = max(r.now+r.window.width, soonest), false
		slack, isSound := 0.0, true
		for _, index := range r.timedChannels {
			c := &r.channels[index]
			bounds := r.boundsInWindow(index)
			r.rates.each[index] = bounds.High
			slack += bounds.High - bounds.Low
			isSound = isSound && isRate(bounds.High) && (bounds.Low > 0 || r.seemsSound(c))
		}
		if isSound && slack*r.window.width <= mostWasted || r.window.end == soonest {
			return
		}
	}
}

// seemsSound tries a rate at a few times in the window. If it is no rate at one,
// the windows shrink towards that moment, and the run fails there.
func (r *Run) seemsSound(c *channel) bool {
	const tries = 4
	last := math.Nextafter(r.window.end, 0)
	for i := range tries {
		if !isRate(r.rateOf(c, last-float64((last-r.now)*(float64(i)/tries)))) {
			return false
		}
	}
	return true
}

// thin keeps a drawn channel with the chance that its rate is of its bound. Any other draw becomes an idle step,
// after which all is drawn again. That is exact, as exponential clocks have no memory.
func (r *Run) thin() {
	if r.drawn.time >= r.window.end {
		r.drawn = step{time: r.window.end}
		return
	}
	c := &r.channels[r.drawn.index]
	if c.isTimed && !(random.Unit(r.random.Uint64())*r.rates.each[r.drawn.index] < r.rateOf(c, r.drawn.time)) {
		r.drawn.kind = idle
	}
}

// awaitConditions puts an idle step first if the passing of time alone turns a condition true or false before the drawn one.
func (r *Run) awaitConditions() {
	for _, index := range r.timedConditions {
		rule := &r.Rules[index]
		time, impasse := r.state.NextChange(*rule.Condition, r.now, min(r.drawn.time, r.state.NextTime, r.duration))
		if impasse != nil {
			r.fail(rule.Actions[0].Place.With("", whyUntellable(*impasse)))
		}
		if time != never {
			r.drawn = step{time: time}
		}
	}
}

func whyUntellable(impasse bytecode.Impasse) error {
	if impasse.UsesNaN {
		const places = 1e9 // a search that sticks at 0 gets as far as 1e-318
		return fmt.Errorf("at t = %.4g its condition uses something that has no value, as with 0/0 or the root of a negative number; "+
			"give that a value at all times, as in sqrt(max(0, …))", math.Round(impasse.Time*places)/places)
	}
	return errors.New("it cannot be told when its condition turns true; write it so that time is in it only once")
}

// awaitFaults puts an idle step first if the passing of time alone makes a rate NaN or negative before the drawn one.
// The run fails at that step. The searches draw nothing and move no window, so they change no other run.
func (r *Run) awaitFaults() {
	for _, index := range r.timedChannels {
		rate, d := r.channels[index].rate, &r.doubts[index]
		if d.number == doubtful {
			d.number = r.awaitFault(rate, r.state.FirstNaN)
		}
		if d.sign == doubtful {
			d.sign = r.awaitFault(rate, r.firstDip)
		}
	}
}

// A faultSearch returns the first time in a span at which a rate has some fault, or never, unless it gives up.
type faultSearch func(rate bytecode.Formula, from, to float64) (time float64, isKnown bool)

// awaitFault looks at least as far as the drawn step. It returns what is then known of the rest of the window.
func (r *Run) awaitFault(rate bytecode.Formula, first faultSearch) certainty {
	end := r.drawn.time
	if !r.UsesVariables(rate.Result) { // one search will do for many events
		end = r.window.end
	}
	fault, isKnown := first(rate, r.now, math.Nextafter(min(end, r.state.NextTime, r.duration), 0))
	if fault < r.drawn.time {
		r.drawn = step{time: fault}
	}
	switch {
	case !isKnown:
		return untellable
	case fault == never && end == r.window.end && r.state.NextTime >= end:
		return certain
	}
	return doubtful
}

func (r *Run) firstDip(rate bytecode.Formula, from, to float64) (time float64, isKnown bool) {
	// Rounding can leave a rate that only touches 0 just below it, as with 0.3 - 0.1 * 3.
	const negligible = 1e-10 // events in the window
	return r.state.FirstBelow(rate, -negligible/r.window.width, from, to)
}
