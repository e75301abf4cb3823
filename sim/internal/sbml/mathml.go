package sbml

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"petrilab/gridops/util/lists"
	"petrilab/sim/expression"
	"petrilab/sim/internal/spelling"
)

// avogadro has the value that SBML Level 3 gives it.
const avogadro = 6.02214179e23

// Functions that call each other can make a short file stand for a vast formula. These limit what it stands for.
const (
	maxSteps = 3_000_000
	maxDepth = 2000
)

var (
	zero = expression.Numeral(0)
	one  = expression.Numeral(1)
)

var constants = map[string]*expression.Expr{
	"true":         one,
	"false":        zero,
	"pi":           expression.Of(expression.Pi),
	"exponentiale": expression.Apply("exp", one),
	"infinity":     expression.Numeral(math.Inf(1)),
	"notanumber":   expression.Numeral(math.NaN()),
}

// operators has the name in MathML of each operation that has one.
var operators = map[expression.Op]string{
	expression.Add:      "plus",
	expression.Subtract: "minus",
	expression.Negate:   "minus",
	expression.Multiply: "times",
	expression.Divide:   "divide",
	expression.Power:    "power",
	expression.Less:     "lt",
	expression.AtMost:   "leq",
	expression.Greater:  "gt",
	expression.AtLeast:  "geq",
	expression.Equal:    "eq",
	expression.Unequal:  "neq",
	expression.And:      "and",
	expression.Or:       "or",
	expression.Not:      "not",
}

var relations = []expression.Op{
	expression.Less, expression.AtMost, expression.Greater, expression.AtLeast, expression.Equal, expression.Unequal,
}

// functions has our name for each function of MathML that is simply one of ours.
var functions = func() map[string]string {
	all := map[string]string{"ln": "log", "ceiling": "ceil"}
	for _, name := range []string{"abs", "exp", "floor", "factorial", "min", "max", "rem", "quotient", "xor"} {
		all[name] = name
	}
	for _, name := range []string{"sin", "cos", "tan", "sec", "csc", "cot", "sinh", "cosh", "tanh", "sech", "csch", "coth"} {
		all[name] = name
		all["arc"+name] = "a" + name
	}
	return all
}()

// bindings are the arguments of a function, or the parameters of a reaction. They hide the model's own ids.
type bindings map[string]*expression.Expr

// A mathReader turns MathML into formulas, with the body of a function in place of each call.
type mathReader struct {
	*document
	meaningOf    func(id string, at *element) *expression.Expr
	steps, depth int
}

// formula reads that of a rule, a kinetic law or the like.
func (m *mathReader) formula(owner *element, bound bindings) *expression.Expr {
	if mathOf(owner) == nil {
		m.fail(owner, "%v has no formula", owner)
		return zero
	}
	return m.read(mathOf(owner), bound)
}

// spend counts a step of work, and reports whether to go on.
func (m *mathReader) spend(at *element) bool {
	if m.steps++; m.steps > maxSteps {
		m.fail(at, "written out in full, the formulas of this model are too large")
	}
	return m.err == nil
}

func (m *mathReader) read(e *element, bound bindings) *expression.Expr {
	m.depth++
	defer func() { m.depth-- }()
	if m.depth > maxDepth {
		m.fail(e, "a formula depends on itself, or is nested too deeply")
	}
	if !m.spend(e) {
		return zero
	}
	switch kind := e.name.Local; {
	case constants[kind] != nil:
		return constants[kind]
	case kind == "cn":
		return m.numeral(e)
	case kind == "ci" && bound[nameIn(e)] != nil:
		return bound[nameIn(e)]
	case kind == "ci":
		return m.meaningOf(nameIn(e), e)
	case kind == "csymbol" && symbolOf(e) == "time":
		return expression.Of(expression.Time)
	case kind == "csymbol" && symbolOf(e) == "avogadro":
		return expression.Numeral(avogadro)
	case kind == "piecewise":
		return m.piecewise(e, bound)
	case kind == "semantics" && e.children != nil:
		return m.read(e.children[0], bound)
	case kind == "apply" && e.children != nil:
		return m.apply(e, bound)
	}
	return m.refuseMath(e)
}

func nameIn(ci *element) string { return strings.TrimSpace(ci.content()) }

func symbolOf(csymbol *element) string { return path.Base(csymbol.get("definitionURL")) }

func (m *mathReader) refuseMath(e *element) *expression.Expr {
	if e.is("csymbol") {
		m.refuse(e, "the function %s in a formula", spelling.Quote(symbolOf(e)))
	} else {
		m.refuse(e, "<%.40s> in a formula", e.name.Local)
	}
	return zero
}

func (m *mathReader) numeral(cn *element) *expression.Expr {
	switch kind, words := cn.get("type"), strings.Fields(cn.content()); {
	case cmp.Or(cn.get("base"), "10") != "10":
		m.refuse(cn, "a number whose base is not 10")
	case kind == "e-notation" && len(words) == 2:
		digits, exponent, _ := strings.Cut(strings.ToLower(words[0]), "e") // some programs write an exponent in both parts
		power := m.number(cn, cmp.Or(exponent, "0")) + m.number(cn, words[1])
		return expression.Numeral(m.number(cn, digits+"e"+expression.FormatNumber(power)))
	case kind == "rational" && len(words) == 2:
		return over(expression.Numeral(m.number(cn, words[0])), expression.Numeral(m.number(cn, words[1])))
	default:
		return expression.Numeral(m.number(cn, strings.Join(words, " ")))
	}
	return zero
}

