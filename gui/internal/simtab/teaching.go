package simtab

import (
	"context"
	"fmt"
	"io"
	"slices"

	"petrilab/gridops/teaching/practical"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/questionview"
	"petrilab/gui/internal/runstate"
	"petrilab/sim"
	"petrilab/sim/model"
	"petrilab/sim/page"
	"petrilab/sim/slider"
	"petrilab/storage"
)

// teaching sets the questions of the form's model, and makes the files that are for a class.
type teaching struct {
	desk    *desk.Desk
	form    *runstate.Form
	panel   *questionview.Panel
	reveal  func() // the panel
	changed func()
	save    func(name string, done func())
}

// goToQuestions takes a student to the box for the answer, and a teacher to the editor.
func (t *teaching) goToQuestions() {
	switch {
	case !t.form.Scenario().IsHandout():
		t.editQuestions()
	case t.panel.HasQuestions():
		t.reveal()
		t.panel.Focus()
	default:
		t.desk.Status.Say("This handout has no questions. A teacher sets them in the model that it was made from.")
	}
}

func (t *teaching) editQuestions() {
	if err := t.form.TextProblem(); err != nil {
		t.desk.Status.Fail(fmt.Errorf("the model can get questions once its text is corrected: %w", err))
		return
	}
	questionview.Edit(t.desk, t.form.Scenario().Questions(), t.setQuestions)
}

func (t *teaching) setQuestions(questions []practical.Question) {
	s, err := t.form.Scenario().WithQuestions(questions)
	if err != nil {
		t.desk.Status.Fail(err)
		return
	}
	t.form.Attach(runstate.Lesson, s)
	t.changed()
	if len(questions) > 0 {
		t.reveal()
		t.desk.Status.Say(fmt.Sprintf("The model has %s, shown as a student will see them. Use Export to give it to a class.",
			look.Plural(len(questions), "question", "questions")))
	}
}

// whenSaved first has an edited model named and saved. Students' answers go by that name, and only the teacher's copy can mark them.
// It leaves out a seed that was only drawn for the teacher's last run, or the whole class would get that run every time.
func (t *teaching) whenSaved(giveOut func(sim.Scenario)) {
	s := t.form.ToKeep()
	_, isDraft := t.form.Draft()
	if isUnsaved := t.form.Edited() || isDraft && s.IsPractical(); !isUnsaved || s.IsHandout() {
		giveOut(s)
		return
	}
	t.desk.AskName("Save it first, under the name that students will see", s.Stem(), storage.KindScenario, func(name string) {
		t.save(name, func() { giveOut(s.WithName(name)) })
	})
}

func (t *teaching) exportHandout() {
	t.whenSaved(func(s sim.Scenario) {
		exportText(t.desk, "Save the handout for students", s.Stem()+" handout.toml", sim.FormatScenario(s.ForStudents()))
	})
}

// exportPage keeps a new choice of sliders in the model. Any other leaves the model as it is, so that it needs no saving again.
func (t *teaching) exportPage() {
	questionview.ChooseSliders(t.form.Scenario(), func(symbols []string) {
		if !slices.Equal(symbols, slider.Chosen(t.form.Scenario())) {
			s, err := t.form.ToKeep().WithSliders(symbols)
			if err != nil { // another model was loaded meanwhile
				t.desk.Status.Fail(err)
				return
			}
			t.form.Attach(runstate.Lesson, s)
			t.changed()
		}
		t.whenSaved(func(s sim.Scenario) {
			t.desk.Export("Save the web page", s.Stem()+page.Extension, func(_ context.Context, w io.Writer) error { return page.Write(w, s) })
		})
	})
}

// exportModel first warns a teacher who may have meant the file for students.
func (t *teaching) exportModel() {
	s := t.form.ToExport()
	export := func() { exportText(t.desk, "Save the model's file", s.Name()+".toml", sim.FormatScenarioBriefly(s)) }
	if !s.HasRightAnswers() {
		export()
		return
	}
	t.desk.AskWhich("Not for students", model.RightAnswersWarning,
		"Make a handout", t.exportHandout, "Save with answers", export)
}

func exportText(d *desk.Desk, title, name, text string) {
	d.Export(title, name, func(_ context.Context, w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}
