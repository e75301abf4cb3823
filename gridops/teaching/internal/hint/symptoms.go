package hint

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
)

// Trial is one call of any function, as plain data. What is printed is a string.
type Trial struct {
	Arguments []datum.Datum
	Got, Want datum.Datum
	Right     bool
	HasResult bool // it raised no exception
}

// A symptom is one way for a result to differ from the right one.
type symptom struct {
	fits func(got, want datum.Datum) bool
	text string // follows "it"
}

// exactSymptoms say all of the difference. The narrower ones come first.
var exactSymptoms = []symptom{
	{numbers(func(got, want float64) bool { return got == want+1 }), "is 1 too large."},
	{numbers(func(got, want float64) bool { return got == want-1 }), "is 1 too small."},
	{numbers(func(got, want float64) bool { return got == -want }), "has the wrong sign."},
	{numbers(func(got, want float64) bool { return got == 2*want }), "is twice the right one. Is everything counted twice?"},
	{numbers(func(got, want float64) bool { return 2*got == want }), "is half the right one."},
	{inEachValue(numbers(func(got, want float64) bool { return got == math.Floor(want) || got == math.Trunc(want) })), "has lost the part after the decimal point."},
	{inEachValue(numbers(isRounded)), "has been rounded, and should have more digits."},
	{inEachValue(numbers(func(got, want float64) bool { return isRounded(want, got) })), "has more digits than it should have."},
	{texts(strings.ToLower), "differs from the right one only in capital and small letters."},
	{texts(withoutSpaces), "differs from the right one only in its spaces or line breaks."},
	{texts(lettersAndDigits), "has the right letters and digits, but differs in the signs or spaces between them."},
	{sequences(isReversed), "is the right one backwards."},
	{sequences(func(got, want []string) bool { return len(want) > 0 && slices.Equal(got, want[:len(want)-1]) }), "lacks the last ITEM. Does a loop stop one too early, or is something left over when it ends?"},
	{sequences(func(got, want []string) bool { return len(want) > 0 && slices.Equal(got, want[1:]) }), "lacks the first ITEM. Does a loop start one too late?"},
	{sequences(func(got, want []string) bool { return len(got) > 0 && slices.Equal(got[:len(got)-1], want) }), "has one ITEM too many at its end."},
	{sequences(func(got, want []string) bool { return len(got) > 0 && slices.Equal(got[1:], want) }), "has one ITEM too many at its start."},
	{sequences(isShuffled), "has the right ITEMs, but in another order."},
	{sequences(hasRepeatsOf), "has the right ITEMs, but some of them too often."},
	{sequences(func(got, want []string) bool { return hasRepeatsOf(want, got) }), "has the right ITEMs, but has lost some that are repeated."},
	{inEachRow(sequences(isReversed)), "has its rows backwards."},
	{allNumbersOffBy(1), "has numbers that are all 1 too large. Where does the counting start?"},
	{allNumbersOffBy(-1), "has numbers that are all 1 too small. Where does the counting start?"},
}

// looseSymptoms say only which way the results go wrong.
var looseSymptoms = []symptom{
	{answers(true), "is True where it should be False. Which condition does the code not test?"},
	{answers(false), "is False where it should be True. Does the code refuse too much, or give up too soon?"},
	{func(got, _ datum.Datum) bool { return got.IsNone() }, "is None. Does a path end without a return, or give up too soon?"},
	{func(_, want datum.Datum) bool { return want.IsNone() }, "should have been None."},
	{numbers(func(got, want float64) bool { return got > want }), "is too large, and never too small."},
	{numbers(func(got, want float64) bool { return got < want }), "is too small, and never too large."},
	{sequences(isPartOf), "lacks some ITEMs, though those that it has are right."},
	{sequences(func(got, want []string) bool { return isPartOf(want, got) }), "has all the right ITEMs, but others too."},
	{hasSameKeys, "has the right keys, but some have wrong values."},
	{differsOnlyAtEdge, "is wrong only in cells on the edge of the grid."},
	{func(got, want datum.Datum) bool { return got.Form == want.Form && len(got.Items) < len(want.Items) }, "has too few ITEMs."},
	{func(got, want datum.Datum) bool { return got.Form == want.Form && len(got.Items) > len(want.Items) }, "has too many ITEMs."},
}

