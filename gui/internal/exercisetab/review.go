package exercisetab

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// reviewShare of the width holds 80 columns in a window that is 1280 wide, with room to spare.
const reviewShare = 0.62

// setRules stay on show, since nothing in a set that lacks an example or points says that it could have them.
const setRules = "A function is an exercise only if its docstring has an example after >>>. It is worth 1 point, unless a line there says “Points: 3” or the like."

// review is where a teacher edits their file, beside its problems, its warnings, and the small changes that its cases do not catch.
type review struct {
	set    *ownSet
	report *pycheck.SetReport // the last, or nil
	// strong is the last report with all the cases, or nil. Its strengths stay on show while the file is broken or being made.
	strong *pycheck.SetReport
	onLeft func() // takes the keyboard

	headings  map[string]fyne.CanvasObject // of each exercise in the list, by its function
	questions map[string]*questionCard
	links     []lineLink
	lines     []string // of the text that the links are to

	editor  *codeview.Editor
	find    *findBar
	list    *fyne.Container
	scroll  *container.Scroll
	content *fyne.Container
}

// A lineLink is a finding's button, which keeps to its line as the text is edited.
type lineLink struct {
	line    int // from 1, or 0 once that is deleted
	isWrong bool
	button  *widget.Button
}

func newReview(set *ownSet) *review {
	r := &review{set: set, editor: codeview.NewEditor(), list: look.Tight(), questions: map[string]*questionCard{}}
	r.editor.Wraps = true
	r.editor.OnChanged = r.edited
	r.editor.OnRefused = set.desk.Status.Fail
	r.editor.OnSubmit = set.remake
	r.editor.OnEscape = r.focusNext
	r.find = newFindBar(r.editor, set.desk.Status, func() { r.content.Refresh() })
	r.scroll = container.NewVScroll(r.list)
	code := look.Card(look.Column(r.editor, r.find.content, r.editor))
	findings := look.Card(look.Column(r.scroll, r.scroll, look.Quiet(look.Paragraph(setRules))))
	r.content = container.NewStack(look.Split(reviewShare, code, findings))
	r.content.Hide()
	return r
}

// clear forgets a file that is closed.
func (r *review) clear() {
	r.report, r.strong = nil, nil
	clear(r.questions)
	r.showText()
	r.list.Objects = nil
	r.list.Refresh()
}

// showText follows a change of the file's text or lock. The cursor and the scrolling stay as they are.
func (r *review) showText() {
	switch file := r.set.file; {
	case file == nil:
		r.editor.SetBuffer(codeedit.New(""), errors.New("no set is open"))
		r.links = nil
	case r.report != nil && !utf8.ValidString(file.Buffer.Text()): // only Python can decode it
		if r.editor.Buffer.Text() != r.report.Source {
			r.editor.SetBuffer(codeedit.New(r.report.Source), file.Locked())
		}
	default:
		r.editor.SetBuffer(file.Buffer, file.Locked())
	}
	r.moveLinks()
}

func (r *review) edited() {
	r.moveLinks()
	r.set.edited()
}

// replaceText makes one step of undo, saves it, and makes the set again at once.
func (r *review) replaceText(text string) {
	r.set.file.Buffer.Rewrite(text)
	r.edited()
	r.set.remake()
}

// show neither moves the cursor nor scrolls, as the teacher may be typing.
func (r *review) show(report *pycheck.SetReport, isDraft bool) {
	r.report = report
	if !isDraft && report.Set != nil {
		r.strong = report
	}
	r.showText()
	r.list.Objects, r.links, r.headings = nil, nil, map[string]fyne.CanvasObject{}
	r.addFindings("Problems", report, report.Problems, true)
	if r.strong == nil {
		r.addFindings("Warnings", report, report.Warnings, false)
	} else { // a draft has only some of the warnings, so they would come and go
		r.addFindings("Warnings", r.strong, r.strong.Warnings, false)
		for _, strength := range r.strong.Strengths {
			r.addStrength(strength)
		}
	}
	offset := r.scroll.Offset
	r.list.Refresh()
	r.scroll.Refresh()
	r.scroll.ScrollToOffset(offset)
	r.flagLinks()
}

func (r *review) add(objects ...fyne.CanvasObject) {
	r.list.Objects = append(r.list.Objects, objects...)
}

func (r *review) addFindings(title string, of *pycheck.SetReport, findings []pycheck.SetProblem, isWrong bool) {
	if len(findings) > 0 {
		r.add(look.Heading(title))
	}
	for _, finding := range findings {
		r.addLine(of, finding.Line, finding.Message, isWrong)
	}
}

