package gradebook

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Points are what a column is worth, or what was earned in it.
type Points float64

// String leaves out the error that adding decimals brings.
func (p Points) String() string {
	const places = 1e6
	return strconv.FormatFloat(math.Round(float64(p)*places)/places, 'f', -1, 64)
}

var plainNumber = regexp.MustCompile(`^(\d+[.,]?\d*|[.,]\d+)$`)

// readNumber takes a decimal point or comma, and no sign.
func readNumber(text string, most float64) (value float64, ok bool) {
	text = strings.TrimSpace(text)
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return value, err == nil && plainNumber.MatchString(text) && value <= most+1e-9 // a sum of decimals may fall just short
}

// ParsePoints reads a mark as a teacher types it.
func ParsePoints(text string, most Points) (Points, error) {
	if strings.Contains(text, "/") { // 3/4 may be 3 points, or 0.75, or three quarters of the most
		return 0, fmt.Errorf("type only the points, such as %v, with no “/”", most*3/4)
	}
	value, ok := readNumber(text, float64(most))
	if !ok {
		return 0, fmt.Errorf("give a number from 0 to %v", most)
	}
	return Points(value), nil
}

// ParsePenalty reads a percentage, with or without its sign.
func ParsePenalty(text string) (percent float64, err error) {
	percent, ok := readNumber(strings.TrimSuffix(strings.TrimSpace(text), "%"), 100)
	if !ok {
		return 0, errors.New("the late penalty must be a percentage from 0 to 100")
	}
	return percent, nil
}
