package engine

import (
	"math"
	"math/bits"
)

// cellFood is a cell's food, held as the number of dish-wide refills at which
// it was empty. Refilling the whole dish then only advances one counter.
type cellFood int64

// foodSupply interprets each cell's food, and keeps the exact total.
type foodSupply struct {
	refills int64
	limit   int64
	total   int64
	short   int64 // cells below the limit: what the next refill adds to total
	// fillsAt counts the short cells by the refill that will fill them. It is a
	// ring, and nil when food is unlimited.
	fillsAt []int32
}

// UnlimitedFood is the limit of a cell that can hold any amount.
const UnlimitedFood = math.MaxInt64

// newFoodSupply makes the zero cellFood one unit.
func newFoodSupply(cells int, limit int64, spare []int32) foodSupply {
	s := foodSupply{refills: 1, limit: limit, total: int64(cells)}
	if limit == UnlimitedFood {
		s.short = int64(cells)
		return s
	}
	s.fillsAt = zeroed(spare, 1<<bits.Len64(uint64(limit)))
	s.track(1, int32(cells))
	return s
}

func (s *foodSupply) in(c cellFood) int64 { return min(s.refills-int64(c), s.limit) }

// add changes a cell's food by one unit either way, if that stays in range.
func (s *foodSupply) add(c *cellFood, units int64) bool {
	before := s.in(*c)
	after := before + units
	if after < 0 || after > s.limit {
		return false
	}
	s.track(before, -1)
	s.track(after, 1)
	s.total += units
	*c = cellFood(s.refills - after)
	return true
}

// track counts cells that hold this much food in or out of the short ones.
func (s *foodSupply) track(food int64, cells int32) {
	if s.fillsAt != nil && food < s.limit {
		*s.filledBy(s.refills + s.limit - food) += cells
		s.short += int64(cells)
	}
}

func (s *foodSupply) filledBy(refill int64) *int32 {
	return &s.fillsAt[refill&int64(len(s.fillsAt)-1)]
}

func (s *foodSupply) refillAll() {
	s.refills++
	s.total += s.short
	if s.fillsAt != nil {
		filled := s.filledBy(s.refills)
		s.short -= int64(*filled)
		*filled = 0
	}
}
