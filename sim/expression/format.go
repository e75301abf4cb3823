package expression

import (
	"math"
	"strconv"
	"strings"
)

// A precedence says how tightly an operation holds its arguments.
type precedence int

const (
	ofChoice precedence = iota
	ofOr
	ofAnd
	ofNot
	ofComparison
	ofSum
	ofProduct
	ofSign
	ofPower
	ofAtom
)

// infixes has the operations that stand between two arguments.
var infixes = map[Op]struct {
	sign       string
	precedence precedence
}{
	Or:       {"or", ofOr},
	And:      {"and", ofAnd},
	Less:     {"<", ofComparison},
	AtMost:   {"<=", ofComparison},
	Greater:  {">", ofComparison},
	AtLeast:  {">=", ofComparison},
	Equal:    {"==", ofComparison},
	Unequal:  {"!=", ofComparison},
	Add:      {"+", ofSum},
	Subtract: {"-", ofSum},
	Multiply: {"*", ofProduct},
	Divide:   {"/", ofProduct},
	Power:    {"^", ofPower},
}

func (e *Expr) isNegative() bool { return e.Op == Negate || e.Op == Number && e.Number < 0 }

func (e *Expr) precedence() precedence {
	switch infix, isInfix := infixes[e.Op]; {
	case isInfix:
		return infix.precedence
	case e.isNegative():
		return ofProduct // -(a * b) needs no brackets, as (-a) * b has the same value
	case e.Op == Not:
		return ofNot
	case e.Op == If:
		return ofChoice
	}
	return ofAtom
}

// NeedsBrackets reports whether an argument, from 0, must have brackets when the formula is written on one line.
func (e *Expr) NeedsBrackets(index int) bool {
	arg := e.Args[index]
	outer, inner := e.precedence(), arg.precedence()
	switch {
	case e.Op == Call:
		return false
	case e.Op == Not || e.Op == Power:
		return inner < ofAtom
	case e.Op == If:
		return inner == ofChoice && index < 2
	case e.Op == Negate:
		return inner < outer || arg.isNegative()
	case index == 0 && outer != ofComparison:
		return inner < outer
	}
	return inner <= outer || outer == ofSum && arg.isNegative()
}

// String is [Expr.Format] for a model that has no name such as time or pi.
func (e *Expr) String() string { return e.Format(nil) }

// Format returns text that [Parse] reads, in the same scope, as a formula with the same value.
func (e *Expr) Format(scope Scope) string {
	w := writer{scope: scope}
	w.write(e)
	return w.text.String()
}

type writer struct {
	scope Scope
	text  strings.Builder
}

func (w *writer) write(e *Expr) {
	switch e.Op {
	case Number:
		w.number(e.Number)
	case Name:
		w.text.WriteString(e.Name)
	case Time:
		w.word("time")
	case Pi:
		w.word("pi")
	case Call:
		w.text.WriteString(e.Name + "(")
		w.arguments(e, ", ")
		w.text.WriteString(")")
	case Negate:
		w.argument("-", e, 0)
	case Not:
		if w.scope.has("not") {
			w.argument("!", e, 0)
		} else {
			w.argument("not ", e, 0)
		}
	case If:
		w.argument("", e, 0)
		w.argument(" ? ", e, 1)
		w.argument(" : ", e, 2)
	case Power:
		w.arguments(e, "^")
	default:
		w.arguments(e, " "+infixes[e.Op].sign+" ")
	}
}

func (w *writer) arguments(e *Expr, between string) {
	w.argument("", e, 0)
	for i := 1; i < len(e.Args); i++ {
		w.argument(between, e, i)
	}
}

func (w *writer) argument(before string, e *Expr, index int) {
	w.text.WriteString(before)
	if !e.NeedsBrackets(index) {
		w.write(e.Args[index])
		return
	}
	w.text.WriteString("(")
	w.write(e.Args[index])
	w.text.WriteString(")")
}

func (w *writer) word(word string) {
	w.text.WriteString(word)
	if w.scope.has(word) {
		w.text.WriteString("()")
	}
}

func (w *writer) number(number float64) {
	if number < 0 {
		w.text.WriteString("-")
	}
	switch {
	case math.IsNaN(number):
		w.word("nan")
	case math.IsInf(number, 0):
		w.word("inf")
	default:
		w.text.WriteString(FormatNumber(math.Abs(number)))
	}
}

// FormatNumber writes every digit of a number, with an exponent only if it is very large or very small.
func FormatNumber(number float64) string {
	if size := math.Abs(number); size >= 1e15 || size > 0 && size < 1e-6 {
		return strings.NewReplacer("e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(number, 'e', -1, 64))
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}
