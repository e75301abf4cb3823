package flask

import (
	"petrilab/sim/internal/random"
	"petrilab/sim/model"
)

// reactQuickly is [Run.react] for a few reactions that nothing watches, and gives the same run. It calls nothing in
// its usual course, and so its variables stay in registers. It reports whether react has to do the next reaction.
func (r *Run) reactQuickly(until float64, last int64) bool {
	values, channels, factors := r.state.Values, r.channels, r.factors
	each, order := r.rates.each, r.rates.order
	source, total, time, index := r.random, r.rates.total, r.drawn.time, r.drawn.index
	// react does the event that ends the call, and any after which the total is summed afresh.
	left := min(last-r.events, eventsBetweenSums-r.events%eventsBetweenSums) - 1
	if !r.isFarFromOvergrown(left) {
		return true
	}
	done := int64(0)
	for done < left && time <= until {
		c := &channels[index]
		r.now = time
		done++
		for _, change := range c.changes {
			count := values[change.species] + change.by
			values[change.species] = count
			if peak := &r.peaks[change.species]; count > peak.Height {
				peak.Height, peak.Time = count, time
			}
		}
		for _, p := range c.products {
			rate := float64(factors[p.channel] * values[p.a] * values[p.b])
			total += rate - each[p.channel]
			each[p.channel] = rate
		}
		if isSound := total >= r.rates.floor && total <= r.rates.ceiling; !isSound || total == 0 {
			r.random, r.events = source, r.events+done
			if r.sumAfresh() {
				r.draw()
			}
			return false
		}
		word := source.Uint64()
		wait, ok := random.QuickExponential(word)
		if !ok {
			r.random = source
			wait = r.random.ExponentialFrom(word)
			source = r.random
		}
		time += wait / total
		target, sum := float64(random.Unit(source.Uint64())*total), 0.0
		for _, index = range order {
			if sum += each[index]; target < sum {
				break
			}
		}
		if target >= sum {
			index = r.rates.pick(target)
		}
	}
	r.random, r.rates.total, r.events = source, total, r.events+done
	r.drawn.time, r.drawn.index = time, index
	return time <= until
}

// isFarFromOvergrown reports whether no count could pass the limit in so many events.
func (r *Run) isFarFromOvergrown(events int64) bool {
	room := model.MaxCount - float64(events)*r.largestChange
	for _, count := range r.state.Values[:len(r.Species)] {
		if count > room {
			return false
		}
	}
	return true
}
