package practical

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"petrilab/gridops/util/numeral"
)

// Number is what an answer says, without the words around it.
type Number struct {
	Value     float64 // 0.5 for 50%
	IsPercent bool
	Unit      string // the word that follows it, in lower case

	// ifThousands is the value if the one mark in a number such as 1.500 sets thousands apart, and otherwise 0.
	ifThousands float64
}

// ErrNoNumber is the error for an answer in which there are only words.
var ErrNoNumber = errors.New("there is no number here; write it in digits")

var (
	errSeveral    = errors.New("there is more than one number here; give only one")
	errRange      = errors.New("this is a range; give one number")
	errFormula    = errors.New("this is not a plain number; work it out, and give only the result")
	errUnreadable = errors.New("this cannot be read as a number; write it like 12 or 0.5")
)

// groupingError is the error for 1,500, which has two readings.
type groupingError struct{ number Number }

func (e groupingError) Error() string {
	return fmt.Sprintf("this could be %s or %s; write one of those", FormatNumber(e.number.ifThousands), FormatNumber(e.number.Value))
}

const (
	digitsPattern = `(?:\d{1,3}(?:[ _']\d{3})+\b(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\.\d+)`
	powerPattern  = `(?:\^[-+]?\d+|⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)`
)

var (
	// A name is matched too, so that the digits of R0 and of day^-1 are not taken for numbers.
	nameOrNumber = regexp.MustCompile(`\pL[\pL\d_]*` + powerPattern + `?` +
		`|(?P<sign>[-+]?)(?:(?P<power>10` + powerPattern + `)|(?P<digits>` + digitsPattern + `)` +
		`(?:(?P<exponent>e[-+]?\d+| ?[x×*·] ?10` + powerPattern + `)| ?/ ?(?P<divisor>` + digitsPattern + `))?)` +
		`(?P<percent> ?(?:%|per ?cent\b))?`)
	bracketedPower = regexp.MustCompile(` ?(?:\^|\*\*) ?(?:\(([-+]?\d+)\)|([-+]?\d+))`)
	commaGroups    = regexp.MustCompile(`^\d{1,3}(,\d{3})+\.\d+$`)
	pointGroups    = regexp.MustCompile(`^\d{1,3}(\.\d{3})+,\d+$`)
	label          = regexp.MustCompile(`\pL+ ?[=≈:~] ?$`) // the K of K = 500
	rangeMark      = regexp.MustCompile(`^ ?(-|to|\.\.+|…|±|\+/-)? ?$`)

	// Beside the number, these would make a formula or a bound of it.
	operatorBefore = regexp.MustCompile(`([\pL\d]|[-+*/×·^√] ?\(?)$`)
	operatorAfter  = regexp.MustCompile(`^ ?[+*×·^⁰¹²³⁴⁵⁶⁷⁸⁹‰]|^-\pL$|^ ?- ?\pL\b|^\.\pL`)
	perUnit        = regexp.MustCompile(`^ ?/ ?(\pL*)`)

	plainSigns = strings.NewReplacer("−", "-", "–", "-", "—", "-", "‐", "-", "‑", "-", "’", "'", "⁄", "/",
		"½", " 1/2", "⅓", " 1/3", "⅔", " 2/3", "¼", " 1/4", "¾", " 3/4")
)

// changingWords change what a number means, so that it cannot be taken out of its sentence.
var changingWords = strings.Fields(`not no never isn don doesn than under over above below least most between or up within
	before plus minus negative half third quarter twice double squared cubed sqrt root ln log exp e pi π k
	zero two three four five six seven eight nine ten dozen hundred hundreds thousand thousands million millions billion billions`)

// ReadNumber reads the one number in an answer, as people mean it: "0,5", "50%", "1/3", "1.2 x 10^3", "R0 = 3.6" or "about 12 days".
// Its error says, in words for the student, why the answer is not one clear number.
func ReadNumber(text string) (Number, error) {
	text = tidy(text)
	var found [][]int
	for _, match := range nameOrNumber.FindAllStringSubmatchIndex(text, -1) {
		if isNumber := match[2*nameOrNumber.SubexpIndex("sign")] >= 0; isNumber {
			found = append(found, match)
		}
	}
	switch {
	case len(found) == 0:
		return Number{}, ErrNoNumber
	case len(found) == 2 && isRange(text, found[0], found[1]):
		return Number{}, errRange
	case len(found) > 1:
		return Number{}, errSeveral
	}
	match := found[0]
	before, after := text[:match[0]], text[match[1]:]
	if err := checkSurroundings(before, after); err != nil {
		return Number{}, err
	}
	number, err := valueOf(func(name string) string {
		return string(nameOrNumber.ExpandString(nil, "${"+name+"}", text, match))
	})
	if words := wordsOf(after); err == nil && len(words) > 0 {
		number.Unit = words[0]
	}
	return number, err
}

