package classview

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/grading"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/gui/internal/task"
)

// A pairView finds similar code, and shows one pair of students side by side.
type pairView struct {
	desk      *desk.Desk
	onChanged func()

	searched  []*gradebook.Student // as they were when the search began, or nil
	searching task.Slot
	pairs     []grading.Pair
	failure   error
	chosen    int // from 1, or 0

	headings [2]*widget.Label
	editors  [2]*codeview.Editor
	content  *fyne.Container
}

func newPairView(d *desk.Desk, onChanged func()) *pairView {
	v := &pairView{desk: d, onChanged: onChanged}
	var sides [2]fyne.CanvasObject
	for i := range sides {
		v.headings[i], v.editors[i] = look.Heading(""), codeview.NewEditor()
		sides[i] = look.Card(look.Column(v.editors[i], v.headings[i], v.editors[i]))
	}
	v.content = container.NewStack(look.Split(0.5, sides[0], sides[1]))
	return v
}

func (v *pairView) isShown() bool { return v.chosen > 0 }

func (v *pairView) forget() {
	v.searching.Cancel()
	v.searched, v.pairs, v.failure, v.chosen = nil, nil, nil, 0
}

// table lists the pairs, and searches again if the work has changed. It waits while that is being graded.
func (v *pairView) table(book gradebook.Book, isGrading bool) table.Data {
	if !slices.Equal(v.searched, book.Students) {
		if v.forget(); !isGrading {
			v.search(book)
		}
	}
	pairs := v.pairs
	data := table.Data{
		Columns: slices.Concat(table.Words("Student", "Other student", "Exercise"), table.Numbers("Alike")),
		Rows:    len(pairs),
		Row: func(i int) []table.Cell {
			p := pairs[i]
			return table.Texts(p.Sides[0].Student, p.Sides[1].Student, p.Exercise, fmt.Sprintf("%.0f%%", 100*p.Share))
		},
		Lit:    v.chosen,
		Choose: v.choose,
	}
	switch {
	case v.searched == nil:
		data.Empty = "The code is compared once everyone is graded."
	case v.searching.Busy():
		data.Empty = "Comparing the code…"
	case v.failure != nil:
		data.Empty = desk.Sentence(v.failure)
	case pairs == nil:
		data.Empty = "No two students have unusually similar code.\nWhat many wrote, and very short functions, count for nothing."
	default:
		data.Notes = []string{"These pairs have unusually similar code, whatever is renamed or moved. That alone does not show that anyone copied."}
	}
	return data
}

func (v *pairView) search(book gradebook.Book) {
	v.searched = book.Students
	task.Start(v.desk.Queue, &v.searching, func(ctx context.Context) ([]grading.Pair, error) {
		return grading.SimilarPairs(ctx, book)
	}, func(pairs []grading.Pair, err error) {
		if v.pairs, v.failure = pairs, err; pairs != nil {
			v.choose(0)
		} else {
			v.onChanged()
		}
	})
}

func (v *pairView) choose(row int) {
	v.chosen = row + 1
	for i, side := range v.pairs[row].Sides {
		v.headings[i].SetText(side.Student + ", " + side.File)
		v.editors[i].SetBuffer(codeedit.New(side.Code), errStudentsFile)
		if v.editors[i].Flagged = side.Lines; len(side.Lines) > 0 {
			v.editors[i].ScrollTo(side.Lines[0])
		}
	}
	v.onChanged()
}
