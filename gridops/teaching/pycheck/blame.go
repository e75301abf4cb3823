package pycheck

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/internal/datum"
	"petrilab/gridops/teaching/internal/hint"
	"petrilab/gridops/teaching/trace"
)

// Blame is where a call goes wrong. That is the line of a slip, if one is known, or else the last line that
// changed the first wrong cell of the result. If none did, or the shape is wrong, it is the line that made
// the row. If the call gave no result, it is the line where that came about.
type Blame struct {
	Step, Line int
	Did        string        // "wrote 2 into row 0, column 0, which should be 1."
	Cells      []image.Point // of the result, that it left wrong
	// IsError means that the call did not return, and Variables then has those on the line, as "r = 2".
	IsError   bool
	Variables []string

	place  place
	isSlip bool // the failure's hint has said what the line did
}

// Sentence says what the line did.
func (b *Blame) Sentence() string {
	text := b.place.capitalised() + " " + b.Did
	if b.Variables != nil {
		text += " There, " + strings.Join(b.Variables, ", ") + "."
	}
	return text
}

// Explanation is what follows the failure's own, a line each.
func (b *Blame) Explanation(f *Failure) []string {
	switch {
	case b.isSlip:
		return []string{fmt.Sprintf("Look at %s:  %.120s", b.place, b.place.code)}
	case b.Variables != nil:
		return []string{fmt.Sprintf("On %s, %s.", b.place, strings.Join(b.Variables, ", "))}
	case b.IsError && b.Line == f.line && !f.isEndless:
		return nil // the failure has named that line already
	}
	return []string{fmt.Sprintf("It goes wrong at %s:  %.120s", b.place, b.place.code), "That line " + b.Did}
}

type blamer struct {
	*checker
	*trace.Recording
	exercise *exercise.Exercise
	outcome  *outcome
}

func (b blamer) at(step int, format string, args ...any) *Blame {
	return b.atLine(step, b.Line(step), fmt.Sprintf(format, args...))
}

func (b blamer) atLine(step, line int, did string) *Blame {
	at, ok := b.place(line)
	if !ok {
		return nil
	}
	return &Blame{Step: step, Line: line, Did: did, place: at}
}

// placeOf returns the line of a step.
func (b blamer) placeOf(step int) place {
	at, _ := b.place(b.Line(step))
	return at
}

// returnedAt returns the code that follows the return of a step, which may be a variable's name.
func (b blamer) returnedAt(step int) string {
	statement, _, _ := strings.Cut(b.placeOf(step).code, "#")
	return strings.TrimSpace(strings.TrimPrefix(statement, "return"))
}

// blame is given the failure that the call repeats, if it is known to fail.
func (b blamer) blame(known *Failure) *Blame {
	blame := b.whereItShows()
	if known != nil && known.slip != nil && (blame == nil || blame.Line != known.slip.Line) {
		return b.forSlip(known.slip)
	}
	return blame
}

func (b blamer) whereItShows() *Blame {
	if b.outcome.Error != nil {
		blame := b.forError()
		if blame != nil {
			blame.IsError = true
		}
		return blame
	}
	// A line can be blamed for a result only if that is compared as it is, with the only right one.
	if !b.outcome.given.IsPlain() || b.exercise.Accept() != "" {
		return nil
	}
	result, end, _, ok := b.Result()
	if b.exercise.Changes() != "" {
		result = b.outcome.Recording.Changed
	}
	number, isList := result.List()
	switch {
	case !ok:
		return nil
	case b.exercise.Prints():
		return b.forPrinting(end)
	case b.exercise.IsTaught() && (!isList || b.outcome.Want == nil || b.exercise.Output == exercise.Picture):
		return b.forData(result, end)
	case !isList || b.outcome.Want == nil:
		return b.forReturn()
	case b.exercise.Output == exercise.List:
		return b.forRow(number, -1, end)
	}
	return b.forGrid(number, end)
}

// forSlip goes to the first step of its line, or to the end if the line never ran.
func (b blamer) forSlip(slip *suspect) *Blame {
	step := 0
	for step < b.Len()-1 && b.Line(step) != slip.Line {
		step++
	}
	blame := b.atLine(step, slip.Line, slip.Did)
	if blame != nil {
		blame.isSlip = true
	}
	return blame
}

