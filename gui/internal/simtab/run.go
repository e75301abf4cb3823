package simtab

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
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

type run struct {
	*live.Runner
	abandoned atomic.Bool // the tab has moved on, but the run is still saved
	stopping  bool        // it was told to stop, and its last frame is still to come
	replaying bool        // the status line shows the progress of a replay
}

func (t *Tab) speedChanged(step float64) {
	t.speedLabel.SetText(speeds[int(step)].label)
	t.memory.SettingChanged()
	t.applySpeed()
}

func (t *Tab) applySpeed() {
	if t.run != nil {
		t.run.SetSpeed(speeds[int(t.speed.Value)].factor)
	}
}

func (t *Tab) going() bool { return t.phase == running || t.phase == paused }

func (t *Tab) playOrPause() {
	switch {
	case t.phase == running:
		t.run.Pause()
		t.setPhase(paused)
		t.desk.Status.Say("Paused. Step goes one event at a time.")
	case t.phase == paused || t.startFromForm():
		t.resume()
	}
}

func (t *Tab) resume() {
	t.run.stopping = false
	t.editSpecies(false)
	t.applySpeed()
	t.run.Play()
	t.setPhase(running)
	t.desk.Status.Say("Running.")
}

// submit is Enter in a field, which runs what the form now says.
func (t *Tab) submit() {
	if t.startFromForm() {
		t.resume()
	}
}

func (t *Tab) stepOnce() {
	switch {
	case t.phase == ended:
		t.desk.Status.Say("This is the end of the run. Go on takes it further, and Reset starts afresh.")
	case t.going() || t.startFromForm():
		t.run.Step()
		t.setPhase(paused)
	}
}

func (t *Tab) stepBack() { t.travel((*live.Runner).StepBack) }

func (t *Tab) seek(time float64) { t.travel(func(r *live.Runner) { r.Seek(time) }) }

// travel gives an order that pauses the run at some moment.
func (t *Tab) travel(order func(*live.Runner)) {
	if t.run != nil {
		t.run.stopping = false
		order(t.run.Runner)
	}
}

// stopRun answers at once. The last frame of a large dish follows when it is made.
func (t *Tab) stopRun() {
	if !t.going() {
		return
	}
	t.run.Stop()
	t.run.stopping = true
	t.setPhase(ended)
	if t.desk.Status.Say(""); t.frame == nil || !t.frame.Sealed {
		t.desk.Status.Working("Stopped. Saving…")
	}
}

func (t *Tab) reset() {
	t.abandon()
	t.setPhase(ready)
	t.desk.Keep(openRunKey, 0)
	t.desk.Status.Say("")
	t.form.freshen()
	t.fit()
	t.panels.newRun()
	t.show(nil)
	t.title.SetText("")
	t.formChanged()
}

func (t *Tab) abandon() {
	t.preview.Cancel()
	if t.run != nil {
		t.run.abandoned.Store(true)
		t.run.Close()
		t.run = nil
	}
}

func (t *Tab) startFromForm() bool {
	t.form.freshen()
	if !t.formIsValid() {
		return false
	}
	t.form.seedUsed = true
	t.memory.Changed()
	return t.start(titleOf(t.form.scenario), func(options live.Options) (*live.Runner, error) { return live.Start(t.form.scenario, options) })
}

func (t *Tab) formIsValid() bool {
	if t.form.invalid != nil {
		t.refusal = t.form.invalid
		t.desk.Status.Fail(t.refusal)
		if t.form.showProblem(); t.form.nonsense != nil {
			t.editSpecies(true)
			t.editor.Reveal(t.form.nonsense)
		}
	}
	return t.form.invalid == nil
}

func (t *Tab) runAgain() {
	t.playAfter((*live.Runner).Again)
	t.desk.Status.Say("Running it again from its seed.")
}

