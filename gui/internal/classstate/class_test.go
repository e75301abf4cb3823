package classstate

import (
	"strconv"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/grading"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/uitest"
)

func TestTheLastFiveHundredStepsOfMarkingCanBeUndone(t *testing.T) {
	b := uitest.New(t)
	assignment, err := grading.AssignmentOf(exercise.Shipped()[0], nil)
	if err != nil {
		t.Fatal(err)
	}
	class := New("Week 1", gradebook.Book{Assignment: assignment}, func(change autosave.Change, done func()) { b.Save(change, done) })
	at := gradebook.Target{Student: "ann"}
	for step := range 510 {
		class.Decide(at, gradebook.Decision{Comment: strconv.Itoa(step + 1)})
		class.Seal()
	}
	for range 510 {
		class.Undo()
	}
	if got := class.Book().Decisions[at].Comment; got != "10" {
		t.Errorf("Undo leads back to step %q", got)
	}
}