func (b blamer) forError() *Blame {
	const longRun = 200 // steps; with fewer, it was one line that took the time
	o, last := b.outcome, b.Len()-1
	if step, ok := b.EndlessLoop(); ok && o.raised(tooSlow, hung, "MemoryError") && b.Len() > longRun {
		return b.at(step, "begins a loop that never ends.")
	}
	did := asSentence(whatHappened(o.Error))
	switch raised := o.Recording.Raised; {
	case o.raised(hung, stuckImport, crashed):
		return b.atLine(last, b.session.running, did)
	case o.Recording.Stopped != "" || raised == nil:
		return b.atLine(last, o.Error.Line, did)
	default:
		blame := b.at(min(raised.Step, last), "%s", did)
		if blame != nil && len(raised.Variables) > 0 {
			blame.Variables = raised.Variables
		}
		return blame
	}
}

func (b blamer) forReturn() *Blame {
	result, end, how, _ := b.Result()
	want := "a list"
	if b.outcome.Want == nil {
		want = "None"
	}
	if how == trace.NoReturn && b.outcome.Returned.IsNone() {
		return b.at(b.LastLine(), "is where the function ended without a return, so it gave None. It should return %s.", want)
	}
	name := b.returnedAt(end)
	if step, ok := b.Spoiled(name); ok && b.outcome.Want != nil {
		return b.at(step, "set %s to None in place of its list, and that is what the function returned.", name)
	}
	if b.outcome.Returned.IsList() && b.outcome.Want != nil { // too long to have been followed
		return b.at(end, "returned a list that is far too long.")
	}
	return b.at(end, "returned %s, which should be %s.", b.Text(result, end), want)
}

// forData is for a teacher's exercise whose result is no grid.
func (b blamer) forData(result trace.Value, end int) *Blame {
	want := b.outcome.given.Known().Answer
	got := b.outcome.Returned
	if number, isList := result.List(); isList && b.outcome.Value.Exact && want.IsList() {
		for i := range min(len(got.Items), len(want.Items), len(b.Items(number, end))) {
			if !datum.Same(got.Items[i], want.Items[i]) {
				return b.forItem(number, i, end, fmt.Sprint("item ", i), want.Items[i].String())
			}
		}
		return b.forLength(number, end, "the result", len(want.Items), "item")
	}
	if name := b.exercise.Changes(); name != "" {
		return b.at(b.LastLine(), "is where the function ended. By then %s should be %.100s.", name, want)
	}
	if _, _, how, _ := b.Result(); how == trace.NoReturn {
		return b.at(b.LastLine(), "is where the function ended without a return, so it gave None. It should return %.100s.", want)
	}
	name := b.returnedAt(end)
	if step, ok := b.LastChange(name); ok {
		return b.at(step, "last changed %s, to %.100s. The function returned that, and should return %.100s.%s", name, got, want, b.earlyReturn())
	}
	return b.at(end, "returned %.100s, which should be %.100s.", got, want)
}

func (b blamer) forGrid(number, end int) *Blame {
	rows, want := b.Items(number, end), b.outcome.Want
	for y, row := range rows[:min(len(rows), len(want))] {
		inner, isList := row.List()
		if !isList {
			return b.forItem(number, y, end, fmt.Sprint("row ", y), "a list")
		}
		if blame := b.forRow(inner, y, end); blame != nil {
			blame.Did += b.sameRows(rows, y, blame)
			return blame
		}
		if len(rows) != len(want) {
			break
		}
	}
	return b.forLength(number, end, "the result", len(want), "row")
}

// forRow returns nil if the row is right. The result is itself a row if y is -1.
func (b blamer) forRow(number, y, end int) *Blame {
	got, want := b.outcome.Returned.Items, b.outcome.Want[max(y, 0)]
	name, cell := "the result", "item %[2]d"
	if y >= 0 {
		if y >= len(got) {
			return nil
		}
		got = got[y].Items
		name, cell = fmt.Sprint("row ", y), "row %d, column %d"
	}
	if len(got) != len(want) && !slices.ContainsFunc(got, datum.Datum.IsList) {
		return b.forLength(number, end, name, len(want), "item")
	}
	for x := range min(len(got), len(want), len(b.Items(number, end))) {
		if !datum.SameValue(got[x].Cell(), want[x]) {
			blame := b.forItem(number, x, end, fmt.Sprintf(cell, y, x), want[x].Literal())
			if blame != nil {
				blame.Cells = []image.Point{{X: x, Y: max(y, 0)}}
			}
			return blame
		}
	}
	if len(got) != len(want) {
		return b.forLength(number, end, name, len(want), "item")
	}
	return nil
}

