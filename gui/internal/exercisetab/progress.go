package exercisetab

import (
	"context"
	"maps"

	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/storage"
)

const progressTarget = "progress"

// progress is how far the learner has got. A change shows at once, and whether or not the library can be written to.
type progress struct {
	desk      *desk.Desk
	onChanged func()
	of        map[string]storage.Progress // each exercise, by its key
	changes   int                         // in this window
}

func (p *progress) set(all map[string]storage.Progress) {
	p.of = all
	p.onChanged()
}

func (p *progress) record(attempt storage.Attempt) {
	all := maps.Collect(maps.All(p.of))
	all[attempt.Exercise] = all[attempt.Exercise].With(attempt)
	p.changes++
	p.set(all)
	p.desk.Save(autosave.Change{
		Target: progressTarget,
		Adds:   true,
		What:   "your progress in the exercises",
		Write:  func(ctx context.Context, store *storage.Store) error { return store.AddAttempt(ctx, attempt) },
	}, func() {})
}

func (p *progress) recordVerdicts(report *pycheck.Report) {
	for _, v := range report.Verdicts {
		p.recordVerdict(v)
	}
}

func (p *progress) recordVerdict(v pycheck.Verdict) {
	if !v.IsUnwritten() {
		p.record(storage.Attempt{Exercise: v.Exercise.Key(), Level: storage.OwnCode, Correct: v.Failure == nil})
	}
}

func (p *progress) reset() {
	p.changes++
	p.set(nil)
	p.desk.Save(autosave.Change{
		Target: progressTarget,
		What:   "the reset of your progress",
		Write:  func(ctx context.Context, store *storage.Store) error { return store.ResetProgress(ctx) },
	}, func() { p.desk.Status.Say("Progress is reset.") })
}

// adopt takes what another window or an import has added.
func (p *progress) adopt() { readNews(p.desk, &p.changes, (*storage.Store).Progress, p.set) }

// readNews calls take with what it reads, unless that fails, or may lack one of this window's changes.
func readNews[T any](d *desk.Desk, changes *int, read func(*storage.Store, context.Context) (T, error), take func(T)) {
	before := *changes
	desk.Read(d, func(ctx context.Context, store *storage.Store) (T, error) {
		return read(store, ctx)
	}, func(news T, err error) {
		if err == nil && *changes == before && d.Unsaved() == 0 {
			take(news)
		}
	})
}
