package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"petrilab/sim"
	"petrilab/sim/internal/spelling"
)

// Variation is a parameter or switch and the values that a sweep gives it.
type Variation struct {
	Symbol string   `json:"symbol"`
	Values []string `json:"values"` // as [sim.Scenario.With] reads them
}

var (
	// spacedList has a space or semicolon between its values, so a comma inside one is a decimal mark.
	spacedList = regexp.MustCompile(`\s*[;|]\s*|,?\s+`)
	// rangeInWords is "1 to 6 by 0.5", "1..6" or "1-6 step 2".
	rangeInWords = regexp.MustCompile(`(?i)^(?:from\s+)?(-?\d+(?:[.,]\d+)?)(?:\s*(?:to|\.\.\.?|…|–)\s*|-|\s+-\s+)(-?\d+(?:[.,]\d+)?)(?:,?\s*(?:by|step|in steps of)\s*(\S+))?$`)
	mixedCommas  = regexp.MustCompile(`\d,\d`)
	// unevenList has two commas in one value, which no number has.
	unevenList = regexp.MustCompile(`,\d+,\d`)
)

// ParseVariation reads a list, "1,2,never" or "0,5; 1; 1,5", or a range that
// includes both its ends, "from:to:step".
func ParseVariation(s sim.Scenario, symbol, text string) (Variation, error) {
	v := Variation{Symbol: symbol}
	if s.Value(symbol) == "" {
		_, err := s.With(symbol, text)
		return v, err
	}
	values, err := splitValues(strings.Trim(text, " \t,;[]"))
	if err != nil {
		return v, fmt.Errorf("%s %w", symbol, err)
	}
	for _, text := range values {
		changed, err := s.With(symbol, text)
		if err != nil {
			return v, err
		}
		value := changed.Value(symbol)
		if slices.Contains(v.Values, value) {
			return v, fmt.Errorf("%s takes the value %s twice", symbol, value)
		}
		v.Values = append(v.Values, value)
	}
	return v, nil
}

func splitValues(text string) ([]string, error) {
	if strings.Contains(text, ":") {
		return expandRange(text)
	}
	if parts := rangeInWords.FindStringSubmatch(text); parts != nil {
		return nil, fmt.Errorf("takes a range as from:to:step, so write %s:%s:%s", parts[1], parts[2], cmp.Or(parts[3], "1"))
	}
	if mixedCommas.MatchString(text) && !strings.Contains(text, ".") && strings.Contains(text, ", ") {
		return nil, fmt.Errorf("is unclear, as the commas in %s could be decimal marks or separators; put ; between the values", spelling.Quote(text))
	}
	values := spacedList.Split(text, -1)
	if len(values) == 1 || unevenList.MatchString(text) || strings.Contains(text, ".") {
		values = strings.FieldsFunc(strings.Join(values, ","), func(r rune) bool { return r == ',' })
	}
	switch {
	case len(values) == 0:
		return nil, errors.New("needs values: a list such as 1, 2, 5, or from:to:step")
	case len(values) > maxValues:
		return nil, fmt.Errorf("can take up to %d values, not %d", maxValues, len(values))
	}
	return values, nil
}

// expandRange counts in exact fractions, so that 0.1:0.3:0.1 ends with 0.3.
func expandRange(text string) (values []string, err error) {
	var numbers []*big.Rat
	parts := strings.Split(text, ":")
	for _, part := range parts {
		if err := spelling.CheckGrouping(strings.TrimSpace(part), false); err != nil {
			return nil, fmt.Errorf("is unclear: %w", err)
		}
		number, ok := spelling.Number(part)
		if !ok || len(parts) != 3 {
			return nil, fmt.Errorf("takes a range as three numbers, from:to:step, not %s", spelling.Quote(text))
		}
		exact, _ := new(big.Rat).SetString(strconv.FormatFloat(number, 'g', -1, 64))
		numbers = append(numbers, exact)
	}
	value, to, step := numbers[0], numbers[1], numbers[2].Abs(numbers[2])
	if step.Sign() == 0 {
		return nil, fmt.Errorf("needs a step other than 0 in %s", spelling.Quote(text))
	}
	direction := to.Cmp(value)
	if direction < 0 {
		step.Neg(step)
	}
	for ; direction != 0 && to.Cmp(value) == direction; value.Add(value, step) {
		if values = append(values, spell(value)); len(values) >= maxValues {
			return nil, fmt.Errorf("can take up to %d values, and %s gives more; take longer steps", maxValues, spelling.Quote(text))
		}
	}
	return append(values, spell(to)), nil
}

// String returns text that [ParseVariation] reads: a range, if that is shorter than a list.
func (v Variation) String() string {
	if n := len(v.Values); n > mostListed {
		first, isNumber := new(big.Rat).SetString(v.Values[0])
		if second, ok := new(big.Rat).SetString(v.Values[1]); ok && isNumber {
			text := v.Values[0] + ":" + v.Values[n-1] + ":" + spell(second.Sub(second, first))
			if values, _ := expandRange(text); slices.Equal(values, v.Values) {
				return text
			}
		}
	}
	return strings.Join(v.Values, ", ")
}

const mostListed = 8

// Outline lists the values, leaving out the middle of a long list.
func (v Variation) Outline(separator string) string {
	if n := len(v.Values); n > mostListed {
		return strings.Join([]string{v.Values[0], v.Values[1], "…", v.Values[n-1]}, separator)
	}
	return strings.Join(v.Values, separator)
}

func spell(r *big.Rat) string {
	number, _ := r.Float64()
	return strconv.FormatFloat(number, 'f', -1, 64)
}
