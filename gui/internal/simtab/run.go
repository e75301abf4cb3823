package simtab

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/runstate"
	"petrilab/sim"
	"petrilab/sim/live"
	"petrilab/sim/plot"
	"petrilab/storage"
)

var speeds = []struct {
	label  string
	factor float64
}{
	{"Speed 1/100", 0.01}, {"Speed 1/30", 1.0 / 30}, {"Speed 1/10", 0.1}, {"Speed 1/3", 1.0 / 3}, {"Speed 1×", 1},
	{"Speed 2×", 2}, {"Speed 4×", 4}, {"Speed 10×", 10}, {"Flat out", live.FlatOut},
}

const normalSpeed = 4 // its place in speeds

func (t *Tab) speedChanged(step float64) {
	t.speedLabel.SetText(speeds[int(step)].label)
	t.memory.SettingChanged()
	t.applySpeed()
}

func (t *Tab) changeSpeed(steps float64) { t.speed.SetValue(t.speed.Value + steps) }

func (t *Tab) applySpeed() {
	if t.session.Run() != nil {
		t.session.Run().SetSpeed(speeds[int(t.speed.Value)].factor)
	}
}

func (t *Tab) playOrPause() {
	switch {
	case t.session.Phase() == live.Running:
		t.session.Run().Pause()
		t.showPhase()
		t.desk.Status.Say("Paused. Step goes one event at a time.")
	case t.session.Phase() == live.Paused:
		t.resume()
	default:
		t.startFromForm(t.resume)
	}
}

func (t *Tab) resume() {
	t.editSpecies(false)
	t.applySpeed()
	t.session.Run().Play()
	t.showPhase()
	t.desk.Status.Say("Running.")
}

// submit is Enter in a field, which runs what the form now says.
func (t *Tab) submit() { t.startFromForm(t.resume) }

func (t *Tab) stepOnce() {
	switch {
	case t.session.Phase() == live.Ended:
		t.desk.Status.Say("This is the end of the run. Go on takes it further, and Reset starts afresh.")
	case t.session.Going():
		t.step()
	default:
		t.startFromForm(t.step)
	}
}

func (t *Tab) step() {
	t.session.Run().Step()
	t.showPhase()
}

func (t *Tab) stepBack() { t.travel((*live.Runner).StepBack) }

func (t *Tab) seek(time float64) { t.travel(func(r *live.Runner) { r.Seek(time) }) }

// travel gives an order that pauses the run at some moment.
func (t *Tab) travel(order func(*live.Runner)) {
	if t.session.Run() != nil {
		order(t.session.Run().Runner)
	}
}

// stopRun answers at once. The last frame of a large dish follows when it is made.
func (t *Tab) stopRun() {
	t.stopWaiting()
	if !t.session.Going() {
		return
	}
	t.session.Run().Stop()
	t.showPhase()
	if t.desk.Status.Say(""); t.frame == nil || !t.frame.Sealed {
		t.desk.Status.Working("Stopped. Saving…")
	}
}

func (t *Tab) reset() {
	t.showRun(nil)
	t.desk.Keep(openRunKey, 0)
	t.desk.Status.Say("")
	t.form.FreshenSeed()
	t.fit()
	t.panels.newRun()
	t.show(nil)
	t.title.SetText("")
	t.formChanged()
}

// showRun abandons the run on show for another, or with nil for none.
func (t *Tab) showRun(r *runstate.Run) {
	t.stopWaiting()
	t.preview.Cancel()
	t.clearing.Cancel()
	t.session.Show(r)
	t.replaying = false
	t.showPhase()
}

// startFromForm begins a run of what the form says, if that is valid, and then calls started.
func (t *Tab) startFromForm(started func()) {
	t.form.FreshenSeed()
	t.formView.show()
	t.whenValid(func() {
		s := t.form.Scenario()
		t.form.UseSeed()
		t.memory.Changed()
		t.start(titleOf(s), s, func(options live.Options) *live.Runner { return live.StartValid(s, options) })
		started()
	})
}

func (t *Tab) runAgain() {
	t.playAfter((*live.Runner).Again)
	t.desk.Status.Say("Running it again from its seed.")
}

func (t *Tab) playAfter(order func(*live.Runner)) {
	t.applySpeed()
	t.travel(order)
	t.showPhase()
}

