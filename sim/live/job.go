package live

import (
	"context"
	"sync"
	"time"

	"petrilab/sim/experiment"
)

const batchInterval = time.Second / 4

// JobOptions say how a [Job] works, and whom it tells. The calls come from one goroutine of the job's.
type JobOptions struct {
	Workers int
	// OnProgress is called up to ten times a second, and last of all when the job is over.
	OnProgress func(*Job)
	// OnBatch is called about three times a second while replicates finish, and at
	// the end. That leaves time to save them before they are a second old.
	OnBatch func(experiment.Results)
}

// A Job runs the rest of an experiment in the background. It is safe for concurrent use.
type Job struct {
	cancel context.CancelFunc
	ended  chan struct{}

	mu       sync.Mutex
	resumed  *sync.Cond
	results  experiment.Results
	fresh    []experiment.Replicate // still to be added to the results
	from     int                    // how many were done before the job began
	began    time.Time              // moved on by each pause
	pausedAt time.Time              // zero unless paused
	over     bool
}

// Progress is a job at one moment.
type Progress struct {
	experiment.Results
	Paused, Over bool
	Left         time.Duration // an estimate, or 0 if there is none yet
}

// StartJob goes on from results, until they are done or ctx is.
func StartJob(ctx context.Context, results experiment.Results, o JobOptions) *Job {
	ctx, cancel := context.WithCancel(ctx)
	j := &Job{cancel: cancel, ended: make(chan struct{}), results: results, from: results.Finished(), began: time.Now()}
	j.resumed = sync.NewCond(&j.mu)
	context.AfterFunc(ctx, j.Resume) // paused workers must wake to see that it is over
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		defer cancel()
		for r := range results.Rest(ctx, experiment.Options{Workers: o.Workers, Hold: func() { j.hold(ctx) }}) {
			j.mu.Lock()
			j.fresh = append(j.fresh, r)
			j.mu.Unlock()
		}
	}()
	go j.report(results, finished, o)
	return j
}

func (j *Job) hold(ctx context.Context) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for !j.pausedAt.IsZero() && ctx.Err() == nil {
		j.resumed.Wait()
	}
}

func (j *Job) report(results experiment.Results, finished <-chan struct{}, o JobOptions) {
	defer close(j.ended)
	ticker := time.NewTicker(time.Second / 10)
	defer ticker.Stop()
	shown, kept := j.from, j.from
	keptAt := time.Now()
	for over := false; !over; {
		select {
		case <-ticker.C:
		case <-finished:
			over = true
		}
		results = results.With(j.takeFresh()...) // that copies them all, so it is done without the lock
		done := results.Finished()
		if done > kept && (over || time.Since(keptAt) >= batchInterval) {
			kept, keptAt = done, time.Now()
			o.OnBatch(results)
		}
		j.mu.Lock()
		j.results, j.over = results, over
		j.mu.Unlock()
		if done > shown || over {
			shown = done
			o.OnProgress(j)
		}
	}
}

func (j *Job) takeFresh() (fresh []experiment.Replicate) {
	j.mu.Lock()
	defer j.mu.Unlock()
	fresh, j.fresh = j.fresh, nil
	return fresh
}

// Progress returns the job as it stood at its last report.
func (j *Job) Progress() Progress {
	j.mu.Lock()
	defer j.mu.Unlock()
	p := Progress{Results: j.results, Paused: !j.pausedAt.IsZero(), Over: j.over}
	if done := p.Finished(); done > j.from && !p.Paused {
		p.Left = time.Duration(float64(time.Since(j.began)) * float64(p.Total()-done) / float64(done-j.from))
	}
	return p
}

// Pause holds the workers where they are, even in the middle of a run.
func (j *Job) Pause() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.pausedAt.IsZero() {
		j.pausedAt = time.Now()
	}
}

// Resume ends a pause.
func (j *Job) Resume() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if !j.pausedAt.IsZero() {
		j.began, j.pausedAt = j.began.Add(time.Since(j.pausedAt)), time.Time{}
	}
	j.resumed.Broadcast()
}

// Cancel ends the job soon. The replicates that are finished still reach OnBatch.
func (j *Job) Cancel() { j.cancel() }

// Wait returns after the job's last call.
func (j *Job) Wait() { <-j.ended }
