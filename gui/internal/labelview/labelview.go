// Package labelview is the dialog that gives a model its own words, and its sliders their ends.
package labelview

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/sim/draft"
)

type view struct {
	box     look.Dialog
	form    *runstate.Form
	labels  draft.Labels
	problem *widget.Label
	changed func()
}

// Show opens the dialog, and calls changed once the form has the new labels.
func Show(d *desk.Desk, form *runstate.Form, changed func()) {
	if err := form.SpeciesProblem(); err != nil {
		d.Status.Fail(fmt.Errorf("the model can get labels once this is corrected: %w", err))
		return
	}
	v := &view{form: form, labels: draft.LabelsOf(form.Scenario()), problem: look.Paragraph(""), changed: changed}
	v.problem.Importance = widget.DangerImportance
	individuals := v.field(&v.labels.Individuals, "such as people")
	words := look.Row([]float32{0, 1, 0, 1},
		widget.NewLabel("What is counted"), individuals,
		widget.NewLabel("Time is in"), v.field(&v.labels.Time, "such as days"))
	list := container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 0, 0, 8), v.parameterRows()))
	heading := look.Section("What each parameter means, and the ends of its slider")
	v.box.Fit(50, 30, fyne.NewSize(60, 30))
	v.box.Show("Labels and ranges", look.Column(list, words, heading, list, v.problem),
		v.box.Dismiss("Cancel"), v.box.Button("Use them", widget.HighImportance, v.submit))
	look.Focus(individuals)
}

func (v *view) parameterRows() fyne.CanvasObject {
	rows, parameters := container.NewVBox(), v.labels.Parameters
	for i := range min(len(parameters), runstate.MostFields) {
		p := &parameters[i]
		usual, _ := v.form.Scenario().Parameter(p.Symbol)
		rows.Add(look.Row([]float32{0, 1, 0, 0},
			look.Wide(8, look.Label(p.Symbol)),
			v.field(&p.Sentence, usual.Comment()),
			look.Wide(5.5, v.field(&p.Low, "from")),
			look.Wide(5.5, v.field(&p.High, "to"))))
	}
	if len(parameters) > runstate.MostFields {
		rows.Add(look.Quiet(look.Paragraph("The other parameters can be labelled in the model's text.")))
	}
	return rows
}

func (v *view) field(text *string, hint string) *look.Entry {
	entry := v.box.Field(look.NewEntry(), v.submit)
	entry.PlaceHolder = hint
	entry.SetText(*text)
	entry.OnChanged = func(typed string) {
		*text = typed
		_, err := v.labels.Scenario(v.form.Scenario())
		v.showProblem(err)
	}
	return entry
}

func (v *view) showProblem(err error) {
	text := ""
	if err != nil {
		text = desk.Sentence(err)
	}
	look.SetText(v.problem, text)
}

func (v *view) submit() {
	if err := v.form.SetLabels(v.labels); err != nil {
		v.showProblem(err)
		return
	}
	v.box.Hide()
	v.changed()
}
