package gridops

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
)

// Value is a Python value: None, a bool, an int, a float or a str. The zero Value is None.
type Value struct {
	kind kind
	bits int64  // of a bool, int or float
	text string // of a str, or the digits of a huge int
}

type kind uint8

const (
	noneKind kind = iota
	textKind
	boolKind
	intKind
	hugeKind // an int beyond 64 bits: it can be shown and compared, but not added to
	floatKind
)

// Int returns an int.
func Int(n int64) Value { return Value{kind: intKind, bits: n} }

// Float returns a float.
func Float(x float64) Value { return Value{kind: floatKind, bits: int64(math.Float64bits(x))} }

// Text returns a str.
func Text(s string) Value { return Value{kind: textKind, text: s} }

// Bool returns True or False.
func Bool(b bool) Value {
	if b {
		return Value{kind: boolKind, bits: 1}
	}
	return Value{kind: boolKind}
}

// Any returns the value as nil, a bool, an int64, a *big.Int, a float64 or a string.
func (v Value) Any() any {
	switch v.kind {
	case textKind:
		return v.text
	case boolKind:
		return v.bits != 0
	case intKind:
		return v.bits
	case hugeKind:
		n, _ := new(big.Int).SetString(v.text, 10)
		return n
	case floatKind:
		return v.float()
	}
	return nil
}

// IsNumber reports whether the value is an int or a float.
func (v Value) IsNumber() bool { return v.kind >= intKind }

func (v Value) float() float64 {
	if v.kind == floatKind {
		return math.Float64frombits(uint64(v.bits))
	}
	return float64(v.bits)
}

// Equal is Python's ==, under which 1 equals 1.0 and True, but not '1'.
func (v Value) Equal(other Value) bool {
	switch {
	case v.kind < boolKind || other.kind < boolKind || v.kind == other.kind && v.kind != floatKind:
		return v == other
	case v.kind == floatKind && other.kind == floatKind:
		return v.float() == other.float()
	}
	a, b := v.exact(), other.exact()
	return a != nil && b != nil && a.Cmp(b) == 0
}

// exact returns nil for an infinity or NaN.
func (v Value) exact() *big.Rat {
	switch v.kind {
	case floatKind:
		return new(big.Rat).SetFloat64(v.float())
	case hugeKind:
		return new(big.Rat).SetInt(v.Any().(*big.Int))
	}
	return big.NewRat(v.bits, 1)
}

func (v Value) plus(other Value) (Value, error) {
	for _, operand := range []Value{v, other} {
		switch operand.kind {
		case noneKind, textKind:
			return Value{}, fmt.Errorf("%.40s is not a number", operand.Literal())
		case hugeKind:
			return Value{}, fmt.Errorf("%.40s is too large to add: whole numbers go up to about 9.2e18", operand.text)
		}
	}
	if v.kind == floatKind || other.kind == floatKind {
		sum, err := addFloats(v.float(), other.float())
		return Float(sum), err
	}
	sum, err := addWhole(v.bits, other.bits)
	return Int(sum), err
}

func addWhole[T int | int64](a, b T) (T, error) {
	if sum := a + b; sum > a == (b > 0) {
		return sum, nil
	}
	return 0, fmt.Errorf("%d + %d overflows", a, b)
}

func addFloats(a, b float64) (float64, error) {
	if math.IsInf(a+b, 0) {
		return 0, fmt.Errorf("%g + %g overflows", a, b)
	}
	return a + b, nil
}

// String is Python's str.
func (v Value) String() string {
	if v.kind == textKind {
		return v.text
	}
	return v.Literal()
}

// Literal is Python's repr.
func (v Value) Literal() string {
	switch v.kind {
	case textKind:
		return quoted(v.text)
	case boolKind:
		return [...]string{"False", "True"}[v.bits]
	case intKind:
		return strconv.FormatInt(v.bits, 10)
	case hugeKind:
		return v.text
	case floatKind:
		x := v.float()
		if size := math.Abs(x); size != 0 && (size < 1e-4 || size >= 1e16) {
			return strconv.FormatFloat(x, 'e', -1, 64)
		}
		if x == math.Trunc(x) {
			return strconv.FormatFloat(x, 'f', 1, 64)
		}
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	return "None"
}

func quoted(text string) string {
	quote := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	out := []byte{byte(quote)}
	for _, r := range text {
		switch short := strings.IndexRune("\n\r\t", r); {
		case r == quote || r == '\\':
			out = append(out, '\\', byte(r))
		case short >= 0:
			out = append(out, '\\', "nrt"[short])
		case unicode.IsPrint(r):
			out = append(out, string(r)...)
		case r < 0x100:
			out = fmt.Appendf(out, `\x%02x`, r)
		case r < 0x10000:
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = fmt.Appendf(out, `\U%08x`, r)
		}
	}
	return string(append(out, byte(quote)))
}

// ListLiteral writes a list as Python does.
func ListLiteral(items []Value) string { return bracketed(items, Value.Literal) }

// Literal writes a grid as Python does.
func Literal(g Grid[Value]) string { return bracketed(g, ListLiteral) }

func bracketed[T any](items []T, literal func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = literal(item)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