func (m *mathReader) piecewise(e *element, bound bindings) *expression.Expr {
	result := constants["notanumber"]
	for i, piece := range slices.Backward(e.children) {
		switch parts := piece.children; {
		case piece.is("otherwise") && len(parts) == 1 && i == len(e.children)-1:
			result = m.read(parts[0], bound)
		case piece.is("piece") && len(parts) == 2:
			result = expression.Of(expression.If, m.read(parts[1], bound), m.read(parts[0], bound), result)
		default:
			m.fail(piece, "<piecewise> takes pieces, each with a value and a condition, and then perhaps <otherwise>")
		}
	}
	return result
}

func (m *mathReader) apply(e *element, bound bindings) *expression.Expr {
	var (
		head      = e.children[0]
		args      []*expression.Expr
		qualifier *expression.Expr
	)
	for _, child := range e.children[1:] {
		if (head.is("root") && child.is("degree") || head.is("log") && child.is("logbase")) && len(child.children) == 1 {
			qualifier = m.read(child.children[0], bound)
		} else {
			args = append(args, m.read(child, bound))
		}
	}
	if head.is("ci") {
		return m.call(head, args)
	}
	if result := operate(head.name.Local, args, qualifier); result != nil {
		return result
	}
	if head.is("csymbol") {
		return m.refuseMath(head)
	}
	m.refuse(head, "<%.40s> of %s in a formula", head.name.Local, countArguments(len(args)))
	return zero
}

func countArguments(n int) string {
	if n == 1 {
		return "1 argument"
	}
	return spelling.Grouped(n) + " arguments"
}

// operate returns nil if there is no such operator for so many arguments.
func operate(operator string, args []*expression.Expr, qualifier *expression.Expr) *expression.Expr {
	switch n := len(args); {
	case operator == "plus":
		return chain(expression.Add, args, zero)
	case operator == "times":
		return chain(expression.Multiply, args, one)
	case operator == "and":
		return chain(expression.And, args, one)
	case operator == "or":
		return chain(expression.Or, args, zero)
	case operator == "xor" && n == 0:
		return zero
	case operator == "minus" && n == 1:
		return expression.Of(expression.Negate, args...)
	case operator == "minus" && n == 2:
		return expression.Of(expression.Subtract, args...)
	case operator == "divide" && n == 2:
		return over(args[0], args[1])
	case operator == "power" && n == 2:
		return expression.Of(expression.Power, args...)
	case operator == "not" && n == 1:
		return expression.Of(expression.Not, args...)
	case operator == "implies" && n == 2:
		return expression.Of(expression.Or, expression.Of(expression.Not, args[0]), args[1])
	case operator == "root" && n == 1 && (qualifier == nil || isNumber(qualifier, 2)):
		return expression.Apply("sqrt", args...)
	case operator == "root" && n == 1:
		return expression.Of(expression.Power, args[0], over(one, qualifier))
	case operator == "log" && n == 1 && (qualifier == nil || isNumber(qualifier, 10)):
		return expression.Apply("log10", args...)
	case operator == "log" && n == 1:
		return over(expression.Apply("log", args...), expression.Apply("log", qualifier))
	}
	for _, relation := range relations {
		if operators[relation] == operator && (len(args) == 2 || len(args) > 2 && relation != expression.Unequal) {
			return compare(relation, args)
		}
	}
	for _, f := range expression.Functions {
		if f.Name == functions[operator] && (f.Args == len(args) || f.Args == expression.Several && args != nil) {
			return expression.Apply(f.Name, args...)
		}
	}
	return nil
}

// chain joins any number of arguments from left to right.
func chain(op expression.Op, args []*expression.Expr, ofNone *expression.Expr) *expression.Expr {
	if args == nil {
		return ofNone
	}
	result := args[0]
	for _, arg := range args[1:] {
		result = expression.Of(op, result, arg)
	}
	return result
}

// compare reads a < b < c as a < b and b < c.
func compare(relation expression.Op, args []*expression.Expr) *expression.Expr {
	var pairs []*expression.Expr
	for i := 1; i < len(args); i++ {
		pairs = append(pairs, expression.Of(relation, args[i-1], args[i]))
	}
	return chain(expression.And, pairs, one)
}

func (m *mathReader) call(ci *element, args []*expression.Expr) *expression.Expr {
	function := m.byID[nameIn(ci)]
	if !function.is("functionDefinition") {
		m.fail(ci, "a formula calls the function %s, which the model does not have", spelling.Quote(nameIn(ci)))
		return zero
	}
	lambda := mathOf(function)
	if lambda.is("semantics") {
		lambda = lambda.child("lambda")
	}
	variables := lists.Map(lambda.all("bvar"), func(bvar *element) *element { return bvar.child("ci") })
	switch {
	case function.child("annotation").child("distribution") != nil: // its body is only a stand-in
		m.refuse(function, "random numbers, which %v draws", function)
	case !lambda.is("lambda") || len(lambda.children) != len(variables)+1 || slices.Contains(variables, nil):
		m.fail(function, "%v has no formula", function)
	case len(variables) != len(args):
		m.fail(ci, "%v takes %s, not %d", function, countArguments(len(variables)), len(args))
	default:
		bound := bindings{}
		for i, variable := range variables {
			bound[nameIn(variable)] = args[i]
		}
		return m.read(lambda.children[len(variables)], bound)
	}
	return zero
}

func isNumber(e *expression.Expr, number float64) bool {
	return e.Op == expression.Number && e.Number == number
}

func over(a, b *expression.Expr) *expression.Expr { return expression.Of(expression.Divide, a, b) }

// times leaves out a factor of 1.
func times(a, b *expression.Expr) *expression.Expr {
	switch {
	case isNumber(a, 1):
		return b
	case isNumber(b, 1):
		return a
	}
	return expression.Of(expression.Multiply, a, b)
}
