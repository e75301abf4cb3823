package sim

import (
	"math"
	"math/bits"
)

// A larder is a cell's food, held as the number of dish-wide refills at which
// it was empty. Refilling the whole dish then only advances one counter.
type larder int64

// pantry interprets the larders and keeps their exact total.
type pantry struct {
	refills int64
	limit   int64
	total   int64
	short   int64 // cells below the limit: what the next refill adds to total
	// fillsAt counts the short cells by the refill that will fill them. It is a
	// ring, and nil when food is unlimited.
	fillsAt []int32
}

const unlimitedFood = math.MaxInt64

// newPantry gives the zero larder one unit of food.
func newPantry(cells int, limit int64, spare []int32) pantry {
	p := pantry{refills: 1, limit: limit, total: int64(cells)}
	if limit == unlimitedFood {
		p.short = int64(cells)
		return p
	}
	p.fillsAt = zeroed(spare, 1<<bits.Len64(uint64(limit)))
	p.track(1, int32(cells))
	return p
}

func (p *pantry) food(l larder) int64 { return min(p.refills-int64(l), p.limit) }

// add changes a cell's food by one unit either way, if that stays in range.
func (p *pantry) add(l *larder, units int64) bool {
	before := p.food(*l)
	after := before + units
	if after < 0 || after > p.limit {
		return false
	}
	p.track(before, -1)
	p.track(after, 1)
	p.total += units
	*l = larder(p.refills - after)
	return true
}

// track counts cells that hold this much food in or out of the short ones.
func (p *pantry) track(food int64, cells int32) {
	if p.fillsAt != nil && food < p.limit {
		*p.filledBy(p.refills + p.limit - food) += cells
		p.short += int64(cells)
	}
}

func (p *pantry) filledBy(refill int64) *int32 {
	return &p.fillsAt[refill&int64(len(p.fillsAt)-1)]
}

func (p *pantry) refillAll() {
	p.refills++
	p.total += p.short
	if p.fillsAt != nil {
		filled := p.filledBy(p.refills)
		p.short -= int64(*filled)
		*filled = 0
	}
}
