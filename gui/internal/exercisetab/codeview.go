package exercisetab

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/exercise"
	"petrilab/gridops/pycheck"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/gridview"
	"petrilab/gui/internal/look"
)

// codeView shows the verdict on the current exercise: for the learner's file, or for one from a teacher's folder.
type codeView struct {
	tab *Tab

	board                          *board
	choose, again, cancel          *widget.Button
	watch, back                    *widget.Button
	headline, did, hint, footnotes *widget.Label
	busy                           *widget.Activity
	verdict                        *fyne.Container
	content                        *fyne.Container
}

func newCodeView(t *Tab) *codeView {
	c := t.code
	v := &codeView{
		tab: t, board: newBoard(), busy: widget.NewActivity(),
		headline: look.Paragraph(""), did: look.Paragraph(""), hint: look.Paragraph(""), footnotes: look.Quiet(look.Paragraph("")),
	}
	v.headline.TextStyle.Bold, v.did.TextStyle.Monospace = true, true
	v.choose = look.Primary("Choose my file…", theme.FolderOpenIcon(), c.choose)
	v.again, v.cancel = widget.NewButtonWithIcon("Check again", theme.ViewRefreshIcon(), c.restart), widget.NewButton("Cancel", c.cancel)
	v.back = widget.NewButtonWithIcon("Back to the table", theme.NavigateBackIcon(), t.folder.showTable)
	v.watch = widget.NewButtonWithIcon("Watch this input", theme.MediaPlayIcon(), nil)
	toolbar := look.Toolbar(v.choose, widget.NewButton("Write a starter file…", c.writeStarter), v.again, v.cancel, v.back, look.Spacer(),
		widget.NewButton("Check a folder…", t.folder.choose), widget.NewButton("Python…", c.askPython))
	text := container.NewVScroll(look.Lines(v.headline, v.did, v.hint, v.footnotes))
	v.verdict = container.NewStack(look.Card(look.Row([]float32{1, 0}, text, container.NewVBox(v.watch, v.busy))))
	body := container.NewStack(look.Over(v.board.content, 10.5, v.verdict), t.folder.content)
	v.content = look.Column(body, toolbar, body)
	return v
}

func (v *codeView) refresh() {
	t, c := v.tab, v.tab.code
	name, report := filepath.Base(c.path), c.report
	if s := t.folder.inspected; s != nil {
		name, report = s.Name+", as it was when the folder was checked,", s.Report
	}
	own := t.folder.inspected == nil && !t.folder.content.Visible()
	working := own && c.path != "" && report == nil && c.failure == nil
	look.Show(!t.folder.content.Visible(), v.board.content, v.verdict)
	look.Show(own && c.path != "" && !working, v.again)
	look.Show(working, v.cancel, v.busy)
	look.Show(!own && !t.folder.content.Visible(), v.back)
	if v.busy.Stop(); working {
		v.busy.Start()
	}
	v.describe(name, report, working)
	v.content.Refresh()
}

func (v *codeView) describe(name string, report *pycheck.Report, working bool) {
	c, e := v.tab.code, v.tab.current.Exercise
	var verdict *pycheck.Verdict
	if report != nil {
		verdict = report.For(e)
	}
	v.showExample(e)
	switch {
	case working:
		v.say(widget.MediumImportance, "Checking "+name+"…", "", "", noSandbox)
	case report == nil && c.failure != nil:
		v.say(widget.DangerImportance, desk.Sentence(c.failure), "", "", noSandbox)
	case report == nil:
		v.say(widget.MediumImportance, "Choose your .py file, and Petrilab hunts for the smallest input that it gets wrong.", "",
			"It needs no changes, and is checked again each time you save it. "+noSandbox)
	case report.Problem != "":
		v.say(widget.DangerImportance, "Nothing in "+name+" could be checked.", "", report.Problem, report.Notes...)
	case verdict == nil:
		v.say(widget.MediumImportance, fmt.Sprintf("%s has no function called %s.", name, e.Function), "", "The list shows those that it has.", report.Notes...)
	case verdict.Failure == nil:
		v.say(widget.SuccessImportance, fmt.Sprintf("%s in %s passes all %d cases.", e.Function, name, verdict.Cases), "",
			"They include one row, one column, edges and random grids.", slices.Concat(verdict.Notes, report.Notes)...)
	default:
		v.showFailure(e, verdict.Failure)
		v.say(widget.DangerImportance, fmt.Sprintf("%s in %s fails on the input above.", e.Function, name), "It "+verdict.Failure.Did,
			string(verdict.Failure.Mistake), slices.Concat(verdict.Notes, report.Notes)...)
	}
}

func (v *codeView) say(importance widget.Importance, headline, did, hint string, notes ...string) {
	v.headline.Importance = importance
	for label, text := range map[*widget.Label]string{v.headline: headline, v.did: did, v.hint: hint, v.footnotes: strings.Join(notes, "\n")} {
		label.SetText(text)
		look.Show(text != "", label)
	}
}

// showExample fills the board while there is no failure to draw.
func (v *codeView) showExample(e *exercise.Exercise) {
	result, _ := e.Solve(e.Example)
	v.showCase(e, e.Example, "The example gives", modelOf(e.Output, result.Grid))
	look.Show(false, v.board.yours.content, v.watch)
}

func (v *codeView) showCase(e *exercise.Exercise, c exercise.Case, title string, result gridview.Model) {
	v.board.showInputs(e, c, nil)
	v.board.showNumbers(e, c)
	v.board.showResult(title, result)
}

func (v *codeView) showFailure(e *exercise.Exercise, f *pycheck.Failure) {
	yours := notice("No grid.", "See below.")
	if f.Got != nil {
		kind := e.Output
		if kind == exercise.Booleans { // a cell that should be True or False may be anything
			kind = exercise.Values
		}
		yours = modelOf(kind, f.Got)
		for _, at := range f.Wrong { // so that a missing cell is marked too
			yours.Cells = yours.Cells.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
		}
		yours = adorned(yours, func(at image.Point, cell *gridview.Cell) {
			if slices.Contains(f.Wrong, at) {
				cell.Light = gridview.Wrong
			}
		})
	}
	look.SetText(v.board.yours.title, "Yours")
	v.board.yours.SetModel(yours)
	v.showCase(e, f.Input, "Expected", modelOf(e.Output, f.Want.Grid))
	v.watch.OnTapped = func() { v.tab.watchAside(f.Input, "Back to the verdict") }
	look.Show(true, v.board.yours.content, v.watch)
}
