package simtab

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
	"petrilab/sim"
	"petrilab/sim/live"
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

const repeatMark = " (again)"

type run struct {
	*live.Runner
	name      string
	repeats   *sim.Record
	abandoned atomic.Bool // the tab has moved on, but the run is still saved
	seen      *live.Frame
}

func (t *Tab) speedChanged(step float64) {
	t.speedLabel.SetText(speeds[int(step)].label)
	t.memory.Changed()
	if t.run != nil {
		t.run.SetSpeed(speeds[int(step)].factor)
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
	if t.going() || t.startFromForm() {
		t.run.Step()
		t.setPhase(paused)
	}
}

// stopRun answers at once. The last frame of a large dish follows when it is made.
func (t *Tab) stopRun() {
	if t.going() {
		t.run.Stop()
		t.setPhase(ended)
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
	t.show(nil)
	t.title.SetText("")
	t.formChanged()
}

func (t *Tab) abandon() {
	t.preview.Cancel()
	if t.run != nil {
		t.run.abandoned.Store(true)
		t.run.Stop()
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
	return t.start(t.form.scenario, titleOf(t.form.scenario), nil)
}

func (t *Tab) formIsValid() bool {
	if t.form.invalid != nil {
		t.refusal = t.form.invalid
		t.desk.Status.Fail(t.refusal)
		t.form.showProblem()
	}
	return t.form.invalid == nil
}

func (t *Tab) runAgain() {
	if t.shown.Engine != sim.EngineVersion {
		t.desk.Status.Fail(fmt.Errorf("this run was made by engine version %d, and version %d would not repeat it; Run starts a new one",
			t.shown.Engine, sim.EngineVersion))
	} else if t.start(t.shown.Scenario, fmt.Sprintf("%.190s", strings.TrimSuffix(t.title.Text, repeatMark))+repeatMark, t.shown) {
		t.resume()
	}
}

func (t *Tab) start(s sim.Scenario, name string, repeats *sim.Record) bool {
	r := &run{name: name, repeats: repeats}
	var err error
	t.runs.Add(1)
	r.Runner, err = live.Start(s, live.Options{
		Repeat:  repeats,
		OnFrame: t.desk.Queue.Coalesce(t.showLatest),
		OnEnd: func(record *sim.Record) {
			defer t.runs.Done()
			t.desk.Queue.Post(func() { t.runEnded(r, record) })
			t.saveRun(r, record)
		},
	})
	if err != nil {
		t.runs.Done()
		t.desk.Status.Fail(err)
		return false
	}
	t.abandon()
	t.run = r
	r.SetSpeed(speeds[int(t.speed.Value)].factor)
	t.setPhase(paused)
	t.title.SetText(name)
	t.chart.Reset()
	look.Enable(false, t.again)
	return true
}

func titleOf(s sim.Scenario) string { return (&sim.Record{Scenario: s}).Title() }

func (t *Tab) showLatest() {
	if t.run == nil || !t.visible {
		return
	}
	frame := t.run.Frame()
	if frame == nil || frame == t.run.seen {
		return
	}
	t.run.seen = frame
	t.show(frame.Record)
	if e := frame.Stepped; e != nil && t.phase == paused {
		t.desk.Status.Say(describe(e, frame.Events))
	}
}

func describe(e *sim.Event, number int64) string {
	who := "the dish"
	if e.X >= 0 {
		who = fmt.Sprintf("cell (%d, %d)", e.X, e.Y)
	}
	if e.ID != 0 {
		who = fmt.Sprintf("%s %d in %s", e.Species, e.ID, who)
	}
	return fmt.Sprintf("Event %s at t = %s · %s · %v · %s", look.Count(number), look.Short(e.Time, 6), who, e.Kind, e.Outcome)
}

func (t *Tab) runEnded(r *run, record *sim.Record) {
	if t.run == r {
		t.run = nil
		t.setPhase(ended)
		t.show(record)
		t.desk.Status.Working("Saving…")
	}
}

// saveRun is called on the run's own goroutine, so that it works while the app quits too.
func (t *Tab) saveRun(r *run, record *sim.Record) {
	desk.Change(t.desk, func(ctx context.Context, store *storage.Store) (storage.Item, error) {
		item, err := store.SaveRun(ctx, r.name, record)
		if err == nil && !r.abandoned.Load() {
			_ = store.SetState(ctx, openRunKey, item.ID) // the run itself is safe
		}
		return item, err
	}, func(item storage.Item) {
		saved := fmt.Sprintf("Saved in the library as “%s”.", item.Name)
		switch original := r.repeats; {
		case original == nil || record.Ending == sim.Unfinished && record.Events < original.Events:
			t.desk.Status.Say(saved)
		case record.Digest == original.Digest:
			t.desk.Status.Say(fmt.Sprintf("Reproduced exactly: all %s events match. %s", look.Count(record.Events), saved))
		default:
			t.desk.Status.Fail(errors.New("the run came out differently from the saved one, which should never happen; both are in the library"))
		}
	})
}

func (t *Tab) formChanged() {
	t.memory.Changed()
	t.picker.SetQuietly(t.form.scenario.Name())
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
		t.show(start)
	})
}
