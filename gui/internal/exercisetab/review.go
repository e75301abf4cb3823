package exercisetab

import (
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/look"
)

// review shows a teacher's file beside its problems, its warnings, and the small changes that its cases do not catch.
type review struct {
	report   *pycheck.SetReport
	headings map[string]fyne.CanvasObject // of each exercise in the list, by its function

	editor  *codeview.Editor
	list    *fyne.Container
	scroll  *container.Scroll
	content *fyne.Container
}

func newReview() *review {
	r := &review{editor: codeview.NewEditor(), list: look.Tight()}
	r.scroll = container.NewVScroll(r.list)
	r.content = container.NewStack(look.Split(0.6, look.Card(r.editor), look.Card(r.scroll)))
	r.content.Hide()
	return r
}

// show is given the name of the file.
func (r *review) show(report *pycheck.SetReport, name string) {
	if r.editor.Buffer.Text() != report.Source {
		r.editor.SetBuffer(codeedit.New(report.Source), errors.New("change "+name+" in your own editor"))
	}
	r.report, r.headings = report, map[string]fyne.CanvasObject{}
	r.list.Objects, r.editor.Flagged = nil, nil
	r.addFindings("Problems", report.Problems, true)
	r.addFindings("Warnings", report.Warnings, false)
	for _, strength := range report.Strengths {
		r.addStrength(strength)
	}
	r.list.Refresh()
	r.mark(0, false)
	if report.Problems != nil {
		r.goToFindings()
	}
}

func (r *review) add(objects ...fyne.CanvasObject) {
	r.list.Objects = append(r.list.Objects, objects...)
}

func (r *review) addFindings(title string, findings []pycheck.SetProblem, isWrong bool) {
	if len(findings) > 0 {
		r.add(look.Heading(title))
	}
	for _, finding := range findings {
		r.addLine(finding.Line, finding.Message, isWrong)
	}
}

func (r *review) addStrength(s pycheck.Strength) {
	r.headings[s.Function] = look.Lines(look.Heading(s.Function), look.Paragraph(s.Summary()))
	r.add(r.headings[s.Function])
	for _, survivor := range s.Survivors {
		r.addLine(survivor.Line, "It passes "+survivor.Message+".", false)
	}
	if len(s.Survivors) > 0 {
		r.add(look.Quiet(look.Paragraph("A change that passes may make no difference. If it does make one, add an example that shows it.")))
	}
}

// addLine says something about a line, or with 0 about the whole file.
func (r *review) addLine(line int, text string, isWrong bool) {
	if line == 0 {
		r.add(look.Paragraph(text))
		return
	}
	r.editor.Flagged = append(r.editor.Flagged, line)
	button := widget.NewButton(fmt.Sprint("Line ", line), func() { r.mark(line, isWrong) })
	r.add(look.Row([]float32{0, 1}, container.NewVBox(button), look.Paragraph(text)))
}

func (r *review) mark(line int, isWrong bool) {
	var problem codeview.Problem
	if isWrong {
		problem.Line = line
	}
	r.editor.SetProblem(problem)
	r.editor.SetMark(codeview.Mark{Line: line, IsWrong: isWrong})
	if line > 0 {
		r.editor.ScrollTo(line) // so that what follows it can be read too, such as an example's answer
	}
}

// goToFindings marks the first problem, or else the first warning.
func (r *review) goToFindings() {
	r.scroll.ScrollToTop()
	if problems, warnings := r.report.Problems, r.report.Warnings; len(problems) > 0 {
		r.mark(problems[0].Line, true)
	} else if len(warnings) > 0 {
		r.mark(warnings[0].Line, false)
	}
}

// goToSurvivors marks the first of an exercise that has some.
func (r *review) goToSurvivors(s pycheck.Strength) {
	look.LayOut(r.list)
	r.scroll.ScrollToOffset(r.headings[s.Function].Position())
	r.mark(s.Survivors[0].Line, false)
}