// askGoOn suggests the rest of a stopped run, or as long again for a finished one.
func (t *Tab) askGoOn() {
	r, duration := t.frame.Whole, t.frame.Scenario.Duration()
	if r.Time >= duration {
		duration *= 2
	}
	suggested := strconv.FormatFloat(duration, 'f', -1, 64)
	var refused *sim.ParameterError
	if _, err := live.CheckGoOn(r, suggested); err != nil && !errors.As(err, &refused) {
		t.desk.Status.Fail(err)
		return
	}
	t.desk.Ask("Go on from t = "+plot.Short(r.Time, 6), "Go on", []desk.Field{{Label: "Until TS", Value: suggested}}, func(values []string) error {
		_, err := live.CheckGoOn(r, values[0])
		if err == nil {
			t.playAfter(func(r *live.Runner) { r.GoOn(values[0]) })
			t.desk.Status.Say("Running.")
		}
		return err
	})
}

func (t *Tab) start(name string, s sim.Scenario, launch func(live.Options) *live.Runner) {
	r := &runstate.Run{}
	whileOnShow := func(f func()) {
		t.desk.Queue.Post(func() {
			if t.session.Run() == r {
				f()
			}
		})
	}
	r.Runner = launch(live.Options{
		Name:    name,
		OnFrame: t.desk.Queue.Coalesce(t.showLatest),
		OnEnd:   func(name string, record *sim.Record) { t.saveRun(r, name, record) },
		OnError: func(err error) { whileOnShow(func() { t.runFailed(err) }) },
		OnReproduced: func(record *sim.Record) {
			whileOnShow(func() {
				t.desk.Status.Say(fmt.Sprintf("Reproduced exactly: all %s events match.", plot.Count(record.Events)))
			})
		},
	})
	t.editSpecies(false)
	t.showRun(r)
	t.launched = s
	t.showOutdated()
	t.title.SetText(name)
	t.chart.Reset()
	t.panels.newRun()
}

func (t *Tab) runFailed(err error) {
	t.replaying = false
	t.desk.Status.Fail(err)
}

func titleOf(s sim.Scenario) string { return (&sim.Record{Scenario: s}).Title() }

func (t *Tab) showLatest() {
	if t.session.Run() == nil || !t.visible {
		return
	}
	t.session.Run().SetStride(t.dish.stride())
	f, before := t.session.Run().Frame(), t.frame
	if f == nil || f == before || t.showReplaying(f) {
		return
	}
	t.showPhase()
	t.show(f)
	moved := before == nil || f.Events != before.Events || f.Time != before.Time
	if f.Last != nil && t.session.Phase() == live.Paused && moved {
		t.desk.Status.Say(describe(f.Last))
		if f.Time == 0 && f.Last.Kind == sim.Intervene {
			t.offerToKeepPainting(f)
		}
	}
}

// showReplaying reports whether the frame tells only of a long replay's progress.
func (t *Tab) showReplaying(f *live.Frame) bool {
	if f.Replayed >= 0 {
		t.desk.Status.Working(fmt.Sprintf("Replaying the run: %.0f%%", 100*f.Replayed))
		t.desk.Status.Offer("Cancel", t.session.Run().Cancel)
	} else if t.replaying {
		t.desk.Status.Say("")
	}
	t.replaying = f.Replayed >= 0
	return t.replaying
}

func describe(e *sim.Event) string {
	who := "the dish"
	if e.X >= 0 {
		who = fmt.Sprintf("cell (%d, %d)", e.X, e.Y)
	}
	if e.ID != 0 {
		who = fmt.Sprintf("%s %d in %s", e.Species, e.ID, who)
	}
	return fmt.Sprintf("Event %s at t = %s · %s · %v · %s", plot.Count(e.Number), plot.Short(e.Time, 6), who, e.Kind, e.Outcome)
}

// saveRun is called on the run's own goroutine, so that it works while the app quits too.
func (t *Tab) saveRun(r *runstate.Run, name string, record *sim.Record) {
	var savedAs string
	t.desk.Save(autosave.Change{
		What: fmt.Sprintf("the run “%s”", name),
		Write: func(ctx context.Context, store *storage.Store) error {
			var err error
			if savedAs, err = store.UnusedName(ctx, storage.KindRun, name); err != nil {
				return err
			}
			item, err := store.SaveRun(ctx, savedAs, record)
			if err == nil && !r.Abandoned() {
				t.desk.Keep(openRunKey, item.ID)
			}
			return err
		},
	}, func() {
		t.showLatest()
		t.desk.Status.Say(fmt.Sprintf("Saved in the library as “%s”.", savedAs))
	})
}

// Unfinished implements desk.Finisher.
func (t *Tab) Unfinished() string {
	if t.session.Going() {
		return "the run in progress"
	}
	return ""
}

// Finish implements desk.Finisher. The run stays on show, and can go on if the user stays.
func (t *Tab) Finish() (wait func()) {
	if t.session.Run() == nil {
		return func() {}
	}
	t.stopRun()
	return t.session.Run().Pending()
}
