// Package similar finds pairs of students whose Python code is unusually alike, whatever was renamed,
// commented, laid out or ordered differently. It runs no code, and says nothing of why two files are alike.
//
// As in MOSS and Dolos, code is compared by its runs of tokens. A run that the starter has, or that many students
// wrote, counts for nothing. A pair is similar if it shares many of the other runs, and these cover most of what is left.
// Exercises that are too short to tell by themselves count together, if the pair has nearly the same code for each.
package similar

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Work is what one student handed in for an exercise.
type Work struct {
	Source   string // the whole file, or "" if there is none
	Function string // the exercise's function or class
}

// Exercise is what a class handed in for one exercise. A student has the same place in each.
type Exercise struct {
	Works   []Work
	Starter string // the file that the students were given, if any
}

// Pair is two works that are unusually alike.
type Pair struct {
	Exercise       int     // its place
	A, B           int     // places in the works, with A < B
	Share          float64 // of their unusual code that matches, from 0 to 1
	LinesA, LinesB []int   // that match, in order and counted from 1
}

// These limits were chosen on real solutions, as docs/validation.md tells.

// leastOfEach is the part of their unusual runs that two works must share, to count together with other exercises.
const leastOfEach = 0.8

// leastShare is high for a short match, since two students may both remember most of a textbook's algorithm.
func leastShare(runs int) float64 { return max(0.5, 1-float64(runs)/400) }

// mostHolders is how many students can have a run that is still unusual. It lets a ring of five be found in any class.
func mostHolders(students int) int { return max(5, students/50) }

// leastRuns is how many unusual runs a pair must share. A small class shows less of what is ordinary, so it needs more.
func leastRuns(students int) int { return 20 + 900/(students+18) }

// leastRunsAlone is for one exercise of several. Each is another chance of a false match, so it must show more by itself.
func leastRunsAlone(students, exercises int) int {
	return int(float64(leastRuns(students)) * math.Cbrt(float64(exercises)))
}

// Find compares the works for each exercise, with the helpers that they use, and returns the most similar pair first.
// The only error is that of ctx.
func Find(ctx context.Context, exercises ...Exercise) (pairs []Pair, err error) {
	classes, students := make([]*class, len(exercises)), 0
	for i, e := range exercises {
		if classes[i], err = readClass(ctx, e.Works, e.Starter); err != nil {
			return nil, err
		}
		classes[i].exercise, students = i, len(e.Works)
	}
	for a := range students {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pairs = append(pairs, pairsWithLater(classes, a)...)
	}
	slices.SortFunc(pairs, func(p, q Pair) int {
		return cmp.Or(cmp.Compare(q.Share, p.Share), cmp.Compare(p.A, q.A), cmp.Compare(p.B, q.B), cmp.Compare(p.Exercise, q.Exercise))
	})
	return slices.CompactFunc(pairs, func(p, q Pair) bool { return p.A == q.A && p.B == q.B && p.Exercise == q.Exercise }), nil
}

// pairsWithLater has a pair twice if its exercise tells both by itself and with others.
func pairsWithLater(classes []*class, a int) (pairs []Pair) {
	nearlySame := map[int][]*class{} // by the other student
	for _, c := range classes {
		for b, runs := range c.sharedWithLater(a) {
			if float64(runs) >= leastOfEach*float64(max(len(c.unusual[a]), len(c.unusual[b]))) {
				nearlySame[b] = append(nearlySame[b], c)
			}
			if runs < leastRunsAlone(c.students, len(classes)) {
				continue
			}
			if pair := c.compare(a, b); pair.Share >= leastShare(runs) {
				pairs = append(pairs, pair)
			}
		}
	}
	for b, alike := range nearlySame {
		if len(alike) > 1 && tellTogether(alike, a, b) {
			for _, c := range alike {
				pairs = append(pairs, c.compare(a, b))
			}
		}
	}
	return pairs
}

// tellTogether reports whether two students share enough runs in several exercises. A helper that those all use counts once.
func tellTogether(classes []*class, a, b int) bool {
	shared, students := map[fingerprint]bool{}, 0
	for _, c := range classes {
		students = max(students, c.students)
		for _, f := range c.unusual[a] {
			if slices.Contains(c.holders[f], b) {
				shared[f] = true
			}
		}
	}
	return len(shared) >= leastRuns(students)
}

// A class has only the unusual runs of one exercise.
type class struct {
	exercise  int                   // its place
	documents []document            // for each work
	unusual   [][]fingerprint       // of each document
	holders   map[fingerprint][]int // the works that have each run, in order
	students  int                   // who wrote anything
}

func readClass(ctx context.Context, works []Work, starter string) (*class, error) {
	c := &class{documents: make([]document, len(works)), holders: map[fingerprint][]int{}}
	given := fingerprintsOfStarter(starter)
	for i, work := range works {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c.documents[i] = read(work.Source).documentFor(work.Function).keeping(func(f fingerprint) bool { return !given[f] })
		for _, f := range c.documents[i].fingerprints() {
			c.holders[f] = append(c.holders[f], i)
		}
		if len(c.documents[i].runs) > 0 {
			c.students++
		}
	}
	for i, d := range c.documents {
		c.documents[i] = d.keeping(func(f fingerprint) bool { return len(c.holders[f]) <= mostHolders(c.students) })
		c.unusual = append(c.unusual, c.documents[i].fingerprints())
	}
	return c, nil
}

func fingerprintsOfStarter(starter string) map[fingerprint]bool {
	given := map[fingerprint]bool{}
	p := read(starter)
	for function := range p.definitions {
		for _, r := range p.documentFor(function).runs {
			given[r.fingerprint] = true
		}
	}
	return given
}

// sharedWithLater counts the different runs that a work shares with each one after it.
func (c *class) sharedWithLater(a int) map[int]int {
	shared := map[int]int{}
	for _, f := range c.unusual[a] {
		for _, b := range c.holders[f] {
			if b > a {
				shared[b]++
			}
		}
	}
	return shared
}

func (c *class) compare(a, b int) Pair {
	matchingA, linesA := c.documents[a].keeping(c.isIn(b)).cover()
	matchingB, linesB := c.documents[b].keeping(c.isIn(a)).cover()
	allA, _ := c.documents[a].cover()
	allB, _ := c.documents[b].cover()
	return Pair{Exercise: c.exercise, A: a, B: b, Share: float64(matchingA+matchingB) / float64(allA+allB), LinesA: linesA, LinesB: linesB}
}

func (c *class) isIn(work int) func(fingerprint) bool {
	return func(f fingerprint) bool { return slices.Contains(c.holders[f], work) }
}
