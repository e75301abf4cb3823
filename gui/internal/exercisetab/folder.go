package exercisetab

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/exercise"
	"petrilab/gridops/pycheck"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
)

// folderView is a teacher's table of files against exercises. It records no attempts.
type folderView struct {
	tab         *Tab
	path        string
	submissions []pycheck.Submission
	inspected   *pycheck.Submission // the one whose verdicts are on show
	checking    task.Slot

	summary  *widget.Label
	progress *widget.ProgressBar
	cancel   *widget.Button
	list     *widget.List
	content  *fyne.Container
}

var markImportances = map[string]widget.Importance{
	"pass": widget.SuccessImportance, "fail": widget.DangerImportance, "error": widget.DangerImportance,
	"missing": widget.LowImportance, "unchecked": widget.LowImportance,
}

func columnTitles() []string {
	titles := []string{"File"}
	for _, e := range exercise.All() {
		titles = append(titles, e.ShortTitle)
	}
	return titles
}

func newFolderView(t *Tab) *folderView {
	v := &folderView{tab: t, summary: look.Label(""), progress: widget.NewProgressBar()}
	v.cancel = widget.NewButton("Cancel", func() {
		v.checking.Cancel()
		v.refresh()
	})
	v.list = widget.NewList(func() int { return len(v.submissions) }, func() fyne.CanvasObject {
		return tableRow(look.Label, make([]string, len(columnTitles())))
	}, v.fillRow)
	v.list.OnSelected = v.inspect
	top := look.Row([]float32{1, 0, 0, 0, 0}, v.summary, look.Wide(10, v.progress), v.cancel,
		widget.NewButton("Export CSV…", v.export), widget.NewButton("Close", v.close))
	v.content = container.NewStack(look.Card(look.Column(v.list, top, tableRow(look.Heading, columnTitles()), v.list)))
	v.content.Hide()
	return v
}

func tableRow(label func(string) *widget.Label, texts []string) fyne.CanvasObject {
	var cells []fyne.CanvasObject
	for _, text := range texts {
		cells = append(cells, label(text))
	}
	weights := slices.Repeat([]float32{1}, len(cells))
	weights[0] = 3 // the file's name
	return look.Row(weights, cells...)
}

func (v *folderView) fillRow(index int, row fyne.CanvasObject) {
	cells, s := row.(*fyne.Container).Objects, v.submissions[index]
	look.SetText(cells[0].(*widget.Label), strings.ToValidUTF8(s.Name, "\ufffd"))
	for i, e := range exercise.All() {
		label, mark := cells[i+1].(*widget.Label), s.Report.Mark(e)
		label.Importance = markImportances[mark]
		look.SetText(label, mark)
	}
}

func (v *folderView) choose() {
	d := v.tab.desk
	d.ChooseFolder(func(path string) {
		desk.Load(d, filepath.Base(path), func() ([]string, error) { return pycheck.ListSubmissions(context.Background(), path) }, func(names []string) {
			d.Confirm("Run these files?", fmt.Sprintf("%s in %s will run on this computer with your own rights. This is no sandbox.",
				look.Plural(len(names), "Python file", "Python files"), path), "Run and check", func() { v.check(path, names) })
		})
	})
}

func (v *folderView) check(path string, names []string) {
	submissions, d := make([]pycheck.Submission, len(names)), v.tab.desk
	for i, name := range names {
		submissions[i].Name = name
	}
	v.path, v.submissions = path, submissions
	withPython(v.tab.python, &v.checking, func(ctx context.Context, python pycheck.Python) (any, error) {
		return nil, python.CheckAll(ctx, path, names, func(index int, report *pycheck.Report) {
			d.Queue.Post(func() {
				submissions[index].Report = report
				v.refresh()
			})
		})
	}, func(_ any, err error) {
		if v.refresh(); err != nil {
			d.Status.Fail(err)
		}
	})
	v.showTable()
}

func (v *folderView) refresh() {
	checked, passed := 0, 0
	for _, s := range v.submissions {
		if s.Report != nil {
			checked++
		}
		if s.Report != nil && s.Report.Passed() {
			passed++
		}
	}
	v.summary.SetText(fmt.Sprintf("%d of %d checked, %d without a failure. Click a row to see its code.", checked, len(v.submissions), passed))
	v.progress.SetValue(float64(checked) / float64(max(len(v.submissions), 1)))
	look.Show(v.checking.Busy(), v.cancel)
	v.content.Refresh()
}

func (v *folderView) showTable() {
	v.inspected = nil
	v.content.Show()
	v.refresh()
	v.tab.codeChanged()
}

func (v *folderView) inspect(index int) {
	v.list.UnselectAll()
	if s := &v.submissions[index]; s.Report != nil {
		v.inspected = s
		v.content.Hide()
		v.tab.showFirstVerdict(s.Report)
		v.tab.codeChanged()
	}
}

func (v *folderView) close() {
	v.checking.Cancel()
	v.inspected = nil
	v.content.Hide()
	v.tab.codeChanged()
}

func (v *folderView) export() {
	submissions := slices.Clone(v.submissions)
	v.tab.desk.ExportCSV("Save the table", filepath.Base(v.path), func(_ context.Context, w io.Writer) error { return pycheck.WriteCSV(w, submissions) })
}
