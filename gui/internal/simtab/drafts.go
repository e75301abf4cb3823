package simtab

import (
	"context"
	"errors"
	"fmt"

	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/sim"
	"petrilab/storage"
)

// replaceForm loads the form, and offers to bring back any edits that it
// overwrote. Edited species are too much work to risk, so they go in the library too.
func (t *Tab) replaceForm(s sim.Scenario, about string) {
	if t.form.WouldLoseEdits(s) {
		t.offerBack(new(t.form.Snapshot()))
		t.keepDraft()
	} else if t.form.Edited() { // these are newer than any on offer, and are not being lost
		t.offerBack(nil)
	}
	t.form.Load(s, about)
	t.formLoaded()
}

func (t *Tab) keepDraft() {
	edited, ok := t.form.EditedModel()
	if !ok {
		return
	}
	var name string
	t.desk.Save(autosave.Change{
		What: fmt.Sprintf("the model “%s”", edited.Name()),
		Write: func(ctx context.Context, store *storage.Store) (err error) {
			name, err = saveDraft(ctx, store, edited)
			return err
		},
	}, func() {
		t.desk.Status.Say(fmt.Sprintf("Your edited model is kept in the library, as “%s”.", name))
	})
}

// saveDraft adds a draft beside the model's others, unless the latest is the same. It returns the name of the one that stands for it.
func saveDraft(ctx context.Context, store *storage.Store, s sim.Scenario) (name string, err error) {
	items, err := store.ListKind(ctx, storage.KindScenario)
	if err != nil {
		return "", err
	}
	model, _ := runstate.DraftOf(s.Name())
	var latest storage.Item
	for _, item := range items {
		if of, isDraft := runstate.DraftOf(item.Name); isDraft && of == model && item.ID > latest.ID {
			latest = item
		}
	}
	if kept, err := store.Scenario(ctx, latest.ID); err == nil && kept.TOML() == s.WithName(kept.Name()).TOML() {
		return latest.Name, nil
	}
	if name, err = store.UnusedName(ctx, storage.KindScenario, s.Name()); err != nil {
		return "", err
	}
	_, err = store.SaveScenario(ctx, s.WithName(name))
	return name, err
}

// rescueForm keeps the edits in another window's form, which this one's is about to replace.
// An edited model goes in the library. Values alone, or a form with a mistake in it, are offered back at the next start.
func rescueForm(ctx context.Context, store *storage.Store) error {
	var theirs state
	if err := store.State(ctx, stateKey, &theirs); errors.Is(err, storage.ErrLocked) {
		return err
	}
	form := runstate.NewForm(sim.Scenario{}, "")
	form.Restore(theirs.Form)
	form.SetVerdict(form.Scenario(), form.Scenario().Validate())
	edited, isDraft := form.EditedModel()
	if isDraft {
		if _, err := saveDraft(ctx, store, edited); err != nil {
			return err
		}
	}
	if !form.Edited() || isDraft && form.FirstProblem() == nil {
		return nil
	}
	return store.SetState(ctx, displacedKey, theirs.Form)
}

// editsToOffer returns those that were on offer when the window closed, or else any that [rescueForm] has set aside.
func (t *Tab) editsToOffer(left state) *runstate.Snapshot {
	if left.Replaced != nil {
		return left.Replaced
	}
	if t.desk.Recall(displacedKey, &left.Replaced); left.Replaced != nil {
		t.desk.Keep(stateKey, left) // first, so that they are always in one of the two
		t.desk.Keep(displacedKey, nil)
	}
	return left.Replaced
}

// offerBack names the edits, so that the user knows which would come back.
func (t *Tab) offerBack(edits *runstate.Snapshot) {
	t.replaced = edits
	if edits != nil {
		t.replacedName.SetText("Model: " + edits.Name())
	}
	look.Show(edits != nil, t.bringBack, t.replacedName)
	t.sidebar.Refresh()
}

// bringEditsBack swaps them with any that have been made since.
func (t *Tab) bringEditsBack() {
	edits := *t.replaced
	t.offerBack(nil)
	if t.form.Edited() {
		t.offerBack(new(t.form.Snapshot()))
		t.keepDraft()
	}
	t.form.Restore(edits)
	t.formLoaded()
	t.fieldChanged()
}
