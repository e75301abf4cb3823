package flask

import (
	"errors"
	"math"

	"petrilab/sim/internal/interval"
	"petrilab/sim/internal/random"
)

// A window is the span of time, up to but without its end, in which the bounds of the rates that use the time hold.
type window struct{ end, width float64 }

func (r *Run) boundsInWindow(c *channel) interval.Interval {
	if r.lacksReactants(c) {
		return interval.Point(0)
	}
	return r.state.Bounds(c.rate, r.now, max(math.Nextafter(r.window.end, 0), r.now))
}

// openWindow begins one now, so narrow that few of the draws in it are thinned away. It sets the bounds.
func (r *Run) openWindow() {
	const (
		mostWasted = 1 // draws, on average
		widest     = 1 << 30
	)
	soonest := math.Nextafter(r.now, never)
	for r.window.width = min(2*r.window.width, widest); ; r.window.width /= 2 {
		r.window.end = max(r.now+r.window.width, soonest)
		slack, isSound := 0.0, true
		for _, index := range r.timedChannels {
			c := &r.channels[index]
			bounds := r.boundsInWindow(c)
			r.rates.each[index] = bounds.High
			slack += bounds.High - bounds.Low
			isSound = isSound && isRate(bounds.High) && (bounds.Low > 0 || r.seemsSound(c))
		}
		if isSound && slack*r.window.width <= mostWasted || r.window.end == soonest {
			return
		}
	}
}

// seemsSound tries a rate at a few times in the window. A rate that is negative is never drawn, so
// nothing else would show it. The windows shrink towards that moment, and the run fails there.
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
		time, isKnown := r.state.NextChange(*rule.Condition, r.now, min(r.drawn.time, r.state.NextTime, r.duration))
		if !isKnown {
			r.fail(rule.Actions[0].Place.With("", errors.New("it cannot be told when its condition turns true; write it so that time is in it only once")))
		}
		if time != never {
			r.drawn = step{time: time}
		}
	}
}
