package pycheck

import (
	"slices"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/datum"
)

// accepts asks the teacher's test whether a result is right. That runs in a Python of its own, which has none
// of the learner's files, and which the learner's code cannot reach. An obstacle keeps it from being asked.
func (c *checker) accepts(e *exercise.Exercise, input exercise.Case, result datum.Datum) (isRight bool, obstacle string) {
	test := &exercise.Exercise{Function: "_accept_" + e.Function}
	if c.referee == nil || c.referee.source != e.Accept() || c.referee.session == nil || !c.referee.session.alive {
		c.dismissReferee()
		c.referee = &checker{ctx: c.ctx, python: c.python, exercises: []*exercise.Exercise{test}, source: e.Accept(), handIn: &HandIn{Name: "accept.py"}}
		loaded := c.referee.load()
		if !slices.Contains(loaded.Functions, test.Function) || len(loaded.Skipped) > 0 {
			c.dismissReferee()
			return false, "this Python cannot run the teacher's test of its result"
		}
	}
	known := input.Known()
	r := c.referee.ask(map[string]any{
		"function":  test.Function,
		"arguments": append([]datum.Datum{result}, known.Arguments...),
		"keywords":  append([]string{}, known.Keywords...), // a list, even if it is empty
		"view":      exercise.View{Before: "bool(", After: ")"},
		"answers":   map[string]datum.Datum{e.Function: known.Answer},
		"exact":     true,
		"seconds":   tableLimit,
	}, callPatience)
	return r.Error == nil && r.Value.Data.Value.Any() == true, r.Obstacle
}

func (c *checker) dismissReferee() {
	if c.referee != nil {
		c.referee.stop()
	}
	c.referee = nil
}
