package simtab

import (
	"context"
	"fmt"

	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/runstate"
	"petrilab/sim"
	"petrilab/sim/live"
	"petrilab/sim/plot"
	"petrilab/storage"
)

// launcher puts runs in the session, saves them when they end, and tells of them in the status line.
type launcher struct {
	desk    *desk.Desk
	session *runstate.Session
	onFrame func()

	from      sim.Scenario // what the run on show began from
	replaying bool         // the status line shows the progress of a replay
}

// show abandons the run on show for another, or with nil for none.
func (l *launcher) show(r *runstate.Run) {
	l.session.Show(r)
	l.replaying = false
}

func (l *launcher) start(name string, s sim.Scenario, launch func(live.Options) *live.Runner) {
	r := &runstate.Run{}
	whileOnShow := func(f func()) {
		l.desk.Queue.Post(func() {
			if l.session.Run() == r {
				f()
			}
		})
	}
	r.Runner = launch(live.Options{
		Name:    name,
		OnFrame: l.desk.Queue.Coalesce(l.onFrame),
		OnEnd:   func(name string, record *sim.Record) { l.save(r, name, record) },
		OnError: func(err error) { whileOnShow(func() { l.failed(err) }) },
		OnReproduced: func(record *sim.Record) {
			whileOnShow(func() {
				l.desk.Status.Say(fmt.Sprintf("Reproduced exactly: all %s events match.", plot.Count(record.Events)))
			})
		},
	})
	l.show(r)
	l.from = s
}

func (l *launcher) failed(err error) {
	l.replaying = false
	l.desk.Status.Fail(err)
}

// showReplaying reports whether the frame tells only of a long replay's progress.
func (l *launcher) showReplaying(f *live.Frame) bool {
	if f.Replayed >= 0 {
		l.desk.Status.Working(fmt.Sprintf("Replaying the run: %.0f%%", 100*f.Replayed))
		l.desk.Status.Offer("Cancel", l.session.Run().Cancel)
	} else if l.replaying {
		l.desk.Status.Say("")
	}
	l.replaying = f.Replayed >= 0
	return l.replaying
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

// save is called on the run's own goroutine, so that it works while the app quits too.
func (l *launcher) save(r *runstate.Run, name string, record *sim.Record) {
	var savedAs string
	l.desk.Save(autosave.Change{
		What: fmt.Sprintf("the run “%s”", name),
		Write: func(ctx context.Context, store *storage.Store) error {
			var err error
			if savedAs, err = store.UnusedName(ctx, storage.KindRun, name); err != nil {
				return err
			}
			item, err := store.SaveRun(ctx, savedAs, record)
			if err == nil && !r.Abandoned() {
				l.desk.Keep(openRunKey, item.ID)
			}
			return err
		},
	}, func() {
		l.onFrame()
		l.desk.Status.Say(fmt.Sprintf("Saved in the library as “%s”.", savedAs))
	})
}