// fewestAlike is how many results it takes before a likeness is more than chance.
const fewestAlike = 3

// Symptom says exactly how all the wrong results differ from the right ones, or returns "".
func Symptom(trials []Trial) string {
	results := slices.DeleteFunc(slices.Clone(trials), func(t Trial) bool { return !t.HasResult })
	always := func(holds func(Trial) bool) bool { return len(results) >= fewestAlike && all(results, holds) }
	switch {
	case always(func(t Trial) bool { return answers(true)(t.Got, t.Want) || answers(false)(t.Got, t.Want) }):
		return "It always gives the opposite of the right answer."
	case always(func(t Trial) bool { return t.Got.String() == results[0].Got.String() }) && len(results[0].Got.String()) <= 20:
		return "The result is always " + results[0].Got.String() + ", whatever the input."
	case always(func(t Trial) bool { return len(t.Arguments) > 0 && datum.Same(t.Got, t.Arguments[0]) }):
		return "The result is always the input, with nothing changed."
	}
	return sharedSymptom(trials, exactSymptoms)
}

// Tendency says in which way all the wrong results are wrong, or returns "".
func Tendency(trials []Trial) string {
	return cmp.Or(oneWrongValue(trials), sharedSymptom(trials, looseSymptoms), rarity(trials))
}

// oneWrongValue is for grids in which every wrong cell has one value, and should have one other.
func oneWrongValue(trials []Trial) string {
	swaps := map[string]int{}
	for _, t := range trials {
		if t.Right {
			continue
		}
		got, want := t.Got.Grid(), t.Want.Grid()
		if !t.HasResult || !t.Got.IsGrid() || !t.Want.IsGrid() || !SameShape(got, want) {
			return ""
		}
		for _, at := range Differences(got, want) {
			swaps[fmt.Sprintf("Every wrong cell has %s, and should have %s.", got[at.Y][at.X].Literal(), want[at.Y][at.X].Literal())]++
		}
	}
	for text, count := range swaps {
		if len(swaps) == 1 && count >= fewestAlike {
			return text
		}
	}
	return ""
}

func rarity(trials []Trial) string {
	wrong := len(slices.DeleteFunc(slices.Clone(trials), func(t Trial) bool { return t.Right }))
	if 20*wrong > len(trials) {
		return ""
	}
	return Rare
}

func sharedSymptom(trials []Trial, symptoms []symptom) string {
	wrong := slices.DeleteFunc(slices.Clone(trials), func(t Trial) bool { return t.Right })
	if len(wrong) < fewestAlike || !wrong[0].HasResult {
		return ""
	}
	wrong = slices.DeleteFunc(wrong, func(t Trial) bool { return !t.HasResult })
	for _, s := range symptoms {
		if len(wrong) >= fewestAlike && all(wrong, func(t Trial) bool { return s.fits(t.Got, t.Want) }) {
			return "Whenever the result is wrong, it " + strings.ReplaceAll(s.text, "ITEM", unitOf(wrong))
		}
	}
	return ""
}

