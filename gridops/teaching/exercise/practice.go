package exercise

import (
	"image"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
	"petrilab/gridops/teaching/internal/hint"
)

// Help is how much a learner has been shown.
type Help int

// Each wrong answer brings the next kind of help.
const (
	NoHelp Help = iota
	Marks       // which cells are wrong
	Hint
	Steps
)

// Practice is a case with its answer hidden, and what the learner has made of it.
type Practice struct {
	Level  int        `json:"level"`
	Seed   int64      `json:"seed"`
	Answer [][]string `json:"answer"` // as typed
	None   bool       `json:"none"`   // the answer is None
	Help   Help       `json:"help"`
	Solved bool       `json:"solved"`
}

// CanBePractised is false if no case has one plain answer, as for a class. The other methods of practice need it to be true.
func (e *Exercise) CanBePractised() bool { return len(e.Levels) > 0 }

// Practise starts a case.
func (e *Exercise) Practise(level int, seed int64) Practice {
	p := Practice{Level: level, Seed: seed}
	c := e.Levels[level].Case(seed)
	result, _ := e.Solve(c) // a generated case always has a result
	if e.IsTyped(p) {
		p.Answer = [][]string{{""}}
		return p
	}
	shape := result.Grid
	if shape == nil { // the shape of the answer must not give None away
		shape = Fill(len(c.Grids[0]), len(c.Grids[0][0]), func(int, int) gridops.Value { return gridops.Value{} })
	}
	var before datum.Datum
	if e.Changes() != "" {
		before, _ = c.known.Argument(e.Changes()) // every case gives it
	}
	p.Answer = datum.Map(shape, func(r, column int, _ gridops.Value) string {
		if e.Output == Dish {
			return c.Grids[0][r][column].String()
		}
		if before.IsGrid() && hint.SameShape(shape, before.Grid()) {
			return before.Items[r].Items[column].String() // only the changes have to be typed
		}
		return ""
	})
	return p
}

// IsTyped reports whether the answer is one text, as Python writes it, and not a grid of cells.
func (e *Exercise) IsTyped(p Practice) bool {
	if e.taught == nil {
		return false
	}
	result, _ := e.Solve(e.Levels[p.Level].Case(p.Seed))
	isEmpty := func(row []gridops.Value) bool { return len(row) == 0 }
	return e.Output != Values || result.Grid == nil || slices.ContainsFunc(result.Grid, isEmpty)
}

// CanResume reports whether a remembered practice still fits the exercise.
func (e *Exercise) CanResume(p Practice) bool {
	if p.Level < 0 || p.Level >= len(e.Levels) {
		return false
	}
	return slices.EqualFunc(p.Answer, e.Practise(p.Level, p.Seed).Answer, func(a, b []string) bool { return len(a) == len(b) })
}

// With returns the practice with one cell of its answer changed.
func (p Practice) With(cell image.Point, text string) Practice {
	p.Answer = slices.Clone(p.Answer)
	p.Answer[cell.Y] = slices.Clone(p.Answer[cell.Y])
	p.Answer[cell.Y][cell.X] = text
	return p
}

// Verdict is the check of an answer.
type Verdict struct {
	Wrong     []image.Point // in reading order
	Blank     int           // how many of them are not filled in
	WrongForm bool          // None for a grid, or a grid for None
	Hint      string
	Problem   error // why a typed answer cannot be read
}

// Right reports whether the answer is right.
func (v Verdict) Right() bool { return len(v.Wrong) == 0 && !v.WrongForm }

// checkTyped takes a string without its quotation marks too.
func (e *Exercise) checkTyped(text string, c Case) Verdict {
	want := c.known.Answer
	wanted, isText := want.Value.Any().(string)
	v := Verdict{Wrong: []image.Point{{}}, Hint: e.nudge(c, 0, 0)}
	got, err := datum.Parse(text)
	switch {
	case e.Prints() && slices.Equal(hint.PrintedLines(text), hint.PrintedLines(wanted)):
		return Verdict{}
	case strings.TrimSpace(text) == "":
		v.Blank = 1
	case e.Prints():
	case err == nil && datum.Same(got, want), err != nil && isText && text == wanted:
		return Verdict{}
	case err != nil && !isText:
		v.Blank, v.Problem = 1, err
	}
	return v
}

// Check checks an answer.
func (e *Exercise) Check(p Practice) Verdict {
	c := e.Levels[p.Level].Case(p.Seed)
	result, _ := e.Solve(c)
	if e.IsTyped(p) {
		return e.checkTyped(p.Answer[0][0], c)
	}
	if p.None != (result.Grid == nil) {
		return Verdict{WrongForm: true, Hint: e.nudge(c, -1, -1)}
	}
	var v Verdict
	for r, row := range result.Grid {
		for column, want := range row {
			text := strings.TrimSpace(p.Answer[r][column])
			if text == "" && want == corner || text != "" && datum.SameValue(AnswerValue(text), want) {
				continue
			}
			if v.Wrong = append(v.Wrong, image.Pt(column, r)); text == "" {
				v.Blank++
			}
		}
	}
	if !v.Right() {
		v.Hint = e.nudge(c, v.Wrong[0].Y, v.Wrong[0].X)
	}
	return v
}

// AnswerValue reads a cell of an answer. It forgives a lower-case none, true or false.
func AnswerValue(text string) gridops.Value {
	for _, word := range []string{"None", "True", "False"} {
		if strings.EqualFold(strings.TrimSpace(text), word) {
			text = word
		}
	}
	return gridops.ParseValue(text)
}

// NextLevel returns the first unsolved level after the current one, going round.
// When all are solved it is simply the next.
func (e *Exercise) NextLevel(current int, solved map[int]bool) int {
	for i := range len(e.Levels) {
		if level := (current + 1 + i) % len(e.Levels); !solved[level] {
			return level
		}
	}
	return (current + 1) % len(e.Levels)
}
