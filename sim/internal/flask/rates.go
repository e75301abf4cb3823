package flask

import (
	"cmp"
	"slices"
)

// rates holds that of each channel, and picks a channel in proportion to them.
type rates struct {
	each []float64
	// total follows each change, and so gathers errors of rounding. They stay negligible
	// because it is summed afresh now and then, and whenever it leaves floor to ceiling.
	total, floor, ceiling float64

	order  []int32   // in which to search a few channels: the highest first
	groups []float64 // if there are many, the total of each groupSize of them
}

const (
	fewChannels = 48
	groupSize   = 32
	// mostRate leaves the sum of all the rates finite.
	mostRate = 1e250
)

func newRates(channels int) rates {
	r := rates{each: make([]float64, channels)}
	if channels > fewChannels {
		r.groups = make([]float64, (channels+groupSize-1)/groupSize)
	} else {
		r.order = make([]int32, channels)
	}
	return r
}

func (r *rates) clone() rates {
	c := *r
	c.each, c.order, c.groups = slices.Clone(r.each), slices.Clone(r.order), slices.Clone(r.groups)
	return c
}

func (r *rates) restart() {
	clear(r.each)
	for i := range r.order {
		r.order[i] = int32(i)
	}
	r.sum()
}

func isRate(rate float64) bool { return rate >= 0 && rate <= mostRate }

// set gives a channel a new rate, and returns what the caller must add to the total.
func (r *rates) set(channel int32, rate float64) (rise float64) {
	rise = rate - r.each[channel]
	r.each[channel] = rate
	if r.groups != nil {
		r.groups[uint32(channel)/groupSize] += rise
	}
	return rise
}

func (r *rates) sum() {
	const leeway = 256
	clear(r.groups)
	total := 0.0
	for channel, rate := range r.each {
		total += rate
		if r.groups != nil {
			r.groups[channel/groupSize] += rate
		}
	}
	r.total, r.floor, r.ceiling = total, total/leeway, total*leeway
}

func (r *rates) sort() {
	slices.SortStableFunc(r.order, func(a, b int32) int { return cmp.Compare(r.each[b], r.each[a]) })
}

// pick returns the channel at which the rates add up to more than a target, which is from 0 to the total.
func (r *rates) pick(target float64) int32 {
	each, sum := r.each, 0.0
	for _, channel := range r.order {
		if sum += each[channel]; target < sum {
			return channel
		}
	}
	first := 0
	for _, group := range r.groups {
		if target < sum+group {
			break
		}
		sum += group
		first += groupSize
	}
	for channel := first; r.groups != nil && channel < len(each); channel++ {
		if sum += each[channel]; target < sum {
			return int32(channel)
		}
	}
	// Rounding has left the target just beyond the last.
	return int32(slices.Index(each, slices.Max(each)))
}
