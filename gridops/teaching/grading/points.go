package grading

import (
	"errors"
	"math"
	"petrilab/gridops/teaching/gradebook"
	"regexp"
	"strconv"
	"strings"
)

// points is a number in a grade sheet.
type points struct {
	value           float64
	hasDecimalComma bool
}

var (
	withDecimalPoint = regexp.MustCompile(`^(?:\d+|[1-9]\d{0,2}(?:[, '’]\d{2,3})*[, '’]\d{3})(?:\.\d+)?$`)
	withDecimalComma = regexp.MustCompile(`^(?:\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+)?$`)
	plainSpaces      = strings.NewReplacer("\u00a0", " ", "\u202f", " ")

	errNotPoints = errors.New("which is not a number of points")
	errAmbiguous = errors.New("which could be thousands or decimals; write it with two decimals")
)

// readPoints reads a number as any country writes it, and refuses one that two would read differently.
func readPoints(cell string, site gradebook.Site) (points, error) {
	cell = plainSpaces.Replace(cell)
	isPoint, isComma := withDecimalPoint.MatchString(cell), withDecimalComma.MatchString(cell)
	switch {
	case !isPoint && !isComma:
		return points{}, errNotPoints
	case isPoint && isComma && strings.Contains(cell, ","):
		return points{}, errAmbiguous
	case isPoint && isComma && strings.Contains(cell, ".") && site != gradebook.Moodle: // which never groups digits, and can show three decimals
		return points{}, errAmbiguous
	}
	mark := ','
	if isPoint {
		mark = '.'
	}
	value, err := strconv.ParseFloat(strings.Map(func(r rune) rune {
		switch {
		case r == mark:
			return '.'
		case r < '0' || r > '9':
			return -1
		}
		return r
	}, cell), 64)
	if err != nil {
		return points{}, errNotPoints
	}
	return points{value: value, hasDecimalComma: !isPoint}, nil
}

// share is so many parts of the points, to two decimals.
func (p points) share(parts, whole gradebook.Points) points {
	p.value = min(math.Round(100*p.value*float64(parts)/float64(whole))/100, p.value)
	return p
}

// String groups no digits, since Canvas would take the mark for a decimal one.
func (p points) String() string {
	text := strconv.FormatFloat(p.value, 'f', -1, 64)
	if p.hasDecimalComma {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}
