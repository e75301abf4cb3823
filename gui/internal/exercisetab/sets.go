package exercisetab

import (
	"context"
	"fmt"
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/storage"
)

func (t *Tab) setsMenu() []*fyne.MenuItem {
	separator := fyne.NewMenuItemSeparator
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Open a Handout from My Teacher…", func() { t.desk.ChooseFile(t.openHandout) }),
		{Label: "Remove This Handout", Action: t.removeHandout, Disabled: !t.shelf.IsHandout(t.current.set)},
		fyne.NewMenuItem("Reset My Progress…", t.confirmReset),
		separator(),
		fyne.NewMenuItem("Write a New Set of Exercises…", t.ownSet.writeStarter),
		fyne.NewMenuItem("Open My Set of Exercises…", func() { t.desk.ChooseFile(t.ownSet.open) }),
		separator(),
		fyne.NewMenuItem("Grade a Class from a Zip…", func() { t.desk.ChooseFile(t.class.open) }),
		fyne.NewMenuItem("Grade a Class from a Folder…", func() { t.desk.ChooseFolder(t.class.open) }),
	}
}

// listSets follows a change of the shelf, and shows the exercise with this key, or else the first of the built-in ones.
func (t *Tab) listSets(key string) {
	t.writing.save()
	t.writing.checking.Cancel()
	t.sheets = nil
	for _, set := range t.shelf.Sets() {
		for _, e := range set.Exercises {
			if t.opened[e.Key()] == nil {
				t.opened[e.Key()] = &worksheet{Exercise: e, code: codestate.New(e)}
			}
			t.opened[e.Key()].follow(set, e)
			t.sheets = append(t.sheets, t.opened[e.Key()])
		}
	}
	t.writing.adopt(t.writing.latest)
	if !t.chooseByKey(key) {
		t.chooseByKey(exercise.Transform.Key())
	}
}

// chooseByKey reports whether there is such an exercise.
func (t *Tab) chooseByKey(key string) bool {
	i := slices.IndexFunc(t.sheets, func(s *worksheet) bool { return s.Key() == key })
	if i >= 0 {
		t.choose(i)
	}
	return i >= 0
}

// showSet stays with the exercise on show, if that is in the set.
func (t *Tab) showSet(set *exercise.Set) {
	e := set.Find(t.current.Function)
	if e == nil || set.Key() != t.current.set.Key() {
		e = set.Exercises[0]
	}
	t.listSets(e.Key())
}

// adoptHandouts takes any that another window or an import has added.
func (t *Tab) adoptHandouts() {
	before := t.recorded
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) ([]storage.Handout, error) { return store.Handouts(ctx) },
		func(stored []storage.Handout, _ error) { // with an error there are none
			if t.recorded != before || t.desk.Unsaved() > 0 {
				return
			}
			changed, err := t.shelf.Adopt(stored)
			if changed {
				t.listSets(t.current.Key())
			}
			if err != nil {
				t.desk.Status.Fail(err)
			}
		})
}

func (t *Tab) openHandout(path string) {
	desk.LoadFile(t.desk, path, exercise.ReadHandout, func(read *exercise.Set) {
		earlier, isClear := t.shelf.Earlier(read)
		if earlier == nil || isClear {
			t.addHandout(read, earlier)
			return
		}
		question := fmt.Sprintf("This handout is like “%s”, which you have already, but its exercises are not the same.\n\n"+
			"If it is new work, keep both. If your teacher sent it as a correction, replace the earlier one.", earlier.Title)
		t.desk.AskWhich("A new handout, or a correction?", question,
			"Keep both", func() { t.addHandout(read, nil) },
			"Replace", func() { t.addHandout(read, earlier) })
	})
}

// addHandout lists a set in place of another, or with nil beside the others.
func (t *Tab) addHandout(read, replaced *exercise.Set) {
	set, handout, err := t.shelf.Add(read, replaced, time.Now())
	if err != nil {
		t.desk.Status.Fail(err)
		return
	}
	t.showSet(set)
	message := fmt.Sprintf("“%s” is in the list on the left now, and it stays there. Your code and progress save themselves.", set.Title)
	if replaced != nil {
		message = fmt.Sprintf("“%s” has replaced its earlier version. Your code and progress are kept.", set.Title)
	}
	t.changeHandout(set, func(ctx context.Context, store *storage.Store) error { return store.SaveHandout(ctx, handout) },
		func() { t.desk.Status.Say(message) })
}

func (t *Tab) changeHandout(set *exercise.Set, write func(context.Context, *storage.Store) error, saved func()) {
	t.recorded++
	t.desk.Save(autosave.Change{Target: "handout " + set.Key(), What: fmt.Sprintf("the handout “%s”", set.Title), Write: write}, saved)
}

func (t *Tab) removeHandout() {
	set := t.current.set
	handout := t.shelf.Remove(set)
	t.listSets("")
	undo := func() {
		_, _ = t.shelf.Adopt([]storage.Handout{handout}) // it has been read before
		t.showSet(set)
		t.changeHandout(set, func(ctx context.Context, store *storage.Store) error { return store.SaveHandout(ctx, handout) },
			func() { t.desk.Status.Say("") })
	}
	t.changeHandout(set, func(ctx context.Context, store *storage.Store) error { return store.RemoveHandout(ctx, set.Key()) }, func() {
		t.desk.Status.Say(fmt.Sprintf("Removed “%s”. Your code for it is there again if you open it again.", set.Title))
		t.desk.Status.Offer("Undo", undo)
	})
}