// unitOf names what the right results are made of.
func unitOf(trials []Trial) string {
	switch {
	case all(trials, func(t Trial) bool { _, isText := textOf(t.Want); return isText }):
		return "character"
	case all(trials, func(t Trial) bool { return t.Want.IsGrid() }):
		return "row"
	}
	return "item"
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func numberOf(d datum.Datum) (float64, bool) {
	const largestExact = 1 << 53
	switch value := d.Value.Any().(type) {
	case int64:
		return float64(value), max(value, -value) < largestExact
	case float64:
		return value, true
	}
	return 0, false
}

func textOf(d datum.Datum) (string, bool) {
	text, isText := d.Value.Any().(string)
	return text, isText && d.Form == datum.Scalar
}

// partsOf returns the characters of a string, or each item of a container as Python writes it.
func partsOf(d datum.Datum) (parts []string, ok bool) {
	if text, isText := textOf(d); isText {
		return strings.Split(text, ""), true
	}
	for _, item := range d.Items {
		parts = append(parts, item.String())
	}
	if d.Form == datum.Set || d.Form == datum.Dict {
		slices.Sort(parts)
	}
	return parts, d.Form != datum.Scalar && d.Form != datum.Object
}

type likeness = func(got, want datum.Datum) bool

func numbers(fits func(got, want float64) bool) likeness {
	return func(got, want datum.Datum) bool {
		a, isNumber := numberOf(got)
		b, wantsNumber := numberOf(want)
		return isNumber && wantsNumber && fits(a, b)
	}
}

// answers fits where the result is this one of True and False, and should be the other.
func answers(answer bool) likeness {
	return func(got, want datum.Datum) bool {
		return got.Value == gridops.Bool(answer) && want.Value == gridops.Bool(!answer)
	}
}

// texts fits where the strings, alone or in containers, are the same once they are simplified.
func texts(simplified func(string) string) likeness {
	return inEachValue(func(got, want datum.Datum) bool {
		a, isText := textOf(got)
		b, wantsText := textOf(want)
		return isText && wantsText && simplified(a) == simplified(b)
	})
}

func sequences(fits func(got, want []string) bool) likeness {
	return func(got, want datum.Datum) bool {
		a, hasParts := partsOf(got)
		b, wantsParts := partsOf(want)
		return hasParts && wantsParts && got.Form == want.Form && fits(a, b)
	}
}

func inEachRow(fits likeness) likeness {
	return func(got, want datum.Datum) bool {
		return got.IsGrid() && want.IsGrid() && slices.EqualFunc(got.Items, want.Items, fits)
	}
}

// inEachValue fits where the two have one shape, and each value is right or fits.
func inEachValue(fits likeness) likeness {
	return func(got, want datum.Datum) bool {
		if got.Form != want.Form || want.Form == datum.Scalar {
			return datum.Same(got, want) || fits(got, want)
		}
		return slices.EqualFunc(got.Items, want.Items, inEachValue(fits))
	}
}

func allNumbersOffBy(difference float64) likeness {
	return func(got, want datum.Datum) bool {
		if want.Form != datum.Scalar {
			return got.Form == want.Form && slices.EqualFunc(got.Items, want.Items, allNumbersOffBy(difference))
		}
		if b, wantsNumber := numberOf(want); wantsNumber {
			a, isNumber := numberOf(got)
			return isNumber && a == b+difference
		}
		return datum.Same(got, want)
	}
}

// isRounded reports whether the short number is the long one to a few decimal places.
func isRounded(short, long float64) bool {
	for _, scale := range []float64{1, 1e1, 1e2, 1e3, 1e4} {
		if short == math.Round(short*scale)/scale {
			return math.Abs(short-long) <= 0.501/scale
		}
	}
	return false
}

func lettersAndDigits(text string) string {
	kept := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	if kept == "" { // a picture is made of nothing but signs
		return text
	}
	return kept
}

func isReversed(got, want []string) bool {
	backwards := slices.Clone(got)
	slices.Reverse(backwards)
	return slices.Equal(backwards, want)
}

func sorted(items []string) []string { return slices.Sorted(slices.Values(items)) }

func isShuffled(got, want []string) bool { return slices.Equal(sorted(got), sorted(want)) }

// hasRepeatsOf reports whether the longer has the items of the shorter, and only further copies of them.
func hasRepeatsOf(longer, shorter []string) bool {
	a, b := sorted(longer), sorted(shorter)
	return isPartOf(b, a) && slices.Equal(slices.Compact(a), slices.Compact(b))
}

// isPartOf reports whether leaving some items out of the whole gives the part.
func isPartOf(part, whole []string) bool {
	found := 0
	for _, item := range whole {
		if found < len(part) && part[found] == item {
			found++
		}
	}
	return found == len(part) && len(part) < len(whole)
}

func hasSameKeys(got, want datum.Datum) bool {
	keys := func(d datum.Datum) (keys []string) {
		for _, pair := range d.Items {
			keys = append(keys, pair.Items[0].String())
		}
		return keys
	}
	return got.Form == datum.Dict && want.Form == datum.Dict && isShuffled(keys(got), keys(want))
}

func differsOnlyAtEdge(got, want datum.Datum) bool {
	a, b := got.Grid(), want.Grid()
	if b == nil || !SameShape(a, b) {
		return false
	}
	for _, at := range Differences(a, b) {
		if at.Y > 0 && at.X > 0 && at.Y < len(b)-1 && at.X < len(b[at.Y])-1 {
			return false
		}
	}
	return true
}
