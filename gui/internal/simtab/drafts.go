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
	t.desk.Save(autosave.Change{
		Target: "model " + edited.Name(),
		What:   fmt.Sprintf("the model “%s”", edited.Name()),
		Write:  func(ctx context.Context, store *storage.Store) error { return saveDraft(ctx, store, edited) },
	}, func() {
		t.desk.Status.Say(fmt.Sprintf("Your edited model is kept in the library, as “%s”.", edited.Name()))
	})
}

// saveDraft moves the model's earlier drafts to the trash, unless the user has marked them.
func saveDraft(ctx context.Context, store *storage.Store, s sim.Scenario) error {
	saved, err := store.SaveScenario(ctx, s)
	if err != nil {
		return err
	}
	items, err := store.ListKind(ctx, storage.KindScenario)
	if err != nil {
		return err
	}
	model, _ := runstate.DraftOf(saved.Name)
	var earlier []int64
	for _, item := range items {
		of, isDraft := runstate.DraftOf(item.Name)
		if isDraft && of == model && item.ID != saved.ID && item.Notes == "" && item.Tags == "" && !item.Starred {
			earlier = append(earlier, item.ID)
		}
	}
	return store.MoveToTrash(ctx, earlier...)
}

// rescueSpecies makes a model of the edited species in a stored form that is about to be replaced.
func rescueSpecies(ctx context.Context, store *storage.Store) error {
	var left state
	if err := store.State(ctx, stateKey, &left); errors.Is(err, storage.ErrLocked) {
		return err
	}
	form := runstate.NewForm(sim.Scenario{}, "")
	form.Restore(left.Form)
	edited, ok := form.EditedModel()
	if !ok {
		return nil
	}
	_, err := store.SaveScenario(ctx, edited)
	return err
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
	}
	t.form.Restore(edits)
	t.formLoaded()
	t.fieldChanged()
}
