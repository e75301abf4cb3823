package practical

import (
	"strings"
	"testing"
)

func TestNumbersAreReadAsPeopleMeanThem(t *testing.T) {
	for want, texts := range map[string][]string{
		"0.5":          {"0.5", "0,5", ".5", "50%", "50 %", "50 per cent", "1/2", "1 / 2", "½", " 0.5.\n", "０．５", "0,500", "5E-1", "0.5/day", "0.5 day^-1"},
		"0.3333333333": {"1/3"},
		"0.001":        {"1e-3", "10^-3", "10⁻³", "1 x 10^(-3)", "1*10**-3"},
		"1200":         {"1.2 x 10^3", "1,2×10³", "1.2X10^3", "1 200", "1\u202f200", "1'200", "1,200.0", "1.200,0"},
		"0.97":         {"about 0.97", "≈0.97", "~0.97", "approx. 0.97", "0.97 (roughly)", "The share is 97%.", "=> 0.97"},
		"3.6":          {"R0 = 3.6", "R_0=3,6", "R₀ ≈ 3.6", "R0: 3.6", "beta/gamma = 3.6", "+3.6"},
		"12":           {"12 days", "12d", "day 12", "12.", "t=12", "K = 12", "after 12 days", "the 12th day", "12, I think"},
		"-2":           {"-2", "−2", "–2", "about -2"},
		"0":            {"0", "-0", "0%"},
		"1.5":          {"1.500"},
		"1500000":      {"1,500,000", "1 500 000"},
	} {
		for _, text := range texts {
			if number, err := ReadNumber(text); err != nil || FormatNumber(number.Value) != want {
				t.Errorf("%q is read as %v, %v; want %s", text, number.Value, err, want)
			}
		}
	}
}

func TestAStudentIsToldHowAnAnswerIsRead(t *testing.T) {
	for want, texts := range map[string][]string{
		"Read as 0.5.":                 {"0,5"},
		"Read as 97%, which is 0.97.":  {"97 %"},
		"This could be 1500 or 1.5":    {"1,500", "about 1,500 boys"},
		"This is a range":              {"3-4", "3 – 4", "3 to 4", "between 3 and 4", "> 3", "0.97 ± 0.02"},
		"There is more than one":       {"3 4", "3, 4", "740 of 763", "1 1/2", "12 1000", "3 or 4"},
		"There is no number":           {"most of them", "R0", "NaN", "inf"},
		"This is not a plain number":   {"N/2", "N-1", "1/gamma", "2n", "√2", "3²", "- 3", "about1.5", "2 * N", "1 - z"},
		"The word":                     {"not 3", "less than 3", "3 million", "minus 3", "half of 763", "sqrt(2)", "ln 2"},
		"This cannot be read as a num": {"1/0", "1e999", "1.2.3", "1,2,3", "1/1,000"},
	} {
		for _, text := range texts {
			if got := (Question{}).Reading(text); !strings.HasPrefix(got, want) {
				t.Errorf("%q: %q; want %q", text, got, want)
			}
		}
	}
	if got := (Question{}).Reading(" \n"); got != "" {
		t.Errorf("an empty answer: %q", got)
	}
}

func TestAPercentageThatWasAskedForIsNotToldAsAShare(t *testing.T) {
	q := Question{Text: "What percentage falls ill?", IsNumber: true}
	if got := q.Reading("78%"); got != "Read as 78%." {
		t.Errorf("the student is told %q", got)
	}
	for _, q.Key = range []*Key{{Value: 80, Within: 5}, {Value: 0.8, Within: 0.05}} {
		if !q.Judge("78%").IsRight {
			t.Errorf("78%% is not right for %v", *q.Key)
		}
	}
}
