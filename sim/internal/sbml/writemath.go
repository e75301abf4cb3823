package sbml

import (
	"encoding/xml"
	"math"
	"slices"
	"strconv"
	"strings"

	"petrilab/gridops/util/lists"
	"petrilab/sim/expression"
)

const (
	mathNamespace = "http://www.w3.org/1998/Math/MathML"
	timeSymbol    = "http://www.sbml.org/sbml/symbols/time"
)

// A node is an element that is to be written.
type node struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Verbatim   string     `xml:",cdata"`
	Raw        string     `xml:",innerxml"`
	Children   []*node
}

// tag leaves out any child that is nil.
func tag(name string, children ...*node) *node {
	return &node{XMLName: xml.Name{Local: name}, Children: children}
}

func textTag(name, text string) *node { return &node{XMLName: xml.Name{Local: name}, Text: text} }

// with adds an attribute, unless its value is empty.
func (n *node) with(attribute, value string) *node {
	if value != "" {
		n.Attributes = append(n.Attributes, xml.Attr{Name: xml.Name{Local: attribute}, Value: value})
	}
	return n
}

// fits takes its elements from the room that is left. Nodes are shared, so a few may stand for very many.
func (n *node) fits(room *int, nesting int) bool {
	if n == nil {
		return true
	}
	*room--
	return *room >= 0 && nesting > 0 && !slices.ContainsFunc(n.Children, func(child *node) bool { return !child.fits(room, nesting-1) })
}

// listOf returns nil in place of an empty list.
func listOf(name string, items []*node) *node {
	if items == nil {
		return nil
	}
	return tag(name, items...)
}

func applied(operator string, args ...*node) *node {
	return tag("apply", append([]*node{tag(operator)}, args...)...)
}

// A mathWriter turns formulas into MathML. There, unlike in a flask, conditions and numbers are different kinds of thing.
type mathWriter struct{ idOf func(name string) string }

func inMath(formula *node) *node { return tag("math", formula).with("xmlns", mathNamespace) }

func isCondition(e *expression.Expr) bool {
	return e.Op == expression.Not || e.Op >= expression.Less && e.Op <= expression.Or || e.Calls("xor")
}

func (m mathWriter) condition(e *expression.Expr) *node {
	switch {
	case !isCondition(e):
		return applied("neq", m.number(e), numeral(0))
	case e.Op == expression.Call:
		return applied("xor", lists.Map(e.Args, m.condition)...)
	case e.Op == expression.Not || e.Op == expression.And || e.Op == expression.Or:
		return applied(operators[e.Op], lists.Map(e.Args, m.condition)...)
	}
	return applied(operators[e.Op], lists.Map(e.Args, m.number)...)
}

func (m mathWriter) number(e *expression.Expr) *node {
	switch {
	case isCondition(e):
		return choice(m.condition(e), numeral(1), numeral(0))
	case e.Op == expression.Number:
		return numeral(e.Number)
	case e.Op == expression.Name:
		return textTag("ci", m.idOf(e.Name))
	case e.Op == expression.Time:
		return textTag("csymbol", "time").with("encoding", "text").with("definitionURL", timeSymbol)
	case e.Op == expression.Pi:
		return tag("pi")
	case e.Op == expression.If:
		return choice(m.condition(e.Args[0]), m.number(e.Args[1]), m.number(e.Args[2]))
	case e.Op == expression.Call:
		return m.call(e.Name, lists.Map(e.Args, m.number))
	case e.Op == expression.Add || e.Op == expression.Multiply:
		return applied(operators[e.Op], lists.Map(links(e, e.Op), m.number)...)
	}
	return applied(operators[e.Op], lists.Map(e.Args, m.number)...)
}

// links is the inverse of [chain]. It keeps a long sum from being nested deeply.
func links(e *expression.Expr, op expression.Op) []*expression.Expr {
	if e.Op != op {
		return []*expression.Expr{e}
	}
	return append(links(e.Args[0], op), e.Args[1])
}

func (m mathWriter) call(function string, args []*node) *node {
	switch a := args[0]; function {
	case expression.Constant, expression.Net:
		return a
	case "sqrt":
		return applied("root", a)
	case "log10":
		return applied("log", a)
	case "round": // a half goes away from zero
		return choice(applied("lt", a, numeral(0)),
			applied("ceiling", applied("minus", a, numeral(0.5))), applied("floor", applied("plus", a, numeral(0.5))))
	case "mod":
		return applied("minus", a, applied("times", args[1], applied("floor", applied("divide", args...))))
	}
	for operator, ours := range functions {
		if ours == function {
			return applied(operator, args...)
		}
	}
	return applied(function, args...)
}

func choice(condition, ifTrue, ifFalse *node) *node {
	return tag("piecewise", tag("piece", ifTrue, condition), tag("otherwise", ifFalse))
}

func numeral(number float64) *node {
	switch digits, exponent, hasExponent := strings.Cut(expression.FormatNumber(number), "e"); {
	case math.IsNaN(number):
		return tag("notanumber")
	case math.IsInf(number, 1):
		return tag("infinity")
	case math.IsInf(number, -1):
		return applied("minus", tag("infinity"))
	case hasExponent:
		return (&node{XMLName: xml.Name{Local: "cn"}, Raw: digits + "<sep/>" + exponent}).with("type", "e-notation")
	default:
		return textTag("cn", digits)
	}
}

// double writes a number as an attribute has it.
func double(number float64) string {
	return strings.NewReplacer("+Inf", "INF", "-Inf", "-INF").Replace(strconv.FormatFloat(number, 'g', -1, 64))
}
