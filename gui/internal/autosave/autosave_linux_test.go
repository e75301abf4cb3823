package autosave

import (
	"context"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"petrilab/sim"
	"petrilab/storage"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still override these
	_ = flag.Set("rapid.checks", "40")
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// A library is a real one with two items, and a saver that does not wait for locks.
type library struct {
	*Saver
	store  *storage.Store
	folder string
}

// nobody stands in for root, whom no folder's permissions stop.
const nobody = 65534

func newLibrary(t *testing.T) *library {
	folder := t.TempDir()
	check(os.Chmod(filepath.Dir(folder), 0o755))
	store := must(storage.Open(t.Context(), filepath.Join(folder, "library.db")))
	check(os.Chmod(store.Path(), 0o666))
	for _, name := range []string{"1", "2"} {
		must(store.SaveScenario(t.Context(), sim.Scenario{}.WithName(name)))
	}
	open := func(context.Context) (*storage.Store, error) { return store, nil }
	l := &library{Saver: New(open, func() {}), store: store, folder: folder}
	must(l.Store(t.Context()))
	store.SetPatience(time.Millisecond)
	t.Cleanup(func() {
		l.Close()
		check(store.Close())
	})
	return l
}

// The faults each return how to clear them.

func (l *library) lock() (unlock func()) {
	other := must(sql.Open("sqlite3", "file:"+l.store.Path()+"?_txlock=immediate&_busy_timeout=60000"))
	tx := must(other.BeginTx(context.Background(), nil))
	return func() { check(errors.Join(tx.Rollback(), other.Close())) }
}

func (l *library) fill() (makeRoom func()) {
	var limit syscall.Rlimit
	check(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4096, Max: limit.Max}))
	return func() { check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }
}

func (l *library) protect() (unprotect func()) {
	user := os.Geteuid()
	check(os.Chmod(l.folder, 0o555))
	if user == 0 {
		check(syscall.Seteuid(nobody))
	}
	return func() { check(errors.Join(syscall.Seteuid(user), os.Chmod(l.folder, 0o755))) }
}

func (l *library) faults() map[string]func() func() {
	return map[string]func() func(){"locked": l.lock, "full": l.fill, "read-only": l.protect}
}

func setNotes(id int64, notes string) Change {
	return Change{Target: fmt.Sprint("notes ", id), What: "the notes", Write: func(ctx context.Context, store *storage.Store) error {
		item, _ := store.Item(ctx, id) // writing reports any failure
		return store.EditNotes(ctx, id, notes, []string{item.Notes})
	}}
}

// contents is what the library should hold, or does.
type contents struct {
	notes    [2]string
	dish     int
	attempts int
	models   int
}

func (l *library) contents() (c contents) {
	ctx := context.Background()
	for i := range c.notes {
		c.notes[i] = must(l.store.Item(ctx, int64(i+1))).Notes
	}
	check(l.store.State(ctx, "dish", &c.dish))
	c.attempts = must(l.store.Progress(ctx))["flatten_grid"].Attempts
	c.models = len(must(l.store.List(ctx))) - len(c.notes)
	return c
}

// anyChange draws a change, and makes it to want too.
func anyChange(t *rapid.T, step int, want *contents) Change {
	switch rapid.SampledFrom([]string{"notes", "notes", "dish", "attempt", "attempt", "reset", "model"}).Draw(t, "change") {
	case "notes":
		i := rapid.IntRange(0, 1).Draw(t, "item")
		want.notes[i] = fmt.Sprint("step ", step)
		return setNotes(int64(i+1), want.notes[i])
	case "dish":
		want.dish = step
		return Change{Target: "dish", Write: func(ctx context.Context, store *storage.Store) error { return store.SetState(ctx, "dish", step) }}
	case "attempt":
		want.attempts++
		return Change{Target: "progress", Adds: true, Write: func(ctx context.Context, store *storage.Store) error {
			return store.AddAttempt(ctx, storage.Attempt{Exercise: "flatten_grid"})
		}}
	case "reset":
		want.attempts = 0
		return Change{Target: "progress", Write: func(ctx context.Context, store *storage.Store) error { return store.ResetProgress(ctx) }}
	}
	want.models++
	return Change{Write: func(ctx context.Context, store *storage.Store) error {
		_, err := store.SaveScenario(ctx, sim.Scenario{}.WithName(fmt.Sprint("model ", step)))
		return err
	}}
}

