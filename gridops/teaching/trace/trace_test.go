package trace

import (
	"encoding/json"
	"slices"
	"testing"
)

func record(t *testing.T, messages ...string) *Recording {
	t.Helper()
	r := &Recording{}
	for _, text := range messages {
		var m Message
		if err := json.Unmarshal([]byte(text), &m); err != nil {
			t.Fatal(err)
		}
		if err := r.Add(m); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return r
}

// sharedRows records a function whose two rows are one list, which it writes by a negative index.
func sharedRows(t *testing.T) *Recording {
	return record(t,
		`{"line": 1, "depth": 1, "function": "f"}`,
		`{"line": 2, "depth": 1, "variables": [{"name": "g", "value": 0}], "lists": [
			{"list": 0, "length": 2, "at": [0, 1], "values": [1, 1]},
			{"list": 1, "length": 2, "at": [0, 1], "values": ["0", "0"]}]}`,
		`{"line": 3, "depth": 1, "touches": [[1, -1, 2, 1]], "lists": [{"list": 1, "length": 2, "at": [1], "values": ["7"]}]}`,
		`{"line": 4, "depth": 1, "printed": "done\n", "variables": [{"name": "returns", "value": "1"}]}`,
		`{"line": 5, "depth": 1, "returned": 0, "ending": "return"}`)
}

func TestEachStepIsWordedAndShowsThingsAsTheyThenStood(t *testing.T) {
	r := sharedRows(t)
	for step, want := range slices.Backward([]string{
		"f is called.",
		"Line 2 set g to [[0, 0], [0, 0]].",
		"Line 3 wrote 7 into g[0][1].",
		`Line 4 set returns to 1, and printed "done\n".`,
		"Line 5 returned [[0, 7], [0, 7]].",
	}) {
		if got := r.At(step).Sentence; got != want {
			t.Errorf("step %d is %q, and not %q", step, got, want)
		}
	}
	g := r.At(2).Scopes[0].Variables[0]
	if row := g.Grid.Rows[1]; !g.IsResult || row.Same != 0 || !slices.Equal(row.Marks, []Mark{{Index: -1, At: 1, Writes: true}}) {
		t.Errorf("the second row of %+v is %+v", g, row)
	}
}

func TestTheStepBehindAnItemOrAPrintedByteIsFound(t *testing.T) {
	r := sharedRows(t)
	if step, ok := r.LastWrite(1, 1); !ok || step != 2 {
		t.Errorf("the item was written at step %d, %v", step, ok)
	}
	if step, ok := r.LastWrite(1, 0); ok {
		t.Errorf("an item that never changed was written at step %d", step)
	}
	if index, ok := r.NegativeIndex(2); !ok || index != -1 {
		t.Errorf("the index is %d, %v", index, ok)
	}
	if step, ok := r.Printer(100); !ok || step != 3 {
		t.Errorf("the last step to print is %d, %v", step, ok)
	}
}

func TestAnEndlessLoopIsTheOutermostThatStillGoesRound(t *testing.T) {
	messages := []string{`{"line": 1, "depth": 1, "function": "f"}`, `{"line": 2, "depth": 1, "loop": true}`}
	for range 5 {
		messages = append(messages, `{"line": 4, "depth": 1, "loop": true}`, `{"line": 5, "depth": 1, "loop": true}`, `{"line": 6, "depth": 1}`)
	}
	r := record(t, messages...)
	if step, ok := r.EndlessLoop(); !ok || r.Line(step) != 4 {
		t.Errorf("got line %d, %v", r.Line(step), ok)
	}
	if _, _, _, ok := r.Result(); ok {
		t.Error("a call that never returned has a result")
	}
}

func TestStepsThatDoNotFitAreRefused(t *testing.T) {
	for name, m := range map[string]Message{
		"outside any call":     {Line: 1, Depth: 1},
		"a gap in a list":      {Function: "f", Depth: 1, Lists: []listChange{{Length: 3, At: []int{2}, Values: []Value{{text: "1"}}}}},
		"a place but no value": {Function: "f", Depth: 1, Lists: []listChange{{Length: 1, At: []int{0}}}},
	} {
		if err := new(Recording).Add(m); err == nil {
			t.Errorf("%s is taken", name)
		}
	}
}
