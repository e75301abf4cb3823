package live

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"time"

	"petrilab/sim"
	"petrilab/sim/record"
)

const (
	frameInterval = time.Second / 26
	// Frames take a while to make. They are spaced so that they take at most an
	// eighth of the time. Glimpses come only from a large dish, whose every cache
	// line counts, so they take a twentieth while that is still smooth.
	workPerFrame, workPerGlimpse = 8, 20
	smoothInterval               = time.Second / 14
	// Orders are noticed between batches, which take a few milliseconds at most.
	batch = 4096
	// A replay that takes longer than this shows its progress.
	patience = 200 * time.Millisecond
)

// player is the part of a [Runner] that belongs to its goroutine.
type player struct {
	timeline
	Options
	runner *Runner

	name         runName
	ctx          context.Context // of the job in hand
	giveUpSeek   context.CancelFunc
	nextFrame    time.Time
	nextProgress time.Time
	stale        bool        // the latest frame is out of date
	kept         *sim.Record // the last one given to OnEnd
	repeating    bool
}

func (p *player) serve() {
	for {
		p.finishIfOver()
		switch next, o := p.runner.takeOrders(p.atEnd()); {
		case next != nil:
			p.perform(next)
		case o.closing:
			p.seal()
			return
		case o.playing:
			p.play(o.speed)
		default:
			if p.stale {
				p.publish(false)
			}
			<-p.runner.wake
		}
	}
}

func (p *player) perform(j *job) {
	ctx, cancel := context.WithCancel(j.ctx)
	defer cancel()
	p.ctx, p.giveUpSeek, p.nextProgress, p.stale = ctx, nil, time.Now().Add(patience), true
	if j.seek {
		p.giveUpSeek = cancel
	}
	if err := j.do(p); err != nil {
		p.runner.Pause()
		if !errors.Is(err, context.Canceled) {
			p.OnError(err)
		}
	}
	if j.seek { // so that a drag shows frames on its way
		p.publishIfDue(false)
	}
}

func (p *player) showProgress(fraction float64) {
	if time.Now().Before(p.nextProgress) {
		return
	}
	if p.giveUpSeek != nil && p.runner.overtaken() {
		p.giveUpSeek()
	}
	p.nextProgress = time.Now().Add(patience)
	if latest := p.runner.Frame(); latest != nil {
		frame := *latest
		frame.Replayed = fraction
		p.runner.latest.Store(&frame)
		p.OnFrame()
	}
}

func (p *player) place() {
	ctx := p.runner.currentContext()
	p.nextFrame = time.Now().Add(frameInterval)
	for p.world.Placing() && ctx.Err() == nil {
		placeSome(p.world, batch)
		p.publishIfDue(true)
	}
	p.stale = true
}

func (p *player) finishIfOver() {
	if !p.sealed && p.atEnd() {
		p.seal()
	}
	if p.repeating && p.atEnd() {
		if p.repeating = false; p.broken != nil {
			p.OnError(p.broken)
		} else {
			p.OnReproduced(p.whole)
		}
	}
}

// seal ends the run at the furthest that it has got, and hands it over to be kept.
func (p *player) seal() {
	if p.sealed {
		return
	}
	p.catchUp()
	p.sealed, p.arrived, p.stale = true, !p.rewound(), true
	p.keep(p.whole)
}

func (p *player) keep(r *sim.Record) {
	if p.kept == nil || !sameRun(p.kept, r) {
		p.kept = r
		p.OnEnd(p.name.String(), r)
	}
}

// sameRun also compares the changes by hand, since a digest holds only how many bacteria each one affected.
func sameRun(a, b *sim.Record) bool {
	return a.Digest == b.Digest && a.Time == b.Time && reflect.DeepEqual(a.Interventions, b.Interventions)
}

func (p *player) stop() error {
	p.seal()
	if p.repeating = false; p.rewound() {
		p.world, p.logs = nil, logs{}
		return p.look(p.ctx, p.view)
	}
	return nil
}

// checkIfSuspect replays an old run whose model a correction touches, so that a wrong result does not pass in silence.
func (p *player) checkIfSuspect() error {
	if p.whole.Revision == record.Revision {
		return nil
	}
	program, err := sim.Compile(p.ctx, p.whole.Scenario)
	if err != nil || program.Corrections() == nil {
		return err
	}
	return p.enter(p.ctx)
}

func (p *player) stepForward() error {
	if !p.atEnd() {
		p.step(p.ctx)
	}
	return nil
}

func (p *player) stepBack() error { return p.seek(p.ctx, afterEvent(max(p.now().events-1, 0))) }

func (p *player) again() error {
	if p.seal(); p.broken != nil {
		return p.broken
	}
	p.repeating = true
	return p.restore(0, p.view)
}

// play keeps the simulated clock in step with the real one until there are new orders.
func (p *player) play(speed float64) {
	runtime.LockOSThread() // or Go moves it from core to core, and it loses its cache each time
	defer runtime.UnlockOSThread()
	p.catchUp()
	began, from, duration := time.Now(), p.world.Time(), p.whole.Scenario.Duration()
	for {
		until := math.Inf(1)
		if speed != FlatOut {
			until = from + duration*speed*float64(time.Since(began))/float64(RunLength)
		}
		caughtUp := p.advance(until, batch)
		if p.stale = true; p.atEnd() {
			return
		}
		p.publishIfDue(true)
		if p.interrupted(caughtUp) {
			p.stale = true
			return
		}
	}
}

// interrupted reports whether there are new orders. With time to spare, it
// waits for them until the next frame is due.
func (p *player) interrupted(timeToSpare bool) bool {
	select {
	case <-p.runner.wake:
		return true
	default:
		if !timeToSpare {
			return false
		}
	}
	select {
	case <-p.runner.wake:
		return true
	case <-time.After(time.Until(p.nextFrame)):
		return false
	}
}

func (p *player) publishIfDue(playing bool) {
	if !time.Now().Before(p.nextFrame) {
		p.publish(playing)
	}
}

func (p *player) publish(playing bool) {
	began := time.Now()
	frame := p.frame(playing, int(p.runner.stride.Load()))
	frame.Name, p.stale = p.name.String(), false
	p.runner.latest.Store(frame)
	took := time.Since(began)
	interval := max(frameInterval, workPerFrame*took)
	if frame.Stride > 1 {
		interval = max(interval, min(workPerGlimpse*took, smoothInterval))
	}
	p.nextFrame = began.Add(interval)
	p.OnFrame()
}
