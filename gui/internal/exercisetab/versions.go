package exercisetab

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/storage"
)

var verdictWords = map[string]string{"pass": " · passed", "fail": " · failed"}

// showVersions offers the earlier versions of the code on show.
func (w *writing) showVersions(editor *codeview.Editor) {
	w.save()
	code := w.current()
	desk.Read(w.desk, func(ctx context.Context, store *storage.Store) ([]storage.Code, error) {
		return store.CodeVersions(ctx, code.Exercise.Key())
	}, func(versions []storage.Code, err error) {
		switch {
		case err != nil:
			w.desk.Status.Fail(err)
		case code != w.current():
		case len(versions) == 0:
			w.desk.Status.Say("There are no versions yet. One is kept each time that you check your code.")
		default:
			w.chooseVersion(versions, editor)
		}
	})
}

func (w *writing) chooseVersion(versions []storage.Code, editor *codeview.Editor) {
	preview := codeview.NewEditor()
	list := &look.List{}
	list.Length = func() int { return len(versions) }
	list.CreateItem = func() fyne.CanvasObject { return look.Label("") }
	list.UpdateItem = func(i int, row fyne.CanvasObject) {
		row.(*widget.Label).SetText(versions[i].Saved.Format("2 Jan, 15:04:05") + verdictWords[versions[i].Verdict])
	}
	list.ExtendBaseWidget(list)
	list.OnSelected = func(i int) { preview.SetBuffer(codeedit.New(versions[i].Text), errors.New("restore it first")) }
	list.Select(min(1, len(versions)-1)) // the newest is in the editor already
	var box look.Dialog
	restore := box.Answer("Restore this version", widget.HighImportance, func() {
		w.current().Seal()
		editor.Edit(func(b *codeedit.Buffer) error {
			b.SetText(preview.Buffer.Text())
			return nil
		})
		look.Focus(editor)
	})
	box.Fit(64, 40, fyne.NewSize(60, 30))
	box.Show("Earlier versions", look.Row([]float32{0, 1}, look.Wide(15, list), look.Card(preview)), box.Dismiss("Close"), restore)
	look.Focus(list)
}
