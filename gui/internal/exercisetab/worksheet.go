package exercisetab

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/util/undo"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
)

const (
	mostUndone      = 200
	mostCellsUndone = 5_000_000
)

// A binder holds a worksheet for each exercise on the shelf, and is open at one of them.
type binder struct {
	shelf   codestate.Shelf
	sheets  []*worksheet
	opened  map[string]*worksheet // by key, also those whose set has gone
	current *worksheet
}

// followShelf keeps the work on each exercise that is still there.
func (b *binder) followShelf() {
	b.sheets = nil
	for _, set := range b.shelf.Listed() {
		for _, e := range set.Exercises {
			if b.opened[e.Key()] == nil {
				b.opened[e.Key()] = &worksheet{Exercise: e, code: codestate.New(e)}
			}
			b.opened[e.Key()].follow(set, e, set == b.shelf.Draft && b.shelf.AwaitsCases)
			b.sheets = append(b.sheets, b.opened[e.Key()])
		}
	}
}

// indexOf returns the place of an exercise among the sheets, or -1.
func (b *binder) indexOf(key string) int {
	return slices.IndexFunc(b.sheets, func(s *worksheet) bool { return s.Key() == key })
}

// keyIn returns the exercise at which to show a set: the one on show if that is in it, and else its first.
func (b *binder) keyIn(set *exercise.Set) string {
	if e := set.Find(b.current.Function); e != nil && set.Key() == b.current.set.Key() {
		return e.Key()
	}
	return set.Exercises[0].Key()
}

// worksheet is the learner's work on one exercise.
type worksheet struct {
	*exercise.Exercise
	set      *exercise.Set
	code     *codestate.Code
	call     string // in the field for stepping through one, if it has been changed
	inputs   exercise.Case
	history  undo.History[exercise.Case]
	practice exercise.Practice
	// awaitsCases means that it has only its examples so far. Its practice is left alone until the rest come.
	awaitsCases bool

	inputsMemory, practiceMemory *desk.Memory
}

// open recalls the work, the first time that it is needed.
func (s *worksheet) open(d *desk.Desk) {
	if s.practiceMemory != nil {
		return
	}
	s.history = undo.History[exercise.Case]{
		MostSteps: mostUndone,
		Budget:    mostCellsUndone,
		Cost:      func(c, _ exercise.Case) int { return c.Cells() },
	}
	inputsKey, practiceKey := "inputs of "+s.Key(), "practice of "+s.Key()
	s.practiceMemory = d.Remember(practiceKey, func() any { return s.practice })
	s.practiceMemory.Work = fmt.Sprintf("your practice of “%s”", s.Title)
	d.Recall(practiceKey, &s.practice)
	if !s.IsTaught() { // whose inputs cannot be edited
		s.inputsMemory = d.Remember(inputsKey, func() any { return s.inputs })
		s.inputsMemory.Work = fmt.Sprintf("your inputs for “%s”", s.Title)
		d.Recall(inputsKey, &s.inputs)
	}
	s.dropWhatDoesNotFit()
}

func (s *worksheet) dropWhatDoesNotFit() {
	if !s.Fits(s.inputs) {
		s.inputs = s.Example
	}
	if s.practiceMemory != nil && !s.CanResume(s.practice) {
		s.startPractice(0)
	}
}

// follow takes a corrected version of the exercise, and keeps the work.
func (s *worksheet) follow(set *exercise.Set, e *exercise.Exercise, awaitsCases bool) {
	s.set, s.awaitsCases = set, awaitsCases
	if e != s.Exercise {
		s.Exercise, s.code = e, s.code.For(e)
		s.dropWhatDoesNotFit()
	}
}

// number is its place in its set, from 1.
func (s *worksheet) number() int { return slices.Index(s.set.Exercises, s.Exercise) + 1 }

// startPractice makes a new case, which is no work of the user's until they answer it.
func (s *worksheet) startPractice(level int) {
	if s.CanBePractised() && !s.awaitsCases {
		s.practice = s.Practise(level, rand.Int64())
		s.practiceMemory.SettingChanged()
	}
}

// offers reports whether the exercise has a mode. A teacher's holds no solution to try or to watch, and Code shows its examples.
func (s *worksheet) offers(mode int) bool {
	switch mode {
	case tryMode, watchMode:
		return !s.IsTaught()
	case practiseMode:
		return s.CanBePractised()
	}
	return true
}

func (s *worksheet) setPractice(p exercise.Practice) {
	s.practice = p
	s.practiceMemory.Changed()
}

// setInputs makes a step of undo, unless it continues the last one.
func (s *worksheet) setInputs(c exercise.Case, continues bool) {
	if continues {
		s.history.Extend()
	} else {
		s.history.Record(s.inputs, c)
	}
	s.inputs = c
	s.inputsMemory.Changed()
}
