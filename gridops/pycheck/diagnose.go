package pycheck

import (
	"petrilab/gridops/exercise"
	"petrilab/gridops/internal/hint"
)

// diagnose names the mistake behind the smallest failure. What is not about
// running the code at all is left to the exercise's own hints.
func (c *checker) diagnose(e *exercise.Exercise, smallest *outcome, all []*outcome, idioms []string) Mistake {
	switch {
	case smallest.raised(tooSlow, "RecursionError"):
		return Endless
	case smallest.raised(hung):
		return hint.Waits
	case smallest.raised("MemoryError"):
		return Hoards
	case smallest.raised("SystemExit"):
		return Quits
	case smallest.raised(askedForInput):
		return AsksForInput
	case smallest.raised("TypeError") && !smallest.Error.Entered:
		return Signature
	case smallest.Error != nil && hint.ForError(smallest.Error.Message) != hint.Unknown:
		return Mistake(hint.ForError(smallest.Error.Message))
	}
	evidence := hint.Evidence{
		Smallest: smallest.asEvidence(e),
		Idioms:   idioms,
		Try: func(g exercise.Grid) *hint.Call {
			return c.try(e, smallest.input.WithGrid(0, g)).asEvidence(e)
		},
	}
	for _, o := range all {
		evidence.All = append(evidence.All, o.asEvidence(e))
	}
	return Mistake(e.Hints.Diagnose(evidence))
}

func (o *outcome) asEvidence(e *exercise.Exercise) *hint.Call {
	call := &hint.Call{
		Input:    o.input.Grids[0],
		Want:     o.want.Grid,
		WantText: o.want.Text(),
		OddRow:   o.want.OddRow,
		Right:    o.right,
		Got:      o.got,
		Wrong:    o.wrong,
		Printed:  o.Printed,
	}
	call.Rows, call.Columns = e.Size(o.input)
	if o.Error != nil {
		call.Raised = o.Error.Type
		call.Message = o.Error.Message
		return call
	}
	call.Returned = o.Value.Type
	call.IsList = o.Value.isList()
	call.SharesRows = o.Value.Shared
	if len(o.Value.Items) > 0 {
		call.FirstItem = o.Value.Items[0].Type
	}
	return call
}
