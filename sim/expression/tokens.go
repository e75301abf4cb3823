package expression

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"petrilab/sim/internal/spelling"
)

// A token is a number, a word or a sign. The zero token is the end of the text.
type token struct {
	text   string
	isWord bool
	number *Expr // or nil
}

// typography writes the signs that word processors and other languages have as ours.
var typography = strings.NewReplacer(
	"–", "-", "−", "-", "×", "*", "·", "*", "⋅", "*", "÷", "/", "≤", "<=", "≥", ">=", "≠", "!=", "²", "^2", "³", "^3", "**", "^",
)

var longSigns = []string{"<=", ">=", "==", "!=", "&&", "||"}

// IsName reports whether text is one word of letters, digits and _ that starts with no digit.
func IsName(text string) bool { return text != "" && wordLength(text) == len(text) }

func wordLength(text string) int {
	for i, r := range text {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r)) {
			return i
		}
	}
	return len(text)
}

const digits = "0123456789"

// numberLength leaves out an e that no digits follow.
func numberLength(text string) int {
	rest := strings.TrimLeft(text, digits+".")
	if rest != text && rest != "" && (rest[0] == 'e' || rest[0] == 'E') {
		exponent := strings.TrimLeft(rest[1:], "+-")
		if after := strings.TrimLeft(exponent, digits); after != exponent {
			rest = after
		}
	}
	return len(text) - len(rest)
}

func split(text string) (tokens []token, err error) {
	text = strings.TrimSpace(typography.Replace(text))
	for text != "" {
		next, err := firstToken(text)
		if err != nil {
			return nil, err
		}
		tokens = append(tokens, next)
		text = strings.TrimSpace(text[len(next.text):])
	}
	if tokens == nil {
		return nil, errors.New("the formula is empty")
	}
	return tokens, nil
}

func firstToken(text string) (token, error) {
	if n := wordLength(text); n > 0 {
		return token{text: text[:n], isWord: true}, nil
	}
	if n := numberLength(text); n > 0 {
		number, err := strconv.ParseFloat(text[:n], 64)
		if err != nil {
			return token{}, fmt.Errorf("%s is too large, or is not written as a number", spelling.Quote(text[:n]))
		}
		return token{text: text[:n], number: Numeral(number)}, nil
	}
	for _, sign := range longSigns {
		if strings.HasPrefix(text, sign) {
			return token{text: sign}, nil
		}
	}
	_, size := utf8.DecodeRuneInString(text)
	return token{text: text[:size]}, nil
}
