package exercisetab

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"petrilab/gridops/exercise"
	"petrilab/gui/internal/desk"
)

// worksheet is the learner's work on one exercise.
type worksheet struct {
	*exercise.Exercise
	inputs       exercise.Case
	past, future []exercise.Case
	practice     exercise.Practice

	inputsMemory, practiceMemory *desk.Memory
}

// open recalls the work, the first time that it is needed.
func (s *worksheet) open(d *desk.Desk) {
	if s.inputsMemory != nil {
		return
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
	const mostSteps, mostCells = 200, 5_000_000
	if !continues {
		s.past = append(s.past, s.inputs)
		oldest, cells := len(s.past)-1, 0
		for ; oldest > 0 && len(s.past)-oldest < mostSteps && cells < mostCells; oldest-- {
			cells += s.past[oldest].Cells()
		}
		s.past = slices.Delete(s.past, 0, oldest)
	}
	s.inputs, s.future = c, nil
	s.inputsMemory.Changed()
}

func (s *worksheet) travel(from, to *[]exercise.Case) {
	if last := len(*from) - 1; last >= 0 {
		*to, s.inputs = append(*to, s.inputs), (*from)[last]
		*from = slices.Delete(*from, last, last+1)
		s.inputsMemory.Changed()
	}
}
