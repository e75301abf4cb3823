package exercisetab

import (
	"fmt"
	"math/rand/v2"

	"petrilab/gridops/exercise"
	"petrilab/gridops/undo"
	"petrilab/gui/internal/desk"
)

const (
	mostUndone      = 200
	mostCellsUndone = 5_000_000
)

// worksheet is the learner's work on one exercise.
type worksheet struct {
	*exercise.Exercise
	inputs   exercise.Case
	history  undo.History[exercise.Case]
	practice exercise.Practice

	inputsMemory, practiceMemory *desk.Memory
}

// open recalls the work, the first time that it is needed.
func (s *worksheet) open(d *desk.Desk) {
	if s.inputsMemory != nil {
		return
	}
	s.history = undo.History[exercise.Case]{
		MostSteps: mostUndone,
		Budget:    mostCellsUndone,
		Cost:      func(c, _ exercise.Case) int { return c.Cells() },
	}
	inputsKey, practiceKey := "inputs of "+s.Function, "practice of "+s.Function
	s.inputsMemory = d.Remember(inputsKey, func() any { return s.inputs })
	s.practiceMemory = d.Remember(practiceKey, func() any { return s.practice })
	s.inputsMemory.Work = fmt.Sprintf("your inputs for “%s”", s.Title)
	s.practiceMemory.Work = fmt.Sprintf("your practice of “%s”", s.Title)
	if d.Recall(inputsKey, &s.inputs); !s.Fits(s.inputs) {
		s.inputs = s.Example
	}
	if d.Recall(practiceKey, &s.practice); !s.CanResume(s.practice) {
		s.startPractice(0)
	}
}

// startPractice makes a new case, which is no work of the user's until they answer it.
func (s *worksheet) startPractice(level int) {
	s.practice = s.Practise(level, rand.Int64())
	s.practiceMemory.SettingChanged()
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

func (s *worksheet) travel(step func(exercise.Case) (exercise.Case, bool)) {
	if target, ok := step(s.inputs); ok {
		s.inputs = target
		s.inputsMemory.Changed()
	}
}