func (t *Tab) playAfter(order func(*live.Runner)) {
	t.applySpeed()
	t.travel(order)
	t.setPhase(running)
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

func (t *Tab) start(name string, launch func(live.Options) (*live.Runner, error)) bool {
	r := &run{}
	whileOnShow := func(f func()) {
		t.desk.Queue.Post(func() {
			if t.run == r {
				f()
			}
		})
	}
	var err error
	r.Runner, err = launch(live.Options{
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
	if err != nil {
		t.desk.Status.Fail(err)
		return false
	}
	t.abandon()
	t.editSpecies(false)
	t.run = r
	t.runs.Go(r.Wait)
	t.setPhase(paused)
	t.title.SetText(name)
	t.chart.Reset()
	t.panels.newRun()
	return true
}

func (t *Tab) runFailed(err error) {
	t.run.replaying = false
	t.desk.Status.Fail(err)
}

func titleOf(s sim.Scenario) string { return (&sim.Record{Scenario: s}).Title() }

func (t *Tab) showLatest() {
	if t.run == nil || !t.visible {
		return
	}
	t.run.SetStride(t.dish.stride())
	f, before := t.run.Frame(), t.frame
	if f == nil || f == before || t.showReplaying(f) {
		return
	}
	over := f.Sealed && !f.Rewound()
	switch t.run.stopping = t.run.stopping && !over; {
	case t.run.Playing():
		t.setPhase(running)
	case over || t.run.stopping:
		t.setPhase(ended)
	default:
		t.setPhase(paused)
	}
	t.show(f)
	moved := before == nil || f.Events != before.Events || f.Time != before.Time
	if f.Last != nil && t.phase == paused && moved {
		t.desk.Status.Say(describe(f.Last))
	}
}

// showReplaying reports whether the frame tells only of a long replay's progress.
func (t *Tab) showReplaying(f *live.Frame) bool {
	if f.Replayed >= 0 {
		t.desk.Status.Working(fmt.Sprintf("Replaying the run: %.0f%%", 100*f.Replayed))
		t.desk.Status.Offer("Cancel", t.run.Cancel)
	} else if t.run.replaying {
		t.desk.Status.Say("")
	}
	t.run.replaying = f.Replayed >= 0
	return t.run.replaying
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
func (t *Tab) saveRun(r *run, name string, record *sim.Record) {
	t.desk.Save(autosave.Change{
		What: fmt.Sprintf("the run “%s”", name),
		Write: func(ctx context.Context, store *storage.Store) error {
			item, err := store.SaveRun(ctx, name, record)
			if err == nil && !r.abandoned.Load() {
				t.desk.Keep(openRunKey, item.ID)
			}
			return err
		},
	}, func() {
		t.showLatest()
		t.desk.Status.Say(fmt.Sprintf("Saved in the library as “%s”.", name))
	})
}

// Unfinished implements desk.Finisher.
func (t *Tab) Unfinished() string {
	if t.going() {
		return "the run in progress"
	}
	return ""
}

// Finish implements desk.Finisher. The run stays on show, and can go on if the user stays.
func (t *Tab) Finish() (wait func()) {
	if t.run == nil {
		return func() {}
	}
	t.stopRun()
	return t.run.Pending()
}

func (t *Tab) formChanged() {
	t.memory.Changed()
	t.picker.SetQuietly(t.form.scenario.Name())
	t.editor.ShowProblem(t.form.modelProblem())
	t.desk.Status.Withdraw(t.refusal)
	switch t.phase {
	case ready:
		t.showStart()
	case running, paused:
		t.desk.Status.Say("Changes apply to the next run. Press Enter in a field to start it now.")
	case ended:
	}
}

// showStart previews the dish that Run would begin with.
func (t *Tab) showStart() {
	s := t.form.scenario
	t.setPhase(ready)
	if t.form.invalid != nil {
		t.preview.Cancel()
		return
	}
	look.SetText(t.title, titleOf(s))
	const patience = 300 * time.Millisecond
	task.Start(t.desk.Queue, &t.preview, func(ctx context.Context) (*sim.Record, error) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		return live.Preview(ctx, s)
	}, func(start *sim.Record, err error) {
		t.dish.tooLarge = err != nil
		if t.show(nil); err == nil {
			t.show(&live.Frame{Record: start, Whole: start, Name: titleOf(s)})
		}
	})
}
