package gridops

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"petrilab/gridops/internal/table"
)

// ParseValue reads one value as a person types it: 7, 0,5, None, True, 'A1' or plain A1.
func ParseValue(text string) Value {
	text = strings.TrimSpace(text)
	if unquoted, length, ok := table.Unquote(text); ok && length == len(text) {
		return Text(unquoted)
	}
	return parseCell(text, decimalCommas)
}

// anyValue is the alphabet of a grid.
var anyValue = table.Alphabet{Kind: func(text string) table.Kind {
	switch value := parseCell(text, decimalCommas); {
	case value.IsNumber():
		return table.Number
	case value.kind == textKind:
		return table.Words
	}
	return table.Constant
}}

func isNumber(text string) bool { return parseCell(strings.TrimSpace(text), decimalCommas).IsNumber() }

// commaUse is what a comma inside a number means.
type commaUse int

const (
	decimalCommas commaUse = iota
	thousandsCommas
	europeanMarks // decimal commas, and points between thousands
)

var commaUses = [...]string{"decimal commas", "commas between thousands", "decimal commas and points between thousands"}

// Numbers with separators. Spaces and apostrophes can only set thousands apart.
var (
	decimalComma   = regexp.MustCompile(`^[-+−]?(\d{1,3}([. ']\d{3})+|\d*),\d+([eE][-+]?\d+)?$`)
	thousandsComma = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	thousandsPoint = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}(\.\d{3})+$`)
	thousandsSpace = regexp.MustCompile(`^[-+−]?[1-9]\d{0,2}([ ']\d{3})+(\.\d+)?$`)

	fromDecimalComma = strings.NewReplacer(".", "", " ", "", "'", "", ",", ".")
	fromThousands    = strings.NewReplacer(",", "", " ", "", "'", "")
)

func parseCell(text string, commas commaUse) Value {
	if commas == europeanMarks {
		if commas = decimalCommas; strings.Contains(text, ".") && thousandsPoint.MatchString(text) {
			text = fromDecimalComma.Replace(text)
		}
	}
	if number := numberOrText(text); number.IsNumber() {
		return number
	}
	switch text {
	case "", "None":
		return Value{}
	case "True", "TRUE", "False", "FALSE":
		return Bool(text[0] == 'T')
	}
	plain := ""
	switch last := text[len(text)-1]; {
	case last < '0' || last > '9' || !strings.ContainsAny(text, ", '"):
	case commas == decimalCommas && !strings.ContainsAny(text, ". '"): // the usual case, which needs no pattern
		plain = strings.Replace(text, ",", ".", 1)
	case commas == decimalCommas && decimalComma.MatchString(text):
		plain = fromDecimalComma.Replace(text)
	case thousandsComma.MatchString(text) || thousandsSpace.MatchString(text):
		plain = fromThousands.Replace(text)
	}
	if number := numberOrText(plain); number.IsNumber() {
		return number
	}
	return Text(text)
}

// numberOrText reads decimal notation, and leaves anything else as text. A whole number with
// an exponent is an int, as that is how numpy.savetxt and spreadsheets write one.
func numberOrText(text string) Value {
	asText := Text(text)
	if rest, ok := strings.CutPrefix(text, "−"); ok {
		text = "-" + rest
	}
	if text != "" && text[0] == 0xef { // a full-width digit, as East Asian keyboards type it
		text = width.Narrow.String(text)
	}
	digits, fractional, exponent := 0, false, false
	for i := range len(text) {
		switch c := text[i]; {
		case c >= '0' && c <= '9':
			digits++
		case c == '.':
			fractional = true
		case c == 'e' || c == 'E':
			exponent = true
		case c != '-' && c != '+' || i > 0 && !exponent:
			return asText
		}
	}
	const longestNumber = 400
	if digits == 0 || digits > longestNumber {
		return asText
	}
	if !fractional && !exponent {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return Int(n)
		}
		sign := text[:len(text)-len(strings.TrimPrefix(text, "-"))]
		return Value{kind: hugeKind, text: sign + strings.TrimLeft(text, "+-0")}
	}
	x, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return asText
	case exponent && x == math.Trunc(x) && math.Abs(x) < 1<<53:
		return Int(int64(x))
	}
	return Float(x)
}

// commaUsesOf decides for a whole file. If the numbers leave a doubt, it also returns the second choice.
func commaUsesOf(rows [][]table.Cell, likely commaUse) []commaUse {
	var decimalCommaSeen, thousandsCommaSeen, unclearComma, decimalPointSeen, unclearPoint bool
	for _, row := range rows {
		for _, cell := range row {
			switch text := cell.Text; {
			case strings.Contains(text, ",") && !decimalCommaSeen && !thousandsCommaSeen:
				decimal, thousands := decimalComma.MatchString(text), thousandsComma.MatchString(text)
				decimalCommaSeen, thousandsCommaSeen, unclearComma = decimal && !thousands, thousands && !decimal, unclearComma || decimal && thousands
			case strings.Contains(text, ".") && !decimalPointSeen:
				isPlain := numberOrText(text).IsNumber()
				grouped := thousandsPoint.MatchString(text)
				decimalPointSeen, unclearPoint = isPlain && !grouped, unclearPoint || grouped
			}
		}
	}
	switch {
	case decimalCommaSeen && unclearPoint && !decimalPointSeen:
		return []commaUse{europeanMarks, decimalCommas}
	case decimalCommaSeen:
		return []commaUse{decimalCommas}
	case thousandsCommaSeen || !unclearComma:
		return []commaUse{thousandsCommas}
	case decimalPointSeen || likely == thousandsCommas:
		return []commaUse{thousandsCommas, decimalCommas}
	}
	return []commaUse{decimalCommas, thousandsCommas}
}
