package simtab

import (
	"errors"
	"fmt"

	"petrilab/gridops/util/userfile"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/galleryview"
	"petrilab/gui/internal/route"
	"petrilab/gui/internal/runstate"
	"petrilab/sim"
	"petrilab/sim/dishpaint"
	"petrilab/sim/gallery"
	"petrilab/sim/live"
	"petrilab/sim/sketch"
	"petrilab/storage"
)

// ShowGallery calls loaded if the user takes one of its examples, once that is in the form.
func (t *Tab) ShowGallery(loaded func()) {
	galleryview.Show(t.form.LoadedName(), func(p sim.Preset) {
		t.work.showResults()
		t.usePreset(p)
		loaded()
	})
}

func (t *Tab) usePreset(p sim.Preset) {
	t.lens.byFounder, t.lens.trait = gallery.ShowsFounders(p), dishpaint.UsualTrait(p.Scenario)
	t.useScenario(p.Scenario, p.LookFor)
}

// OpenScenario fills the form from a saved model.
func (t *Tab) OpenScenario(item storage.Item) { t.models.open(item) }

// OpenModel fills the form from a model that was made elsewhere in the app.
func (t *Tab) OpenModel(s sim.Scenario) {
	t.work.showResults()
	t.reset() // any run is saved, and must not stand in place of the dish
	t.useScenario(s, "This is a dish from the Growth tab. Here its bacteria divide at random times, and not in cycles.")
}

// OpenFile fills the form from a scenario file, or offers to take a picture for its map.
func (t *Tab) OpenFile(path string) {
	if sketch.IsPicture(path) {
		if t.work.enter(drawingStart) {
			t.work.drawing.OpenPicture(path)
		}
		return
	}
	desk.LoadFile(t.desk, path, sim.ReadScenario, func(s sim.Scenario) {
		if s.Name() == (sim.Scenario{}).Name() {
			s = s.WithName(userfile.Stem(path))
		}
		t.useScenario(s, "")
	})
}

// Scenario returns what the form says, and its first problem as far as that is known. It does not wait for a check.
func (t *Tab) Scenario() (sim.Scenario, error) {
	problem := t.form.FirstProblem()
	if errors.Is(problem, runstate.ErrUnchecked) {
		problem = nil
	}
	return t.form.Scenario(), problem
}

// ShowScenario fills the form, unless it has this scenario already.
func (t *Tab) ShowScenario(to route.Model) {
	s := to.Scenario.WithLessonOfKin(t.form.Scenario())
	if current, problem := t.Scenario(); to.Run || problem != nil || !s.Same(current) || !s.Data().Equal(current.Data()) || !s.SameLesson(current) {
		t.useScenario(s, "")
	}
	if to.Equations {
		t.work.showResults()
		t.chart.curves.toggle.SetChecked(true)
	}
	if to.Run {
		t.startFromForm(func() {
			t.session.Run().SetSpeed(live.FlatOut)
			t.controls.order((*live.Runner).Play)
		})
	}
}

func (t *Tab) useScenario(s sim.Scenario, about string) {
	t.models.load(s, about)
	t.formLoaded()
	isOnlyRewound := t.session.Phase() == live.Paused && t.session.Frame != nil && t.session.Frame.Sealed
	if !t.session.Going() || isOnlyRewound {
		t.reset()
		t.desk.Status.Say(fmt.Sprintf("Loaded “%s”.", s.Name()))
	}
	if isBlank := len(s.Reactions())+len(s.Derived()) == 0; s.IsFlask() && !isBlank {
		t.checker.whenValid(func() {
			if t.form.RunProblem() != nil { // so its equations are all that there is to see
				t.chart.curves.toggle.SetChecked(true)
			}
		})
	}
}

// OpenRun shows a saved run and its form without simulating, and then repeats it if asked.
func (t *Tab) OpenRun(item storage.Item, again bool) {
	t.desk.Status.Working(fmt.Sprintf("Opening “%s”…", item.Name))
	desk.OpenItem(t.desk, item.ID, (*storage.Store).Run, func(item storage.Item, record *sim.Record) {
		t.showSaved(record, item.Name)
		t.models.loadRun(record.Scenario)
		t.formLoaded()
		t.desk.Status.Say(fmt.Sprintf("Opened “%s”.", item.Name))
		t.desk.Keep(openRunKey, item.ID)
		if again {
			t.controls.runAgain()
		}
	})
}

func (t *Tab) reopenLastRun() {
	var id int64
	if t.desk.Recall(openRunKey, &id); id == 0 {
		return
	}
	desk.ReadItem(t.desk, id, (*storage.Store).Run, func(item storage.Item, record *sim.Record, err error) {
		if err == nil && t.session.Phase() == live.Ready { // it may have been deleted since
			t.showSaved(record, item.Name)
		}
	})
}

func (t *Tab) showSaved(record *sim.Record, name string) {
	t.panels.backToSummary() // the others would have it replayed
	t.start(name, record.Scenario, func(options live.Options) *live.Runner { return live.Open(record, options) })
	t.show(&live.Frame{Record: record, Whole: record, Name: name, Sealed: true})
	t.fit()
}
