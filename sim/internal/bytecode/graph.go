// Package bytecode computes the formulas of a flask, with the same bits on every machine.
//
// All of a model's formulas go into one [Graph], in which each distinct part has a register and is there once.
// A part that uses only numbers and parameters is steady: it is worked out when a parameter changes, and no
// [Code] repeats it. A [Machine] holds the registers of one run.
package bytecode

import (
	"math"
	"slices"
)

// Register is the place of a value in [Machine.Values].
type Register int32

// A step puts the result of an operation in a register. It repeats its first operand in place of any that it lacks.
type step struct {
	op      op
	to      Register
	a, b, c Register
}

// motion says with what a register changes. A steady one has none.
type motion uint8

const (
	withVariables motion = 1 << iota
	withTime
)

// Graph is some formulas, and what they are made of. Once nothing more is added, it is safe for concurrent use.
type Graph struct {
	steps   []step // for each register
	motions []motion
	start   []float64 // the constants
	steady  Code
	time    Register

	constants map[uint64]Register
	known     map[step]Register
}

// NewGraph returns a graph whose first registers, from 0, are so many variables.
func NewGraph(variables int) *Graph {
	g := &Graph{constants: map[uint64]Register{}, known: map[step]Register{}}
	for range variables {
		g.Variable()
	}
	g.time = g.add(step{}, withTime)
	return g
}

func (g *Graph) add(s step, m motion) Register {
	s.to = Register(len(g.steps))
	g.steps = append(g.steps, s)
	g.motions = append(g.motions, m)
	g.start = append(g.start, 0)
	return s.to
}

// Variable adds an input that may change at any time.
func (g *Graph) Variable() Register { return g.add(step{}, withVariables) }

// Parameter adds an input whose change must be followed by [Machine.Settle].
func (g *Graph) Parameter() Register { return g.add(step{}, 0) }

// Constant returns the register of a number.
func (g *Graph) Constant(number float64) Register {
	r, found := g.constants[math.Float64bits(number)]
	if !found {
		r = g.add(step{}, 0)
		g.start[r] = number
		g.constants[math.Float64bits(number)] = r
	}
	return r
}

// apply returns the register of an operation on one, two or three others.
func (g *Graph) apply(op op, operands ...Register) Register {
	operands = append(slices.Clip(operands), operands[0], operands[0])
	s := step{op: op, a: operands[0], b: operands[1], c: operands[2]}
	r, found := g.known[s]
	if !found {
		r = g.add(s, g.motions[s.a]|g.motions[s.b]|g.motions[s.c])
		g.known[s] = r
		if g.motions[r] == 0 {
			g.steady = append(g.steady, g.steps[r])
		}
	}
	return r
}

// UsesTime reports whether a register can change while no input but the time does.
func (g *Graph) UsesTime(r Register) bool { return g.motions[r]&withTime != 0 }

// UsesVariables reports whether a register can change when a variable does.
func (g *Graph) UsesVariables(r Register) bool { return g.motions[r]&withVariables != 0 }

// parts lists the registers that are not steady and that some results need. Each comes after its operands.
func (g *Graph) parts(results []Register) (parts []Register) {
	isListed := map[Register]bool{}
	var visit func(Register)
	visit = func(r Register) {
		if g.motions[r] == 0 || isListed[r] {
			return
		}
		isListed[r] = true
		if s := g.steps[r]; s.op != input {
			visit(s.a)
			visit(s.b)
			visit(s.c)
		}
		parts = append(parts, r)
	}
	for _, r := range results {
		visit(r)
	}
	return parts
}

// Code is the steps that bring some registers up to date.
type Code []step

// Code returns that of some results.
func (g *Graph) Code(results ...Register) (code Code) {
	for _, r := range g.parts(results) {
		if g.steps[r].op != input {
			code = append(code, g.steps[r])
		}
	}
	return code
}

// Formula is one result, with its code.
type Formula struct {
	Result Register
	Code   Code
}

// Formula returns that of a result.
func (g *Graph) Formula(result Register) Formula { return Formula{result, g.Code(result)} }

// Variables lists those that some results use.
func (g *Graph) Variables(results ...Register) []Register {
	return slices.DeleteFunc(g.parts(results), func(r Register) bool { return g.steps[r].op != input || r == g.time })
}

// Switches lists the parts of some results that move only in jumps, which are the comparisons and the roundings.
func (g *Graph) Switches(results ...Register) []Register {
	return slices.DeleteFunc(g.parts(results), func(r Register) bool { return !g.steps[r].op.jumps() })
}

// Product is a steady factor times up to two variables.
type Product struct {
	Factor    Register
	Variables []Register
}

// AsProduct finds out whether a result is a [Product], however it is written. It may add the factor to the graph.
func (g *Graph) AsProduct(r Register) (p Product, ok bool) {
	s := g.steps[r]
	switch {
	case g.motions[r] == 0:
		return Product{Factor: r}, true
	case g.UsesTime(r):
		return p, false
	case s.op == input:
		return Product{g.Constant(1), []Register{r}}, true
	case s.op != multiply && (s.op != divide || g.motions[s.b] != 0):
		return p, false
	}
	left, ok := g.AsProduct(s.a)
	if !ok {
		return p, false
	}
	right, ok := g.AsProduct(s.b)
	if p.Variables = slices.Concat(left.Variables, right.Variables); !ok || len(p.Variables) > 2 {
		return Product{}, false
	}
	p.Factor = g.apply(s.op, left.Factor, right.Factor)
	return p, true
}
