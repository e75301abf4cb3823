// Package live runs a world at a chosen pace on its own goroutine, and offers
// frames of it. It serves only the app, and its API may change.
package live

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"petrilab/sim"
)

// FlatOut is the speed with no pacing.
var FlatOut = math.Inf(1)

const (
	// RunLength is how long a whole run takes at speed 1.
	RunLength = 10 * time.Second

	frameInterval = time.Second / 30
	// A frame of a large dish takes a while to make. Working this many times as
	// long before the next one leaves most of the time to the simulation.
	workPerFrame = 7
	// Commands are noticed between batches, which take a few milliseconds at most.
	batch = 4096
)

// Frame is an immutable view of the run.
type Frame struct {
	*sim.Record
	Stepped *sim.Event // the event just processed, if the frame follows a step
}

// Options configure a [Runner]. The callbacks are called on its goroutine.
type Options struct {
	// Repeat is an earlier run of the same scenario. If that one was stopped,
	// this one stops at the same event.
	Repeat  *sim.Record
	OnFrame func()
	OnEnd   func(*sim.Record) // called once, when the run ends or is stopped
}

// Runner owns one world. Its methods never wait for the simulation, but for Wait.
type Runner struct {
	options Options
	latest  atomic.Pointer[Frame]
	wake    chan struct{}
	done    chan struct{}

	mu     sync.Mutex
	orders orders

	// The rest belongs to the goroutine.
	world     *sim.World
	duration  float64
	nextFrame time.Time
}

type orders struct {
	playing, stop bool
	speed         float64
	steps         int
}

// Start places the scenario's bacteria, and then waits for Play or Step.
func Start(s sim.Scenario, options Options) (*Runner, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	r := &Runner{
		options: options, duration: s.Duration(), orders: orders{speed: 1},
		wake: make(chan struct{}, 1), done: make(chan struct{}),
	}
	go func() {
		defer close(r.done)
		r.world, _ = sim.NewWorld(s) // validated above; allocating a large one takes a moment
		r.run()
		r.publishIfChanged()
		r.world = nil
		r.options.OnEnd(r.Frame().Record)
	}()
	return r, nil
}

// Play sets the run going.
func (r *Runner) Play() { r.order(func(o *orders) { o.playing = true }) }

// Pause holds the run where it is.
func (r *Runner) Pause() { r.order(func(o *orders) { o.playing = false }) }

// Step pauses the run and processes one event.
func (r *Runner) Step() { r.order(func(o *orders) { o.playing = false; o.steps++ }) }

// Stop ends the run where it is.
func (r *Runner) Stop() { r.order(func(o *orders) { o.stop = true }) }

// SetSpeed sets the pace, as a multiple of one run in [RunLength].
func (r *Runner) SetSpeed(speed float64) { r.order(func(o *orders) { o.speed = speed }) }

// Frame returns the latest frame, or nil before the first.
func (r *Runner) Frame() *Frame { return r.latest.Load() }

// Wait returns once the run has ended and OnEnd has returned.
func (r *Runner) Wait() { <-r.done }

func (r *Runner) order(change func(*orders)) {
	r.mu.Lock()
	change(&r.orders)
	r.mu.Unlock()
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// takeOrders hands over at most one of the steps that are waiting.
func (r *Runner) takeOrders() orders {
	r.mu.Lock()
	defer r.mu.Unlock()
	taken := r.orders
	r.orders.steps = max(taken.steps-1, 0)
	return taken
}

func (r *Runner) run() {
	r.place()
	for !r.over() {
		switch o := r.takeOrders(); {
		case o.stop:
			return
		case o.steps > 0:
			r.step(o.steps == 1)
		case o.playing:
			r.play(o.speed)
		default:
			r.publishIfChanged()
			<-r.wake
		}
	}
}

func (r *Runner) place() {
	r.nextFrame = time.Now().Add(frameInterval)
	for r.world.Placing() && !r.over() && !r.stopping() {
		placeSome(r.world, r.budget())
		r.publishIfDue()
	}
}

func (r *Runner) stopping() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.orders.stop
}

func (r *Runner) step(show bool) {
	if r.budget() == 0 {
		r.world.Advance(r.options.Repeat.Time, 0)
		return
	}
	if event, ok := r.world.Step(); ok && show {
		r.publish(&event)
	}
}

// play keeps the simulated clock in step with the real one until there are new orders.
func (r *Runner) play(speed float64) {
	began, from := time.Now(), r.world.Time()
	for !r.over() {
		until := math.Inf(1)
		if speed != FlatOut {
			until = from + r.duration*speed*float64(time.Since(began))/float64(RunLength)
		}
		if r.repeatsAStop() {
			until = min(until, r.options.Repeat.Time)
		}
		caughtUp := r.world.Advance(until, r.budget())
		if r.over() {
			return
		}
		r.publishIfDue()
		if r.interrupted(caughtUp) {
			return
		}
	}
}

// interrupted reports whether there are new orders. With time to spare, it
// waits for them until the next frame is due.
func (r *Runner) interrupted(timeToSpare bool) bool {
	select {
	case <-r.wake:
		return true
	default:
		if !timeToSpare {
			return false
		}
	}
	select {
	case <-r.wake:
		return true
	case <-time.After(time.Until(r.nextFrame)):
		return false
	}
}

func (r *Runner) repeatsAStop() bool {
	return r.options.Repeat != nil && r.options.Repeat.Ending == sim.Unfinished
}

func (r *Runner) budget() int64 {
	if r.repeatsAStop() {
		return min(batch, r.options.Repeat.Events-r.world.Events())
	}
	return batch
}

func (r *Runner) over() bool {
	return r.world.Ending() != sim.Unfinished || r.budget() == 0 && r.world.Time() >= r.options.Repeat.Time
}

func (r *Runner) publishIfDue() {
	if !time.Now().Before(r.nextFrame) {
		r.publish(nil)
	}
}

func (r *Runner) publishIfChanged() {
	if f, w := r.Frame(), r.world; f == nil || f.Events != w.Events() || f.Time != w.Time() || f.Ending != w.Ending() {
		r.publish(nil)
	}
}

func (r *Runner) publish(stepped *sim.Event) {
	began := time.Now()
	r.latest.Store(&Frame{Record: r.world.Record(), Stepped: stepped})
	r.nextFrame = began.Add(max(frameInterval, (1+workPerFrame)*time.Since(began)))
	r.options.OnFrame()
}
