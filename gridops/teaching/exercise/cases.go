package exercise

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Cases says what a learner's code is checked on, besides the examples. No case
// may touch a point that the statement leaves open.
type Cases struct {
	// Random, if set, returns a case that is about a grid of this size. It is given such a grid of small whole numbers, to use or not.
	Random func(r *rand.Rand, numbers Grid) Case
	// Fixed, if set, returns further cases.
	Fixed func() []Case
	// Allows, if set, says whether the statement settles a case that was made by simplifying another.
	Allows func(Case) bool
}

// ExampleCases returns the example, and then the further ones.
func (e *Exercise) ExampleCases() []Case {
	cases := []Case{e.Example}
	for _, example := range e.More {
		cases = append(cases, example.Case)
	}
	return cases
}

// AllCases returns the same cases every time, smallest first.
func (e *Exercise) AllCases() []Case {
	if e.taught != nil {
		return slices.Clone(e.taught.cases)
	}
	cases := e.ExampleCases()
	if e.Cases.Random != nil {
		cases = append(cases, e.Cases.draw()...)
	}
	if e.Cases.Fixed != nil {
		cases = append(cases, e.Cases.Fixed()...)
	}
	slices.SortStableFunc(cases, func(a, b Case) int { return cmp.Compare(e.Work(a), e.Work(b)) })
	return cases
}

// draw returns three cases of each shape up to 4×4, and a hundred of any shape up to 7×7.
func (c Cases) draw() (cases []Case) {
	r := rand.New(rand.NewPCG(110, 18))
	add := func(rows, columns int) {
		cases = append(cases, c.Random(r, randomNumbers(r, rows, columns, -3, 12)))
	}
	for rows := 1; rows <= 4; rows++ {
		for columns := 1; columns <= 4; columns++ {
			for range 3 {
				add(rows, columns)
			}
		}
	}
	for range 100 {
		add(between(r, 1, 7), between(r, 1, 7))
	}
	return cases
}

// Allows reports whether a case is a fair one to check.
func (e *Exercise) Allows(c Case) bool {
	_, err := e.Solve(c)
	return err == nil && (e.Cases.Allows == nil || e.Cases.Allows(c))
}