func TestOnceAFaultClearsTheLibraryHoldsTheLastChangeToEverything(t *testing.T) {
	failures := 0
	rapid.Check(t, func(r *rapid.T) {
		l := newLibrary(t)
		var want contents
		clearFault := func() {}
		defer func() { clearFault() }()
		for step := 1; step <= 40; step++ {
			switch action := rapid.SampledFrom([]string{"save", "save", "save", "save", "wait", "retry", "locked", "full", "read-only", "clear"}).Draw(r, "action"); action {
			case "save":
				l.Save(anyChange(r, step, &want))
			case "wait":
				l.wait()
				failures += len(l.Unsaved())
			case "retry":
				l.Retry()
			default:
				l.waitUntilIdle() // a fault that began within a commit would leave it unknown whether that was made
				clearFault()
				clearFault = func() {}
				if begin := l.faults()[action]; begin != nil {
					clearFault = begin()
				}
			}
		}
		clearFault()
		clearFault = func() {}
		if unsaved := l.Close(); len(unsaved) > 0 {
			r.Fatalf("still unsaved: %v", unsaved)
		}
		if got := l.contents(); got != want {
			r.Fatalf("the library holds %+v, want %+v", got, want)
		}
	})
	if failures == 0 {
		t.Error("no write failed, so the faults tested nothing")
	}
}

func TestAFailedChangeIsListedWithItsCauseAndReplacedByANewerOne(t *testing.T) {
	l := newLibrary(t)
	for cause, begin := range l.faults() {
		clearFault := begin()
		l.Save(setNotes(1, "older"))
		l.Flush()
		l.Save(setNotes(1, cause))
		l.Flush()
		unsaved := l.Unsaved()
		clearFault()
		if len(unsaved) != 1 || unsaved[0].What != "the notes" || !strings.Contains(unsaved[0].Cause.Error(), cause) {
			t.Errorf("%s: got %v", cause, unsaved)
		}
		l.Flush()
		if got := l.contents().notes[0]; got != cause || len(l.Unsaved()) > 0 {
			t.Errorf("%s: the notes are %q", cause, got)
		}
	}
}

func TestAFailedChangeIsTriedAgainUnasked(t *testing.T) {
	l := newLibrary(t)
	unlock := l.lock()
	saved := make(chan error)
	change := setNotes(1, "kept")
	change.Done = func(refusal error) { saved <- refusal }
	l.Save(change)
	l.wait()
	unlock()
	if err := <-saved; err != nil || l.contents().notes[0] != "kept" {
		t.Errorf("got %v and %+v", err, l.contents())
	}
}

func TestAChangeThatIsReplacedWhileItIsFailingIsNotTriedAgain(t *testing.T) {
	l := newLibrary(t)
	writing, replaced := make(chan struct{}), make(chan struct{})
	l.Save(Change{Target: "notes 1", Write: func(ctx context.Context, store *storage.Store) error {
		close(writing) // a second try would panic here
		<-replaced
		return store.EditNotes(ctx, 1, strings.Repeat("too long ", 10_000), nil)
	}})
	<-writing
	l.Save(setNotes(1, "newer"))
	if unsaved := l.Unsaved(); len(unsaved) != 1 {
		t.Errorf("one target is listed as %v", unsaved)
	}
	close(replaced)
	if unsaved := l.Close(); len(unsaved) > 0 || l.contents().notes[0] != "newer" {
		t.Errorf("got %v and %+v", unsaved, l.contents())
	}
}

func TestAChangeThatCanNeverBeWrittenIsRefusedAndHoldsUpNoOther(t *testing.T) {
	l := newLibrary(t)
	var refusal error
	change := setNotes(99, "for no item")
	change.Done = func(err error) { refusal = err }
	l.Save(change)
	l.Save(setNotes(1, "kept"))
	if unsaved := l.Close(); len(unsaved) > 0 || !errors.Is(refusal, storage.ErrNotFound) || l.contents().notes[0] != "kept" {
		t.Errorf("got %v, %v and %+v", unsaved, refusal, l.contents())
	}
}
