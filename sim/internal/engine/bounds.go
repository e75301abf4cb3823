package engine

import (
	"math"

	"petrilab/sim/internal/interval"
	"petrilab/sim/internal/portable"
)

// A bounder works out what a rule's rate can come to within the envelope.
type bounder struct {
	world *World
	rule  *Rule
	owner SpeciesSet
	// narrowed, if set, is an input that is taken to lie in piece.
	narrowed *Formula
	piece    interval.Interval
}

// highestRate takes an input that the rate has twice piece by piece. Over the whole of its range
// at once, s / (s + 1) would seem to reach the highest s, as the two are taken to be unrelated.
func (w *World) highestRate(r *Rule, owner SpeciesSet) float64 {
	const pieces = 48
	b := bounder{world: w, rule: r, owner: owner}
	highest, input := b.of(r.Rate).High, r.Rate.repeatedIn(r.Rate)
	if input == nil {
		return highest
	}
	whole := b.ofInput(input)
	if math.IsInf(whole.High-whole.Low, 0) {
		return highest
	}
	b.narrowed, b.piece = input, interval.Point(whole.High)
	inPieces := math.Inf(-1)
	for i := range pieces {
		b.piece = interval.Between(whole.Low+float64((b.piece.Low-whole.Low)*0.75), b.piece.Low)
		if i == pieces-1 {
			b.piece.Low = whole.Low
		}
		inPieces = max(inPieces, b.of(r.Rate).High)
	}
	return min(highest, inPieces)
}

// repeatedIn returns a level, trait or age within f that a whole formula has more than once, or nil.
func (f *Formula) repeatedIn(whole *Formula) *Formula {
	if f == nil {
		return nil
	}
	if (f.Op == OpLevel || f.Op == OpLevelThere || f.Op == OpTrait || f.Op == OpAge) && whole.occurrences(f) > 1 {
		return f
	}
	for _, operand := range [...]*Formula{f.A, f.B, f.C} {
		if found := operand.repeatedIn(whole); found != nil {
			return found
		}
	}
	return nil
}

func (f *Formula) occurrences(input *Formula) int {
	if f == nil {
		return 0
	}
	return int(bit(*f == *input)) + f.A.occurrences(input) + f.B.occurrences(input) + f.C.occurrences(input)
}

var (
	boundOfOne = map[Op]func(interval.Interval) interval.Interval{
		OpNegate: interval.Negate,
		OpAbs:    interval.Abs,
		OpSqrt:   monotone(math.Sqrt, interval.FromZero),
		OpExp:    monotone(portable.Exp, interval.Whole),
		OpLog:    monotone(portable.Log, interval.FromZero),
		OpLog10:  monotone(portable.Log10, interval.FromZero),
		OpSin:    interval.Sin,
		OpCos:    interval.Cos,
		OpTan:    interval.Tan,
		OpFloor:  monotone(math.Floor, interval.Whole),
		OpCeil:   monotone(math.Ceil, interval.Whole),
		OpRound:  monotone(math.Round, interval.Whole),
	}
	boundOfTwo = map[Op]func(a, b interval.Interval) interval.Interval{
		OpAdd:      interval.Add,
		OpSubtract: interval.Subtract,
		OpMultiply: interval.Multiply,
		OpDivide:   interval.Divide,
		OpPower:    interval.Pow,
		OpMod:      interval.Mod,
		OpMin:      interval.Min,
		OpMax:      interval.Max,
		OpLess:     interval.Less,
		OpAtMost:   interval.AtMost,
		OpEqual:    interval.Equal,
	}
)

func monotone(f func(float64) float64, domain interval.Interval) func(interval.Interval) interval.Interval {
	return func(a interval.Interval) interval.Interval { return interval.Monotone(a, f, domain) }
}

func (b *bounder) of(f *Formula) bounds {
	switch {
	case b.narrowed != nil && *f == *b.narrowed:
		return bounds{Interval: b.piece}
	case f.A == nil:
		values := b.ofInput(f)
		return bounds{
			Interval:      values,
			mayBeNaN:      (f.Op == OpMean || f.Op == OpSD) && b.ofTotal(f.Species).Has(0),
			mayBeInfinite: f.Op <= OpParameter && !values.IsFinite(), // any other input is finite, even if it has no limit
		}
	case f.Op == OpWithin || f.Op == OpVacant:
		side := float64(2*math.Floor(min(max(b.of(f.A).High, 0), MaxRadius))) + 1
		if f.Op == OpVacant {
			return bounds{Interval: upTo(min(side*side, float64(b.world.model.Cells())) - 1)}
		}
		return bounds{Interval: b.ofCells(side*side, f)}
	case f.Op == OpIf:
		return boundsOfChoice(b.of(f.A), b.of(f.B), b.of(f.C))
	case f.B == nil:
		operand := b.of(f.A)
		return f.Op.withRisks(boundOfOne[f.Op](operand.Interval), operand, bounds{})
	}
	left, right := b.of(f.A), b.of(f.B)
	return f.Op.withRisks(boundOfTwo[f.Op](left.Interval, right.Interval), left, right)
}

func upTo(high float64) interval.Interval { return interval.Interval{High: high} }

func (b *bounder) ofInput(f *Formula) interval.Interval {
	w, m := b.world, &b.world.model
	switch f.Op {
	case OpNumber, OpParameter:
		return interval.Point(f.Value(m.Parameters))
	case OpTotal:
		return b.ofTotal(f.Species)
	case OpHere, OpThere:
		return b.ofCells(1, f)
	case OpFour:
		return b.ofCells(4, f)
	case OpEight:
		return b.ofCells(8, f)
	case OpX:
		return upTo(float64(m.Columns - 1))
	case OpY:
		return upTo(float64(m.Rows - 1))
	case OpDx, OpDy:
		reach := [...]int{Four: 1, Eight: 1, Anywhere: max(m.Columns, m.Rows), Box: b.rule.Reach}[b.rule.Place]
		return interval.Between(float64(-reach), float64(reach))
	case OpZone:
		return upTo(1)
	case OpLevel, OpLevelThere:
		return upTo(w.envelope.levels[f.Substance])
	case OpLevelTotal:
		return w.envelope.totals[f.Substance]
	case OpTime:
		return interval.Between(w.now, m.Duration)
	case OpAge, OpPeakTime:
		return upTo(m.Duration)
	case OpPeak:
		return upTo(float64(m.places()))
	case OpTrait, OpMean:
		return b.ofTrait(f)
	case OpSD:
		return upTo((b.ofTrait(f).High - b.ofTrait(f).Low) / 2)
	case OpSum:
		return interval.Multiply(b.ofTrait(f), b.ofTotal(f.Species))
	}
	return interval.FromZero
}

func (b *bounder) ofTotal(species SpeciesSet) (total interval.Interval) {
	for i := range uint8(len(b.world.model.species)) {
		count := b.world.envelope.counts[i]
		if b.owner.Has(i) { // whoever does the rule is one
			count = interval.Max(count, interval.Point(1))
		}
		if species.Has(i) {
			total = interval.Add(total, count)
		}
	}
	return total
}

// ofCells bounds a count in so many cells.
func (b *bounder) ofCells(cells float64, f *Formula) interval.Interval {
	inEach := min(b.world.envelope.crowd, b.world.model.Capacity)
	return upTo(min(cells*float64(inEach), b.ofTotal(f.Species).High))
}

func (b *bounder) ofTrait(f *Formula) interval.Interval {
	if f.OfAge {
		return upTo(b.world.model.Duration)
	}
	if values := b.world.envelope.traits[f.Trait]; values != noValues {
		return values
	}
	return interval.Whole
}
