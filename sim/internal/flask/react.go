package flask

import (
	"fmt"
	"math"

	"petrilab/sim/internal/random"
	"petrilab/sim/model"
	"petrilab/sim/record"
)

// eventsBetweenSums is how often the total is summed afresh, and the channels are put in order.
const eventsBetweenSums = 2048

// react does the reaction that has been drawn, and those that follow, up to a time and the
// number of an event. It stops before any other kind of step. Nearly all of a run's time is spent in here.
func (r *Run) react(until float64, last int64) {
	isWatched := r.history != nil || r.NeedsWatching()
	isPlain := r.timedChannels == nil && r.timedConditions == nil && len(r.channels) == r.reactions
	isQuick := isPlain && !isWatched && r.rates.groups == nil && !r.hasFormulas
	values, channels, rates := r.state.Values, r.channels, &r.rates
	for {
		if isQuick && !r.reactQuickly(until, last) {
			return
		}
		c := &channels[r.drawn.index]
		r.now = r.drawn.time
		r.events++
		for _, change := range c.changes {
			count := values[change.species] + change.by
			values[change.species] = count
			if peak := &r.peaks[change.species]; count > peak.Height {
				peak.Height, peak.Time = count, r.now
				if count > model.MaxCount {
					r.ending = record.Overgrown
					last = 0
				}
			}
		}
		if isWatched && !r.watchReaction(c) {
			return
		}
		total := rates.total
		for _, p := range c.products {
			total += rates.set(p.channel, float64(r.factors[p.channel]*values[p.a]*values[p.b]))
		}
		rates.total = total
		for _, index := range c.formulas {
			rates.total += rates.set(index, r.boundOf(index))
		}
		if isSound := rates.total >= rates.floor && rates.total <= rates.ceiling; !isSound || r.events%eventsBetweenSums == 0 {
			if !r.sumAfresh() {
				return
			}
		}
		if !isPlain || rates.total == 0 {
			r.draw()
			return
		}
		// This is what draw comes to, through the quick part of the exponential.
		word := r.random.Uint64()
		wait, ok := random.QuickExponential(word)
		if !ok {
			wait = r.random.ExponentialFrom(word)
		}
		r.drawn.time = r.now + wait/rates.total
		r.drawn.index = rates.pick(float64(random.Unit(r.random.Uint64()) * rates.total))
		if r.drawn.time > until || r.events >= last {
			return
		}
	}
}

// watchReaction tells all that follows each event. It reports whether the next step may be another reaction.
func (r *Run) watchReaction(c *channel) bool {
	if r.Tallies != nil {
		for _, change := range c.changes {
			r.state.Tally(int(change.species), change.by)
		}
	}
	if r.history != nil {
		r.history.noteReaction(r, c)
	}
	r.conclude(r.drawn)
	r.fail(r.state.CheckConditions(r.now))
	return r.ending == record.Unfinished && r.state.NextTime > r.now
}

// sumAfresh reports whether every rate is sound. If not, it resumes the run with more care.
func (r *Run) sumAfresh() bool {
	if r.rates.sum(); !isRate(r.rates.total) {
		r.resume()
		return false
	}
	if r.events%eventsBetweenSums == 0 {
		r.rates.sort()
	}
	return true
}

// resume works out every rate, and draws the next step. It follows anything but a reaction.
// While a rule is due it leaves that to the rule, as no time passes under the rates before it.
func (r *Run) resume() {
	r.fail(r.state.CheckConditions(r.now))
	r.drawn = step{time: never}
	if r.ending != record.Unfinished || r.state.NextTime <= r.now {
		return
	}
	for i := range r.channels {
		c := &r.channels[i]
		rate := r.rateOf(c, r.now)
		if !isRate(rate) {
			r.fail(c.place.With("", explainRate(rate, r.now)))
			return
		}
		r.rates.each[i] = rate
		if r.factors[i] = math.NaN(); c.product != nil && isRate(r.state.Values[c.factor]) {
			r.factors[i] = r.state.Values[c.factor]
		}
	}
	if r.timedChannels != nil {
		r.openWindow()
	}
	r.rates.sum()
	r.draw()
}

func explainRate(rate, time float64) error {
	problem := model.ComesTo(rate)
	switch {
	case rate < 0:
		problem += ", and in an exact run a rate cannot be negative"
	case rate < never:
		problem += ", which is too high"
	}
	return fmt.Errorf("at %s its rate %s", record.AtTime(time), problem)
}

func (r *Run) lacksReactants(c *channel) bool {
	for _, need := range c.needs {
		if r.state.Values[need.species] < need.by {
			return true
		}
	}
	return false
}

func (r *Run) rateOf(c *channel, time float64) float64 {
	if r.lacksReactants(c) {
		return 0
	}
	return r.state.Value(c.rate, time)
}

// boundOf returns a channel's rate, or the most that it can be in the window if it uses the time.
// It returns NaN in place of what is no rate, so that the total shows it.
func (r *Run) boundOf(index int32) float64 {
	c := &r.channels[index]
	rate := r.rateOf(c, r.now)
	if c.isTimed && isRate(rate) {
		rate = r.boundsInWindow(index).High
	}
	if !isRate(rate) {
		return math.NaN()
	}
	return rate
}

// draw finds the next step from the rates as they stand.
func (r *Run) draw() {
	r.drawn = step{time: never}
	if total := r.rates.total; total > 0 {
		time := r.now + r.random.Exponential()/total
		r.drawn = step{time, reacts, r.rates.pick(float64(random.Unit(r.random.Uint64()) * total))}
	}
	if r.timedChannels != nil {
		r.thin()
	}
	if r.drawn.kind == reacts && int(r.drawn.index) >= r.reactions {
		r.drawn.kind, r.drawn.index = ruleActs, int32(r.channels[r.drawn.index].rule)
	}
	r.awaitConditions()
	if r.window.hasDoubts {
		r.awaitFaults()
	}
}
