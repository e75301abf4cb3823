// Package live runs a world at a chosen pace on its own goroutine, and offers
// frames of it. It can rewind the run, branch it and take it further. It serves
// only the app.
package live

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"petrilab/sim"
	"petrilab/sim/record"
)

// FlatOut is the speed with no pacing.
var FlatOut = math.Inf(1)

// RunLength is how long a whole run takes at speed 1.
const RunLength = 10 * time.Second

// Options configure a [Runner]. The callbacks are called on its goroutine.
type Options struct {
	Name    string
	OnFrame func()
	// OnEnd is given each run to keep: one that ends or is stopped, and one that a branch leaves.
	OnEnd        func(name string, r *sim.Record)
	OnError      func(error)
	OnReproduced func(*sim.Record) // after [Runner.Again]
}

// Runner owns one run. Its methods never wait for the simulation, but for Wait.
type Runner struct {
	latest atomic.Pointer[Frame]
	stride atomic.Int64
	wake   chan struct{}
	done   chan struct{}

	mu sync.Mutex
	orders
	stopped bool // by Stop or from the start, with no order since that moves it
	resumed bool // it was told to play, and has not come to rest since, so the latest frame may be of an earlier end
	jobs    []job
	ctx     context.Context // of the jobs queued since the last Cancel
	cancel  context.CancelFunc
}

// orders is what the goroutine should do when it has no job.
type orders struct {
	playing, closing bool
	speed            float64
}

// work is done on the goroutine, and gives up when the player's context is done.
type work func(*player) error

type job struct {
	ctx  context.Context
	seek bool // a newer seek makes it pointless
	do   work
}

// Start places the program's bacteria, and then waits for Play or Step. It returns at once, however large the dish is.
func Start(program *sim.Program, options Options) *Runner {
	return launch(options, func(p *player) {
		p.world = program.Start()
		p.place()
	})
}

// Open shows the end of a saved run. It simulates nothing until it is asked to look inside,
// unless a correction may have changed the run.
func Open(saved *sim.Record, options Options) *Runner {
	r := launch(options, func(p *player) {
		p.whole, p.kept, p.sealed, p.unchecked, p.broken = saved, saved, true, true, saved.Replayable()
	})
	r.order(func() {
		r.stopped = true
		r.queue((*player).checkIfSuspect)
	})
	return r
}

func launch(options Options, begin func(*player)) *Runner {
	r := &Runner{orders: orders{speed: 1}, wake: make(chan struct{}, 1), done: make(chan struct{})}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	p := &player{Options: options, runner: r, name: readName(options.Name), stale: true}
	p.checkpoints, p.onProgress = newCheckpoints(), p.showProgress
	go func() {
		defer close(r.done)
		begin(p)
		p.serve()
	}()
	return r
}

// Frame returns the latest frame, or nil before the first.
func (r *Runner) Frame() *Frame { return r.latest.Load() }

// Play sets the run going from the moment on show.
func (r *Runner) Play() { r.order(func() { r.setPlaying(true) }) }

// Pause holds the run where it is.
func (r *Runner) Pause() { r.order(func() { r.playing = false }) }

// SetSpeed sets the pace, as a multiple of one run in [RunLength].
func (r *Runner) SetSpeed(speed float64) { r.order(func() { r.speed = speed }) }

// SetStride says how many cells share a pixel along each axis, so that frames while playing need have only one of them.
func (r *Runner) SetStride(cells int) { r.stride.Store(int64(cells)) }

// Step pauses the run and processes one event.
func (r *Runner) Step() { r.move(false, (*player).stepForward) }

// StepBack pauses the run and takes back one event.
func (r *Runner) StepBack() { r.move(false, (*player).stepBack) }

// Seek pauses the run and shows it at an earlier time, or at any that it has reached.
func (r *Runner) Seek(time float64) {
	r.seek(func(p *player) moment { return moment{p.whole.Events, max(time, 0)} })
}

// SeekEvent is [Runner.Seek] to just after an event.
func (r *Runner) SeekEvent(number int64) { r.seek(func(*player) moment { return afterEvent(number) }) }