func (b blamer) forItem(number, index, end int, place, want string) *Blame {
	got := b.Text(b.Items(number, end)[index], end)
	if step, ok := b.LastWrite(number, index); ok {
		blame := b.at(step, "wrote %s into %s, which should be %s.", got, place, want)
		if negative, ok := b.NegativeIndex(step); ok && blame != nil {
			blame.Did += fmt.Sprintf(" It used the index %d, which counts back from the far end.", negative)
		}
		return blame
	}
	return b.forMaker(number, end, fmt.Sprintf("has %s in %s, which should be %s. No later line changed that.", got, place, want)+b.earlyReturn())
}

func (b blamer) forLength(number, end int, name string, want int, unit string) *Blame {
	got := len(b.Items(number, end))
	did := fmt.Sprintf("is %s. At the end it has %s, and should have %d.", name, hint.Plural(got, unit), want)
	if step, ok := b.LastWrite(number, want); ok && got > want {
		did += fmt.Sprintf(" The first %s too many was added at %s.", unit, b.placeOf(step))
	} else if got < want {
		did += cmp.Or(b.earlyReturn(), b.lastAdded(number, got, unit))
	}
	return b.forMaker(number, end, did)
}

func (b blamer) earlyReturn() string {
	if _, end, how, _ := b.Result(); how == trace.ReturnInLoop {
		return fmt.Sprintf(" The return at %s is inside a loop, which it ends at once.", b.placeOf(end))
	}
	return ""
}

func (b blamer) lastAdded(number, length int, unit string) string {
	if step, ok := b.LastWrite(number, max(length-1, 0)); ok && length > 0 {
		return fmt.Sprintf(" Its last %s came from %s, which may not have run often enough.", unit, b.placeOf(step))
	}
	return ""
}

// forMaker blames the line that made a list. what follows "the list that".
func (b blamer) forMaker(number, end int, what string) *Blame {
	for _, earlier := range b.outcome.Recording.Earlier {
		if list, ok := earlier.Value.List(); ok && list == number {
			return b.atLine(0, earlier.Line, "made the list that "+what+" It is made only once, so every call shares it.")
		}
	}
	if made := b.Made(number); made > 0 {
		return b.at(made, "made the list that %s", what)
	}
	if name := b.exercise.Changes(); name != "" {
		return b.at(b.LastLine(), "is where the function ended. In %s, it left a list that %s", name, what)
	}
	return b.at(end, "returned a list that was there before the function began. That list %s", what)
}

func (b blamer) sameRows(rows []trace.Value, y int, blame *Blame) string {
	for other, row := range rows {
		if other == y || row != rows[y] {
			continue
		}
		text := fmt.Sprintf(" Rows %d and %d are the same list.", min(y, other), max(y, other))
		if number, _ := row.List(); b.Made(number) > 0 && b.Line(b.Made(number)) != blame.Line {
			text += " " + b.placeOf(b.Made(number)).capitalised() + " made it."
		}
		return text
	}
	return ""
}

func (b blamer) forPrinting(end int) *Blame {
	printed, want := b.outcome.Printed, b.outcome.expected.Text()
	at, offset := firstDifference(printed, want)
	step, ok := b.Printer(offset)
	if !ok {
		return b.at(b.LastLine(), "is where the function ended, and nothing had been printed.")
	}
	gotLines, wantLines := hint.PrintedLines(printed), hint.PrintedLines(want)
	switch nth := hint.Ordinal(at.Y + 1); {
	case at.Y >= len(gotLines):
		return b.at(min(step, end), "printed the last of the output, but the %s row, %q, is missing.", nth, wantLines[at.Y])
	case at.Y >= len(wantLines):
		return b.at(step, "printed %.60q after the end of the output.", gotLines[at.Y])
	default:
		return b.at(step, "made the %s row of the output %.60q, which should be %q.", nth, gotLines[at.Y], wantLines[at.Y])
	}
}

// firstDifference returns the first wrong byte of some output: its line and column from 0, and its offset.
func firstDifference(printed, want string) (at image.Point, offset int) {
	wantLines := hint.PrintedLines(want)
	for line := range strings.Lines(printed) {
		wanted := ""
		if at.Y < len(wantLines) {
			wanted = wantLines[at.Y]
		}
		if strings.TrimRight(line, " \r\n") != wanted {
			for at.X < min(len(line)-1, len(wanted)) && line[at.X] == wanted[at.X] {
				at.X++
			}
			for at.X >= len(wanted) && at.X < len(line)-1 && line[at.X] == ' ' { // spaces may end a line
				at.X++
			}
			break
		}
		at.Y++
		offset += len(line)
	}
	return at, offset + at.X
}
