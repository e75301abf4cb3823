package experiment

import (
	"context"
	"iter"
	"runtime"
	"sync"

	"petrilab/sim"
	"petrilab/sim/internal/memorylimit"
)

// Replicate is one run of an experiment.
type Replicate struct {
	Point       int // from 0
	Run         int // from 1
	sim.Sampled     // at the point's times
}

// Options say how much of a plan to run, and with what. They change no replicate.
type Options struct {
	// Workers is how many runs go at once. [Plan.Workers] has the default and the limit.
	Workers int
	// From skips this many replicates, which are done already.
	From int
	// Stride, if over 1, runs only one replicate in every so many, beginning with From.
	Stride int
	// Hold, if set, is called by each worker every few milliseconds. While it blocks, the work pauses.
	Hold func()
}

// Run yields the replicates in order, point after point, until ctx is done.
// So those finished are always the first so many, and a count is all it takes to resume.
func (p *Plan) Run(ctx context.Context, o Options) iter.Seq[Replicate] {
	from, stride := max(o.From, 0), max(o.Stride, 1)
	return p.run(ctx, o, (p.Total()-from+stride-1)/stride, func(job int) int { return from + job*stride })
}

// Rest yields the replicates that the results lack, for [Results.With]. It goes round the points
// again and again, with twice as many runs each time, so that a sweep has its shape early on.
// It ignores the options From and Stride.
func (r Results) Rest(ctx context.Context, o Options) iter.Seq[Replicate] {
	var order []int
	for from, to := 0, 1; from < r.Runs; from, to = to, min(2*to, r.Runs) {
		for point := range r.Points {
			for run := max(from, len(r.At(point))); run < to; run++ {
				order = append(order, point*r.Runs+run)
			}
		}
	}
	return r.run(ctx, o, len(order), func(job int) int { return order[job] })
}

// run yields the answers to so many jobs, in order. indexOf gives a job's place among all the replicates.
func (p *Plan) run(ctx context.Context, o Options, total int, indexOf func(job int) int) iter.Seq[Replicate] {
	return func(yield func(Replicate) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var workers sync.WaitGroup
		defer workers.Wait()
		defer cancel()

		// Job j is answered in slot j mod window, and is handed out only once that slot is free.
		count := p.Workers(o.Workers)
		window := 64 * count
		jobs, slots := make(chan int, window), make([]chan Replicate, window)
		defer close(jobs)
		for job := range min(window, total) {
			slots[job] = make(chan Replicate, 1)
			jobs <- job
		}
		proceed := func() bool {
			if o.Hold != nil {
				o.Hold()
			}
			return ctx.Err() == nil
		}
		for range min(count, total) {
			workers.Go(func() { p.work(jobs, slots, indexOf, proceed) })
		}
		for job := range total {
			select {
			case <-ctx.Done():
				return
			case r := <-slots[job%window]:
				if job+window < total {
					jobs <- job + window
				}
				if !yield(r) {
					return
				}
			}
		}
	}
}

// MaxWorkers is the most runs that go at once.
const MaxWorkers = 1024

// Workers returns how many runs go at once when so many are asked for. That is
// fewer if their full dishes would take over half of the memory. With 0 it is
// the number of cores, or fewer if their dishes would take over 4 GB.
func (p *Plan) Workers(asked int) int {
	const defaultBudget = 4 << 30
	budget := memorylimit.Bytes() / 2
	if asked <= 0 {
		asked = runtime.GOMAXPROCS(0)
		budget = min(budget, defaultBudget)
	}
	largest := int64(1)
	for _, point := range p.Points {
		largest = max(largest, point.program.MostBytes())
	}
	return int(max(min(int64(asked), MaxWorkers, budget/largest), 1))
}

// work answers jobs while it may proceed. It keeps its sampler for as long as it stays at one point.
func (p *Plan) work(jobs <-chan int, slots []chan Replicate, indexOf func(job int) int, proceed func() bool) {
	var sampler *sim.Sampler
	at := -1
	for job := range jobs {
		if !proceed() {
			return
		}
		point, run := indexOf(job)/p.Runs, indexOf(job)%p.Runs+1
		if point != at {
			at, sampler = point, p.Points[point].program.NewSampler()
		}
		sampled, ok := sampler.Run(p.Seed(run), p.Points[point].Times, proceed)
		if !ok {
			return
		}
		slots[job%len(slots)] <- Replicate{Point: point, Run: run, Sampled: sampled}
	}
}
