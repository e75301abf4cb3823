package live

import (
	"context"
	"math"

	"petrilab/sim"
	"petrilab/sim/record"
)

// A moment is as far into a run as both limits allow. With an infinite time, it
// is the instant of that event.
type moment struct {
	events int64
	time   float64
}

func momentOf(w *sim.World) moment  { return moment{w.Events(), w.Time()} }
func endOf(r *sim.Record) moment    { return moment{r.Events, r.Time} }
func afterEvent(n int64) moment     { return moment{n, math.Inf(1)} }
func (m moment) past(o moment) bool { return m.events > o.events || m.time > o.time }

// timeline is a run that can be visited at any moment, by replay from a checkpoint.
type timeline struct {
	world *sim.World  // nil for a saved run that nobody has looked inside
	whole *sim.Record // the furthest that it has got, as of the last call of record
	// sealed is true once the run is over, so that the world never passes whole.
	sealed bool
	// unchecked is true until a replay has matched the digest of whole.
	unchecked bool
	arrived   bool  // the world is at the end of a sealed run
	broken    error // why it cannot be replayed

	checkpoints checkpoints
	view        View
	logs        logs
	onProgress  func(fraction float64)
}

// record returns the moment on show.
func (t *timeline) record() *sim.Record {
	if t.world == nil || t.arrived {
		return t.whole
	}
	r := t.world.Record()
	if t.whole != nil {
		r.Parent = t.whole.Parent
	}
	if !t.sealed && !t.rewound() {
		t.whole = r
	}
	return r
}

// catchUp brings whole up to date.
func (t *timeline) catchUp() {
	if !t.sealed && (t.whole == nil || momentOf(t.world).past(endOf(t.whole)) || t.world.Ending() != t.whole.Ending) {
		t.record()
	}
}

func (t *timeline) rewound() bool {
	return t.world != nil && t.whole != nil && !t.arrived && endOf(t.whole).past(momentOf(t.world))
}

func (t *timeline) atEnd() bool {
	return t.world == nil || t.arrived || t.world.Ending() != record.Unfinished
}

// advance is [sim.World.AdvanceBriefly] within the limits of a sealed run.
func (t *timeline) advance(until float64, events int64) (caughtUp bool) {
	if t.sealed {
		until, events = min(until, t.whole.Time), min(events, t.whole.Events-t.world.Events())
	}
	caughtUp = t.world.AdvanceBriefly(until, events)
	t.checkpoints.offer(t.world)
	t.noteArrival()
	return caughtUp
}

// step processes one event. After a sealed run's last, it moves the clock to the end.
func (t *timeline) step(ctx context.Context) {
	if t.sealed && t.world.Events() == t.whole.Events {
		t.advance(math.Inf(1), 0)
		return
	}
	t.world.StepContext(ctx)
	t.checkpoints.offer(t.world)
	t.noteArrival()
}

// noteArrival checks a replay that has got to the end, or can get no further.
func (t *timeline) noteArrival() {
	w := t.world
	if !t.sealed || w.Events() < t.whole.Events && w.Time() < t.whole.Time && w.Ending() == record.Unfinished {
		return
	}
	if w.Events() == t.whole.Events && w.Time() == t.whole.Time && t.whole.Ending == record.Finished {
		w.Advance(w.Time(), 0)
	}
	next := w.Pending(1)
	stuck := w.Ending() != record.Unfinished || w.Time() >= t.whole.Time && (len(next) == 0 || next[0].Time > t.whole.Time)
	if w.Events() < t.whole.Events && !stuck {
		return
	}
	if err := w.CheckAgainst(t.whole); err != nil {
		t.world, t.logs, t.broken = nil, logs{}, err
		return
	}
	t.unchecked = false
	t.arrived = stuck || w.Time() >= t.whole.Time || len(next) > 0 && next[0].Time <= t.whole.Time
}

// seek shows another moment. If it is cancelled, it shows the one before.
func (t *timeline) seek(ctx context.Context, target moment) error {
	if t.broken != nil {
		return t.broken
	}
	t.catchUp()
	if target.events > t.whole.Events || target.events == t.whole.Events && target.time > t.whole.Time && !math.IsInf(target.time, 1) {
		target = endOf(t.whole)
	}
	world, logs, arrived := t.world, t.logs, t.arrived
	var err error
	if t.unchecked {
		err = t.replayTo(ctx, endOf(t.whole), View{})
	}
	if err == nil {
		err = t.replayTo(ctx, target, t.view)
	}
	if err != nil && t.broken == nil {
		t.world, t.logs, t.arrived = world, logs, arrived
	}
	return err
}

// replayTo starts from the last checkpoint, and from ever earlier ones if that
// does not fill the logs.
func (t *timeline) replayTo(ctx context.Context, target moment, view View) error {
	for usable, back := t.checkpoints.before(target), 1; ; usable, back = usable-back, 2*back {
		if err := t.restore(usable, view); err != nil {
			return err
		}
		if err := t.runTo(ctx, target); err != nil || t.logs.filled() {
			return err
		}
	}
}

// restore goes back to the last of the first n checkpoints, or to the start.
func (t *timeline) restore(n int, view View) error {
	if n = min(n, len(t.checkpoints.worlds)); n > 0 {
		t.world = sim.ReplayFrom(t.whole, t.checkpoints.worlds[n-1])
	} else if t.world, t.broken = sim.Replay(t.whole); t.broken != nil {
		return t.broken
	}
	t.logs, t.arrived = view.startLogs(t.world), false
	return nil
}

func (t *timeline) runTo(ctx context.Context, target moment) error {
	from, exact := momentOf(t.world), math.IsInf(target.time, 1)
	for t.broken == nil {
		before := momentOf(t.world)
		left := target.events - before.events
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case exact && left <= 0 || t.atEnd() && left > 0:
			t.noteArrival()
			return t.broken
		case exact && left == 1:
			t.step(ctx)
		case exact:
			t.advance(target.time, min(batch, left-1))
		case t.advance(target.time, min(batch, left)) || t.world == nil || left <= 0 && momentOf(t.world) == before:
			return t.broken
		}
		if t.world != nil {
			done := float64(t.world.Events()-from.events) / float64(max(target.events-from.events, 1))
			t.onProgress(max(done, (t.world.Time()-from.time)/max(target.time-from.time, 1e-300)))
		}
	}
	return t.broken
}

// now returns the moment on show.
func (t *timeline) now() moment {
	if t.world == nil {
		return endOf(t.whole)
	}
	return momentOf(t.world)
}

// enter makes sure that there is a world at the moment on show.
func (t *timeline) enter(ctx context.Context) error {
	if t.world != nil && !t.unchecked {
		return nil
	}
	return t.seek(ctx, t.now())
}

// look changes the view, and replays as far as its logs need.
func (t *timeline) look(ctx context.Context, view View) error {
	before := t.view
	t.view = view
	switch {
	case view.logsOf() == View{} && t.world != nil:
		t.world.StopLogs()
		t.logs = logs{}
	case view == View{} || t.world != nil && view.logsOf() == before.logsOf():
	default:
		if err := t.seek(ctx, t.now()); err != nil {
			t.view = before
			return err
		}
	}
	return nil
}
