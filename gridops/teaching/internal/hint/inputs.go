package hint

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"petrilab/gridops/teaching/internal/datum"
)

// A trait is something that an argument may have, and that beginners forget.
type trait struct {
	holds func(datum.Datum) bool
	text  string // follows "the input"
}

// traits has the narrower ones first.
var traits = []trait{
	{hasLength(func(length int) bool { return length == 0 }), "is empty"},
	{hasLength(func(length int) bool { return length == 1 }), "has a length of 1"},
	{isNumber(func(x float64) bool { return x == 0 }), "is 0"},
	{isNumber(func(x float64) bool { return x == 1 }), "is 1"},
	{isNumber(func(x float64) bool { return x < 0 }), "is negative"},
	{func(d datum.Datum) bool { return d.Size() > 0 && !hasValue(not(isNumber(isNegative)))(d) }, "has nothing but negative numbers"},
	{hasValue(isNumber(isNegative)), "has a negative number"},
	{hasValue(isNumber(func(x float64) bool { return x == 0 })), "has a 0"},
	{hasCharacter(unicode.IsUpper), "has a capital letter"},
	{hasText(func(text string) bool { return strings.TrimSpace(text) != text }), "has a space at the start or the end of a string"},
	{hasText(func(text string) bool { return strings.Contains(text, "  ") }), "has two spaces together"},
	{hasCharacter(unicode.IsSpace), "has a space"},
	{hasCharacter(unicode.IsDigit), "has a digit"},
	{hasText(isPunctuated), "has a punctuation mark"},
	{hasCharacter(func(r rune) bool { return !unicode.IsLetter(r) }), "has a character that is no letter"},
	{hasShape(func(rows, columns int) bool { return rows == 1 || columns == 1 }), "has one row or one column"},
	{hasShape(func(rows, columns int) bool { return rows != columns }), "is not square"},
	{hasRepeat, "has the same value more than once"},
	{hasLength(func(length int) bool { return length%2 == 0 }), "has an even length"},
	{hasLength(func(length int) bool { return length%2 == 1 }), "has an odd length"},
}

// FailingInputs says what all the inputs that fail have in common, or returns "" if that could well be chance.
func FailingInputs(trials []Trial) string {
	const mostChance = 0.03
	failures := slices.DeleteFunc(slices.Clone(trials), func(t Trial) bool { return t.Right })
	if len(failures) == 0 {
		return ""
	}
	// A large input has most traits, so a failure is compared only with inputs that are no smaller than the least of them.
	least := sizeOf(slices.MinFunc(failures, func(a, b Trial) int { return sizeOf(a) - sizeOf(b) }))
	rivals := slices.DeleteFunc(slices.Clone(trials), func(t Trial) bool { return sizeOf(t) < least })
	found, leastChance := "", mostChance
	for i := range failures[0].Arguments {
		for _, each := range traits {
			lacks := func(t Trial) bool { return i >= len(t.Arguments) || !each.holds(t.Arguments[i]) }
			if slices.ContainsFunc(failures, lacks) {
				continue
			}
			holders := len(slices.DeleteFunc(slices.Clone(rivals), lacks))
			chance := math.Pow(float64(holders)/float64(len(rivals)), float64(len(failures)))
			if chance < leastChance && 3*len(failures) >= holders { // a trait that is mostly harmless is not the cause
				found, leastChance = "It fails only when "+argumentName(i, len(failures[0].Arguments))+" "+each.text+".", chance
			}
		}
	}
	return found
}

func argumentName(index, count int) string {
	if count == 1 {
		return "the input"
	}
	return "the " + Ordinal(index+1) + " argument"
}

func sizeOf(t Trial) (size int) {
	for _, argument := range t.Arguments {
		text, _ := textOf(argument)
		size += argument.Size() + len(text)
	}
	return size
}

type test = func(datum.Datum) bool

func not(holds test) test { return func(d datum.Datum) bool { return !holds(d) } }

func isNegative(x float64) bool { return x < 0 }

func isNumber(holds func(float64) bool) test {
	return func(d datum.Datum) bool {
		x, ok := numberOf(d)
		return ok && holds(x)
	}
}

func hasLength(holds func(int) bool) test {
	return func(d datum.Datum) bool {
		parts, ok := partsOf(d)
		return ok && holds(len(parts))
	}
}

func hasShape(holds func(rows, columns int) bool) test {
	return func(d datum.Datum) bool { return d.IsGrid() && holds(d.Grid().Size()) }
}

// hasValue looks inside containers, to any depth.
func hasValue(holds test) test {
	return func(d datum.Datum) bool {
		if d.Form == datum.Scalar {
			return holds(d)
		}
		return slices.ContainsFunc(d.Items, hasValue(holds))
	}
}

func hasText(holds func(string) bool) test {
	return hasValue(func(d datum.Datum) bool {
		text, ok := textOf(d)
		return ok && holds(text)
	})
}

func hasCharacter(holds func(rune) bool) test {
	return hasText(func(text string) bool { return strings.ContainsFunc(text, holds) })
}

// isPunctuated needs a letter too, since the signs of a board are no punctuation.
func isPunctuated(text string) bool {
	return strings.ContainsFunc(text, unicode.IsPunct) && strings.ContainsFunc(text, unicode.IsLetter)
}

func hasRepeat(d datum.Datum) bool {
	parts, _ := partsOf(d)
	if d.IsGrid() {
		parts = nil
		for _, row := range d.Items {
			cells, _ := partsOf(row)
			parts = append(parts, cells...)
		}
	}
	return len(slices.Compact(sorted(parts))) < len(parts)
}
