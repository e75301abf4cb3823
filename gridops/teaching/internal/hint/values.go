package hint

import (
	"slices"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
)

// ZerosOrRepeats is for a function that is right on the same shape with the values
// 1, 2, 3 and so on. It suits only an exercise in which any whole numbers will do.
func ZerosOrRepeats(ev Evidence) string {
	if !ev.isRightWithDistinctValues() {
		return ""
	}
	if ev.isRightWithoutZeros() {
		return TreatsZeroApart
	}
	values := gridops.Flatten(ev.Smallest.Input)
	onlyRepeats := func(_ int, old gridops.Value) gridops.Value { return gridops.Int(int64(slices.Index(values, old) + 1)) }
	switch {
	case ev.isRightWith(onlyRepeats):
		return Unknown
	case ev.uses("index"):
		return FindsFirstEqual
	}
	return TripsOnRepeats
}

// ZeroAsNone is for a function that takes a 0 for a missing item.
func ZeroAsNone(ev Evidence) string {
	hasNone := slices.Contains(gridops.Flatten(ev.Smallest.Got), gridops.Value{})
	if hasNone && ev.isRightWithDistinctValues() && ev.isRightWithoutZeros() {
		return LosesZero
	}
	return ""
}

// isRightWith tries the smallest failure with other values in the same places.
func (ev Evidence) isRightWith(replace func(index int, old gridops.Value) gridops.Value) bool {
	index := -1
	return ev.Try(datum.Map(ev.Smallest.Input, func(_, _ int, old gridops.Value) gridops.Value {
		index++
		return replace(index, old)
	})).Right
}

func (ev Evidence) isRightWithDistinctValues() bool {
	return ev.isRightWith(func(index int, _ gridops.Value) gridops.Value { return gridops.Int(int64(index + 1)) })
}

func (ev Evidence) isRightWithoutZeros() bool {
	return ev.isRightWith(func(_ int, old gridops.Value) gridops.Value {
		if old == gridops.Int(0) {
			return gridops.Int(7)
		}
		return old
	})
}
