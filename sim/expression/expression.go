// Package expression is the formulas of a flask, as trees. The same tree is read from text, written back,
// typeset, and compiled for exact runs and for the equations. docs/flask.md states the language.
package expression

// Expr is a formula, or a part of one. It never changes, so trees may share their parts.
type Expr struct {
	Op     Op
	Number float64 // of a Number
	Name   string  // of a Name, or of the function of a Call
	Args   []*Expr
}

// Op is what one node of an [Expr] does.
type Op uint8

// The operations. A condition is 1 or 0, and any number but 0 counts as true.
const (
	Number Op = iota
	Name      // of a species, a parameter or a derived quantity
	Time
	Pi
	Call // of one of the [Functions]
	Negate
	Not
	Add
	Subtract
	Multiply
	Divide
	Power
	Less
	AtMost
	Greater
	AtLeast
	Equal
	Unequal
	And
	Or
	If // the second argument if the first is true, or else the third
)

// Of returns an operation on some arguments.
func Of(op Op, args ...*Expr) *Expr { return &Expr{Op: op, Args: args} }

// Numeral returns the formula of one number.
func Numeral(number float64) *Expr { return &Expr{Op: Number, Number: number} }

// Named returns the formula of one name.
func Named(name string) *Expr { return &Expr{Op: Name, Name: name} }

// Apply returns the call of a function.
func Apply(function string, args ...*Expr) *Expr { return &Expr{Op: Call, Name: function, Args: args} }

// Parts yields the formula and every part of it, from left to right.
func (e *Expr) Parts(yield func(*Expr) bool) { e.walk(yield) }

func (e *Expr) walk(yield func(*Expr) bool) bool {
	if !yield(e) {
		return false
	}
	for _, arg := range e.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return true
}

// Names lists those that the formula uses, each once, from left to right.
func (e *Expr) Names() (names []string) {
	isListed := map[string]bool{}
	for part := range e.Parts {
		if part.Op == Name && !isListed[part.Name] {
			isListed[part.Name] = true
			names = append(names, part.Name)
		}
	}
	return names
}

// Calls reports whether the formula is a call of this function.
func (e *Expr) Calls(function string) bool { return e.Op == Call && e.Name == function }

// IsMark reports whether the formula is a call of [Constant] or [Net], which have the value of their argument.
func (e *Expr) IsMark() bool { return e.Calls(Constant) || e.Calls(Net) }

// LooksBack reports whether the formula is a call of [Peak], [PeakTime], [Gained] or [Lost]. Its one argument is then a [Name].
func (e *Expr) LooksBack() bool {
	return e.Calls(Peak) || e.Calls(PeakTime) || e.Calls(Gained) || e.Calls(Lost)
}

// The functions that are more than arithmetic.
const (
	Constant = "constant" // marks a rate that is meant to name no reactant
	Net      = "net"      // marks a rate that is a difference, or a smooth change, and so counts no events
	Peak     = "peak"
	PeakTime = "peak_time"
	Gained   = "gained"
	Lost     = "lost"
)

// Function is a name that a [Call] can have.
type Function struct {
	Name string
	Args int // how many it takes, or Several
}

// Several is one argument or more.
const Several = -1

// Functions lists them all.
var Functions = []Function{
	{"min", Several}, {"max", Several}, {"abs", 1}, {"sqrt", 1}, {"exp", 1}, {"log", 1}, {"log10", 1},
	{"floor", 1}, {"ceil", 1}, {"round", 1}, {"mod", 2}, {"rem", 2}, {"quotient", 2}, {"factorial", 1}, {"xor", Several},
	{"sin", 1}, {"cos", 1}, {"tan", 1}, {"sec", 1}, {"csc", 1}, {"cot", 1},
	{"asin", 1}, {"acos", 1}, {"atan", 1}, {"asec", 1}, {"acsc", 1}, {"acot", 1},
	{"sinh", 1}, {"cosh", 1}, {"tanh", 1}, {"sech", 1}, {"csch", 1}, {"coth", 1},
	{"asinh", 1}, {"acosh", 1}, {"atanh", 1}, {"asech", 1}, {"acsch", 1}, {"acoth", 1},
	{Constant, 1}, {Net, 1}, {Peak, 1}, {PeakTime, 1}, {Gained, 1}, {Lost, 1},
}

// Scope reports whether a model has a name of its own, which then takes the place of a word such as time or pi.
// With empty brackets, as in time(), the word keeps its usual meaning. A nil Scope has no names.
type Scope func(name string) bool

func (s Scope) has(name string) bool { return s != nil && s(name) }