func (r *Runner) seek(target func(*player) moment) {
	r.order(func() {
		if last := len(r.jobs) - 1; last >= 0 && r.jobs[last].seek {
			r.jobs = r.jobs[:last]
		}
		r.setPlaying(false)
		r.jobs = append(r.jobs, job{r.ctx, true, func(p *player) error {
			p.catchUp()
			return p.seek(p.ctx, target(p))
		}})
	})
}

// Look changes what the frames show of the inside of the run.
func (r *Runner) Look(view View) {
	r.order(func() { r.queue(func(p *player) error { return p.look(p.ctx, view) }) })
}

// Intervene pauses the run and changes it at the moment on show, which makes a branch.
func (r *Runner) Intervene(i record.Intervention) {
	r.move(false, func(p *player) error { return p.intervene(i, "") })
}

// Adjust changes a parameter at the moment on show, and lets the run play on. It makes a branch only of a run that is rewound or over.
func (r *Runner) Adjust(symbol, value string) {
	r.order(func() {
		r.stopped = false
		r.queue(func(p *player) error {
			return p.adjust(record.Intervention{Action: record.SetMeanTime, Symbol: symbol, Value: value})
		})
	})
}

// Stop ends the run at the furthest that it has got, and shows that.
func (r *Runner) Stop() {
	r.Cancel()
	r.order(func() {
		r.playing = false
		r.stopped = true
		r.queue((*player).stop)
	})
}

// GoOn plays on from the end of a run that is over, up to a duration of at least its TS.
func (r *Runner) GoOn(duration string) {
	r.move(true, func(p *player) error { return p.goOn(duration) })
}

// Again plays a run that is over from its start, and checks it against its digest.
func (r *Runner) Again() { r.move(true, (*player).again) }

// Cancel gives up any replay that is under way or waiting.
func (r *Runner) Cancel() {
	r.order(func() {
		r.cancel()
		r.ctx, r.cancel = context.WithCancel(context.Background())
	})
}

// Pending returns a function that waits until the orders given so far have been carried out.
func (r *Runner) Pending() (wait func()) {
	reached := make(chan struct{})
	r.order(func() {
		r.queue(func(*player) error {
			close(reached)
			return nil
		})
	})
	return func() {
		select {
		case <-reached:
		case <-r.done:
		}
	}
}

// Close hands an unfinished run to OnEnd, and ends the goroutine.
func (r *Runner) Close() {
	r.order(func() {
		r.cancel()
		r.closing, r.playing = true, false
	})
}

// Wait returns once the goroutine has ended, after Close.
func (r *Runner) Wait() { <-r.done }

// move queues work that moves the run, which is then playing or paused.
func (r *Runner) move(playing bool, do work) {
	r.order(func() {
		r.setPlaying(playing)
		r.queue(do)
	})
}

// setPlaying goes with an order that moves the run, so it is no longer stopped.
func (r *Runner) setPlaying(playing bool) {
	r.playing = playing
	r.resumed = r.resumed || playing
	r.stopped = false
}

func (r *Runner) queue(do work) {
	r.jobs = append(r.jobs, job{ctx: r.ctx, do: do})
}

func (r *Runner) order(change func()) {
	r.mu.Lock()
	change()
	r.mu.Unlock()
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// takeOrders hands over the first job. With none, a run at its end stops playing.
func (r *Runner) takeOrders(atEnd bool) (first *job, o orders) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.jobs) > 0 {
		first, r.jobs = new(r.jobs[0]), r.jobs[1:]
	} else if atEnd {
		r.playing = false
	}
	r.resumed = r.resumed && (first != nil || r.playing)
	return first, r.orders
}

// overtaken reports whether a seek is next in line.
func (r *Runner) overtaken() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.jobs) > 0 && r.jobs[0].seek
}

func (r *Runner) currentContext() context.Context {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ctx
}

// Phase is how far a run has got, as its controls show it.
type Phase int

// The phases.
const (
	Ready Phase = iota // there is no run yet, so no [Runner] is in this phase
	Running
	Paused
	Ended
)

// Phase follows Play, Pause and Stop at once, though the frame that shows it may be still to come.
func (r *Runner) Phase() Phase {
	r.mu.Lock()
	defer r.mu.Unlock()
	frame := r.Frame()
	switch {
	case r.playing:
		return Running
	case r.stopped || !r.resumed && frame != nil && frame.Sealed && !frame.Rewound():
		return Ended
	}
	return Paused
}
