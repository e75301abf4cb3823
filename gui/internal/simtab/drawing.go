package simtab

import (
	"fmt"
	"slices"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/route"
	"petrilab/sim"
	"petrilab/sim/live"
	"petrilab/sim/plot"
	"petrilab/sim/sketch"
)

func (t *Tab) isDrawing() bool { return t.drawing.Content.Visible() }

// showDrawing puts the drawing of the start in place of the results, and reports whether it could.
func (t *Tab) showDrawing() bool {
	if err := t.form.TextProblem(); err != nil {
		t.desk.Status.Fail(fmt.Errorf("the start cannot be drawn until the model's text is corrected: %w", err))
		return false
	}
	t.editSpecies(false)
	t.drawing.Follow()
	t.drawing.Content.Show()
	t.results.Hide()
	t.content.Refresh()
	look.Focus(t.drawing.Pad)
	return true
}

func (t *Tab) hideDrawing() {
	if !t.isDrawing() {
		return
	}
	t.drawing.Pad.Interrupt()
	t.drawing.Content.Hide()
	t.results.Show()
	t.content.Refresh()
	t.editor.Load()
	if t.session.Phase() == live.Ready {
		t.showStart()
	}
}

func (t *Tab) toggleDrawing() {
	if t.isDrawing() {
		t.hideDrawing()
	} else {
		t.showDrawing()
	}
}

// whileDrawing is [Tab.whileEditing] for the drawing. otherwise may be nil.
func (t *Tab) whileDrawing(command, otherwise func()) func() {
	return func() {
		if t.isDrawing() {
			command()
		} else if otherwise != nil {
			otherwise()
		}
	}
}

// OpenModel fills the form from a model that was made elsewhere in the app.
func (t *Tab) OpenModel(s sim.Scenario) {
	t.editSpecies(false)
	t.reset() // any run is saved, and must not stand in place of the dish
	t.useScenario(s, "This is a dish from the Growth tab. Here its bacteria divide at random times, and not in cycles.")
}

// offerToKeepPainting says that bacteria painted at time 0 belong to this run alone.
func (t *Tab) offerToKeepPainting(f *live.Frame) {
	speciesIn := map[int]int{}
	for _, i := range f.Interventions {
		for _, cell := range i.Cells {
			switch i.Action {
			case sim.AddBacteria:
				speciesIn[cell] = slices.Index(f.Scenario.SpeciesNames(), i.Species)
			case sim.RemoveBacteria:
				delete(speciesIn, cell)
			}
		}
	}
	if len(speciesIn) == 0 || !f.Scenario.Same(t.form.Scenario()) {
		return
	}
	t.desk.Status.Say("What you paint here is in this run only. Other runs and experiments start from the model's drawing.")
	t.desk.Status.Offer("Put it in the drawing", func() {
		if !f.Scenario.Same(t.form.Scenario()) {
			return
		}
		t.reset()
		if t.showDrawing() {
			t.drawing.Draw(speciesIn)
		}
	})
}

func (t *Tab) toggleFounders() {
	t.dish.byFounder = !t.dish.byFounder
	t.panels.update()
	t.dish.Refresh()
}

func (t *Tab) openInGrowth() {
	if t.frame == nil {
		t.desk.Status.Say("There is no dish on show yet. Press Step or Run.")
		return
	}
	if t.session.Phase() == live.Running {
		t.playOrPause()
	}
	f, run := t.frame, t.session.Run()
	desk.Load(t.desk, "the dish", func() (d route.Dish, _ error) {
		if f.Stride > 1 { // a glimpse lacks most cells, and the pause brings a whole frame
			run.Pending()()
			f = run.Frame()
		}
		d.Name = fmt.Sprintf("%s, at t = %s", f.Name, plot.Short(f.Time, 4))
		d.Cells, d.Rule = sketch.ToGrowth(f.Scenario.Geometry(), f.Cell)
		return d, nil
	}, func(d route.Dish) { t.desk.Go(d) })
}