// Reading tells a student in one sentence how an answer is read, or why it cannot be. It is empty for an empty answer.
// It needs no key, which a student's copy of the question lacks.
func (q Question) Reading(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	number, err := ReadNumber(text)
	switch {
	case err != nil:
		first, size := utf8.DecodeRuneInString(err.Error())
		return string(unicode.ToUpper(first)) + err.Error()[size:] + "."
	case number.IsPercent && asksForPercentage.MatchString(q.Text): // it is marked as one, whether the key is 80 or 80%
		return fmt.Sprintf("Read as %s%%.", FormatNumber(number.Value*100))
	case number.IsPercent:
		return fmt.Sprintf("Read as %s%%, which is %s.", FormatNumber(number.Value*100), FormatNumber(number.Value))
	}
	return "Read as " + FormatNumber(number.Value) + "."
}

// FormatNumber writes a number with at most ten digits, which hides the rounding of arithmetic.
func FormatNumber(value float64) string { return strconv.FormatFloat(value, 'g', 10, 64) }

// tidy leaves one spelling of each sign, in lower case, with single spaces.
func tidy(text string) string {
	text = strings.Map(func(r rune) rune {
		if '！' <= r && r <= '～' { // the wide forms of East Asian keyboards
			r += '!' - '！'
		}
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
	text = strings.Join(strings.Fields(plainSigns.Replace(text)), " ")
	return bracketedPower.ReplaceAllString(text, "^$1$2")
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

func isRange(text string, first, second []int) bool {
	between := text[first[1]:second[0]]
	return between != " " && rangeMark.MatchString(between) || strings.Contains(text, "between")
}

// checkSurroundings refuses a number whose meaning is changed by what stands around it.
func checkSurroundings(before, after string) error {
	if strings.ContainsAny(strings.NewReplacer("->", "", "=>", "").Replace(before+after), "<>≤≥≠±") {
		return errRange
	}
	if operatorBefore.MatchString(before) || operatorAfter.MatchString(after) {
		return errFormula
	}
	if per := perUnit.FindStringSubmatch(after); per != nil && secondsIn(per[1]) == 0 {
		return errFormula
	}
	if first, _ := utf8.DecodeRuneInString(after); unicode.IsLetter(first) { // 12d and 3rd are plain, but 2n is not
		if unit := wordsOf(after)[0]; len(unit) == 1 && secondsIn(unit) == 0 {
			return errFormula
		}
	}
	for _, word := range wordsOf(label.ReplaceAllString(before, "") + " " + after) {
		if slices.Contains(changingWords, word) {
			return fmt.Errorf("the word %q makes this unclear; give only the number", word)
		}
	}
	return nil
}

// valueOf works out a match of nameOrNumber from its parts.
func valueOf(part func(name string) string) (Number, error) {
	digits, exponent, divisor := part("digits"), part("exponent"), part("divisor")
	switch {
	case commaGroups.MatchString(digits):
		digits = strings.ReplaceAll(digits, ",", "")
	case pointGroups.MatchString(digits):
		digits = strings.ReplaceAll(digits, ".", "")
	case digits == "":
		digits, exponent = "1", "x"+part("power")
	}
	read := numeral.Decimal
	if exponent != "" && exponent[0] != 'e' {
		read = numeral.TimesTen
	}
	value, ok := read(digits + exponent)
	if !ok {
		return Number{}, errUnreadable
	}
	if divisor != "" {
		below, ok := numeral.Decimal(divisor)
		if _, mark, _, _ := numeral.CutGroup(divisor); !ok || mark == "," || below == 0 || math.IsInf(value/below, 0) {
			return Number{}, errUnreadable
		}
		value /= below
	}
	if part("sign") == "-" && value != 0 {
		value = -value
	}
	number := Number{Value: value, IsPercent: part("percent") != ""}
	if number.IsPercent {
		number.Value /= 100
	}
	if _, mark, _, found := numeral.CutGroup(digits); found && exponent == "" && !number.IsPercent {
		number.ifThousands = number.Value * 1000
		if mark == "," {
			return Number{}, groupingError{number}
		}
	}
	return number, nil
}

// secondsIn returns the length of a unit of time, or 0 for any other word.
func secondsIn(unit string) float64 {
	const day = 24 * 60 * 60
	switch strings.TrimSuffix(unit, "s") {
	case "sec", "second":
		return 1
	case "min", "minute":
		return 60
	case "h", "hr", "hour":
		return 60 * 60
	case "d", "day":
		return day
	case "week":
		return 7 * day
	case "month":
		return 365.25 * day / 12
	case "yr", "year":
		return 365.25 * day
	}
	if unit == "s" {
		return 1
	}
	return 0
}