// addLine says something about a line of a report's source, or with 0 about the whole file.
func (r *review) addLine(of *pycheck.SetReport, line int, text string, isWrong bool) {
	if line = followLine(strings.Split(of.Source, "\n"), r.lines, line); line == 0 {
		r.add(look.Paragraph(text))
		return
	}
	i := len(r.links)
	button := widget.NewButton(fmt.Sprint("Line ", line), func() {
		r.goTo(r.links[i])
		look.Focus(r.editor)
	})
	r.links = append(r.links, lineLink{line: line, isWrong: isWrong, button: button})
	r.add(look.Row([]float32{0, 1}, container.NewVBox(button), look.Paragraph(text)))
}

// followLine counts from 1, and returns 0 for a line that is gone.
func followLine(before, after []string, line int) int {
	if moved, isKept := codeedit.FollowLine(before, after, line-1); isKept {
		return moved + 1
	}
	return 0
}

// moveLinks follows a change of the text.
func (r *review) moveLinks() {
	before := r.lines
	r.lines = r.editor.Buffer.Lines()
	if !slices.Equal(before, r.lines) {
		r.editor.Mark = codeview.Mark{}
	}
	for i := range r.links {
		link := &r.links[i]
		switch line := followLine(before, r.lines, link.line); line {
		case link.line:
		case 0:
			link.line = 0
			link.button.Disable()
		default:
			link.line = line
			link.button.SetText(fmt.Sprint("Line ", line))
		}
	}
	r.flagLinks()
}

func (r *review) flagLinks() {
	r.editor.Flagged = nil
	for _, link := range r.links {
		r.editor.Flagged = append(r.editor.Flagged, link.line)
	}
	r.editor.SetProblem(codeview.Problem{Line: r.firstProblem().line})
}

// firstProblem has the line 0 if no problem has a line.
func (r *review) firstProblem() lineLink {
	if len(r.links) > 0 && r.links[0].isWrong {
		return r.links[0]
	}
	return lineLink{}
}

// goTo marks a line, and puts the cursor at its end.
func (r *review) goTo(link lineLink) {
	if link.line == 0 {
		return
	}
	r.editor.SetMark(codeview.Mark{Line: link.line, IsWrong: link.isWrong})
	r.moveCursor(link.line)
}

func (r *review) moveCursor(line int) {
	r.editor.Buffer.MoveTo(codeedit.Position{Line: line - 1, Offset: len(r.lines[line-1])}, false)
	r.editor.ScrollTo(line) // so that what follows it can be read too, such as an example's answer
}

// enter begins editing at the first problem, or else at an exercise if that is of the set. The set may be nil.
func (r *review) enter(set *exercise.Set, e *exercise.Exercise) {
	r.set.isEditing = true
	if r.report != nil && r.report.Problems != nil {
		r.goToProblem()
	} else if set != nil && slices.Contains(set.Exercises, e) {
		r.goToExercise(set, e)
	}
	look.Focus(r.editor)
}

func (r *review) goToProblem() {
	r.scroll.ScrollToTop()
	r.goTo(r.firstProblem())
}

// goToExercise shows its code and its section. A cursor that is in it already stays there.
func (r *review) goToExercise(set *exercise.Set, e *exercise.Exercise) {
	if line := pycheck.DefinitionLine(r.editor.Buffer.Text(), e.Function); line > 0 && r.exerciseAtCursor(set) != e {
		r.moveCursor(line)
	}
	r.scroll.ScrollToTop()
	if r.strong != nil && r.strong.Warnings == nil {
		r.scrollToSection(e.Function)
	}
}

func (r *review) scrollToSection(function string) {
	if heading := r.headings[function]; heading != nil {
		look.LayOut(r.list)
		r.scroll.ScrollToOffset(heading.Position())
	}
}

// exerciseAtCursor returns the last that begins at or above the cursor, or nil.
func (r *review) exerciseAtCursor(set *exercise.Set) (found *exercise.Exercise) {
	nearest, cursor := 0, r.editor.Buffer.Cursor().Line+1
	for _, e := range set.Exercises {
		if line := pycheck.DefinitionLine(r.editor.Buffer.Text(), e.Function); line > nearest && line <= cursor {
			found, nearest = e, line
		}
	}
	return found
}

func (r *review) commands() map[desk.Command]func() {
	commands := editingCommands(func() *codeview.Editor { return r.editor })
	commands[desk.Play] = r.set.remake
	commands[desk.GoToBlame] = r.goToProblem
	commands[desk.Save] = func() {
		r.set.file.SaveThen(func(err error) {
			if err == nil { // the desk reports a failure
				r.set.desk.Status.Say("Your set saves itself in " + r.set.path + ".")
			}
		})
	}
	return commands
}
