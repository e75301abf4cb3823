package exercisetab

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/grading"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/gui/internal/table"
	"petrilab/gui/internal/task"
)

// classView is a teacher's table of students against exercises. It records no attempts.
type classView struct {
	tab       *Tab
	results   grading.Results // with no class if none is open
	numbers   []int           // of its exercises, in their set
	chosen    int             // the student whose notes are on show, or -1
	inspected int             // the student whose code is on show, or -1
	working   task.Slot
	exported  atomic.Pointer[grading.Class] // the last whose grades were written out, which happens in the background

	views        *look.Segments
	progress     *paint.Progress
	stop         *widget.Button
	table        *table.Table
	mistakes     *fyne.Container
	mistakesPage fyne.CanvasObject
	who          *widget.Label
	bar, content *fyne.Container
}

func newClassView(t *Tab) *classView {
	v := &classView{tab: t, chosen: -1, inspected: -1, table: table.New(), progress: paint.NewProgress(), who: look.Label("")}
	v.views = look.NewSegments(func(int) { v.refresh() }, "Students", "Common mistakes")
	v.stop = widget.NewButton("Cancel", v.cancel)
	v.mistakes = container.NewVBox()
	v.mistakesPage = container.NewVScroll(v.mistakes)
	toolbar := look.Toolbar(v.views.Content, look.Stretch(12, v.progress), v.stop, look.MenuButton("Export", v.exports), widget.NewButton("Close", v.close))
	pages := look.Card(container.NewStack(v.table, v.mistakesPage))
	v.content = look.Column(pages, toolbar, pages)
	back := widget.NewButtonWithIcon("Back to the class", theme.NavigateBackIcon(), v.show)
	v.bar = container.NewStack(look.Card(look.Row([]float32{0, 1}, back, v.who)))
	look.Show(false, v.bar, v.content)
	return v
}

func (v *classView) show() {
	v.stopInspecting()
	v.tab.showPage(v.content)
	v.refresh()
	look.Focus(v.table)
}

// HasUnexportedGrades reports whether quitting would lose the grades of a class.
func (t *Tab) HasUnexportedGrades() bool {
	r := t.class.results
	return r.Class != nil && r.Graded() > 0 && t.class.exported.Load() != r.Class
}

// ShowClass goes to the table of the class that is open.
func (t *Tab) ShowClass() { t.class.show() }

func (v *classView) close() {
	v.working.Cancel()
	closed := v.results
	v.results = grading.Results{}
	v.stopInspecting()
	v.tab.showPage(v.tab.page)
	status := v.tab.desk.Status
	status.Say("Closed the class. Its grades are not kept in the library.")
	status.Offer("Undo", func() {
		status.Say("")
		if v.results.Class == nil { // or another has been graded since
			v.results = closed
			v.show()
		}
	})
}

func (v *classView) cancel() {
	v.working.Cancel()
	v.refresh()
}

func (v *classView) showBar() {
	look.Show(v.results.Class != nil && !v.content.Visible(), v.bar)
	if look.SetText(v.who, ""); v.inspected >= 0 {
		look.SetText(v.who, "This is the work of "+v.nameOf(v.inspected)+". Choose another exercise on the left to see more of it.")
	}
}

func (v *classView) nameOf(student int) string { return v.results.Label(v.results.Students[student]) }

func (v *classView) refresh() {
	r := v.results
	if r.Class == nil {
		return
	}
	if r.Graded() < len(r.Students) && !v.working.Busy() {
		v.showProgress("Stopped after", r.Graded())
	} else {
		v.showProgress("Graded", r.Graded())
	}
	look.Show(v.views.Chosen() == 0, v.table)
	look.Show(v.views.Chosen() == 1, v.mistakesPage)
	if v.views.Chosen() == 1 {
		v.listMistakes()
		return
	}
	columns := slices.Concat(table.Words("Student"), table.Numbers("Total"))
	for _, number := range v.numbers {
		columns = append(columns, table.Words(strconv.Itoa(number))...)
	}
	v.table.SetData(table.Data{
		Notes:   v.notes(),
		Columns: slices.Concat(columns, table.Words("Notes")),
		Rows:    len(r.Students),
		Row:     v.row,
		Lit:     v.chosen + 1,
		Choose: func(student int) {
			v.chosen = student
			v.refresh()
		},
	})
}

func (v *classView) showProgress(verb string, done int) {
	total := len(v.results.Students)
	v.progress.Set(float64(done)/float64(total), fmt.Sprintf("%s %d of %s", verb, done, look.Plural(total, "student", "students")), "")
	if v.working.Busy() != v.stop.Visible() {
		look.Show(v.working.Busy(), v.stop)
		v.content.Refresh()
	}
}

func (v *classView) notes() []string {
	r, perfect := v.results, 0
	for _, g := range r.Grades {
		if g != nil && g.Total() == len(r.Exercises) {
			perfect++
		}
	}
	summary := fmt.Sprintf("In “%s”, %s passed every exercise of “%s”. Export the grades to keep them.", r.Name, look.Plural(perfect, "student", "students"), r.Title)
	if err := r.Unknown(); err != nil {
		summary += " " + desk.Sentence(err)
	}
	if len(r.Notes) > 0 {
		summary += fmt.Sprintf(" %.300s", strings.Join(r.Notes, " "))
	}
	if v.chosen >= 0 && r.Grades[v.chosen] != nil && r.Grades[v.chosen].Notes != nil {
		return []string{summary, fmt.Sprintf("%s: %.800s", v.nameOf(v.chosen), strings.Join(r.Grades[v.chosen].Notes, " "))}
	}
	return []string{summary, "The columns have the numbers of the exercises on the left, and “–” is a function that is not written. Click a mark to see that code, or a row to read its notes."}
}

var markTones = map[string]table.Tone{"pass": table.Good, "fail": table.Bad, "error": table.Bad, "missing": table.Faint}

func (v *classView) row(student int) []table.Cell {
	cells, g := table.Texts(v.nameOf(student)), v.results.Grades[student]
	if g == nil {
		return append(cells, make([]table.Cell, len(v.numbers)+2)...)
	}
	total := table.Cell{Text: strconv.Itoa(g.Total())}
	if g.IsUnknown() {
		total.Text = ""
	}
	cells = append(cells, total)
	for column, m := range g.Marks {
		cell := table.Cell{Text: m.Outcome().String(), Tone: markTones[m.Outcome().String()], Link: func() { v.inspect(student, column) }}
		if m.Outcome() == grading.Missing {
			cell.Text, cell.Link = "–", nil
		}
		cells = append(cells, cell)
	}
	return append(cells, table.Cell{Text: strings.Join(g.Notes, " ")})
}

// listMistakes waits for the last grade, so that the list does not move while it is read.
func (v *classView) listMistakes() {
	const most, mostNames = 40, 24
	mistakes, r := v.results.Mistakes(), v.results
	v.mistakes.RemoveAll()
	switch {
	case v.working.Busy() && r.Graded() < len(r.Students):
		v.mistakes.Add(look.Paragraph("The mistakes are grouped once everyone is graded."))
		return
	case mistakes == nil:
		v.mistakes.Add(look.Paragraph("Every function that could be checked is right."))
	}
	if unchecked := r.Unchecked(); unchecked > 0 {
		who := look.Plural(unchecked, "student has", "students have")
		v.mistakes.Add(look.Paragraph(who + " a function that could not be run at all, as happens with a syntax error. It is marked “error” under Students."))
	}
	for _, m := range mistakes[:min(len(mistakes), most)] {
		names := look.Flow()
		for _, student := range m.Students[:min(len(m.Students), mostNames)] {
			names.Add(widget.NewButton(fmt.Sprintf("%.40s", v.nameOf(student)), func() { v.inspect(student, m.Exercise) }))
		}
		if more := len(m.Students) - mostNames; more > 0 {
			names.Add(widget.NewLabel(fmt.Sprint("and ", more, " more")))
		}
		title := fmt.Sprintf("%d. %s  ·  %s", v.numbers[m.Exercise], r.Exercises[m.Exercise].Title, look.Plural(len(m.Students), "student", "students"))
		v.mistakes.Add(container.NewVBox(look.Lines(look.Heading(title), look.Paragraph(fmt.Sprintf("%.500s", m.Summary))), names, widget.NewSeparator()))
	}
	if more := len(mistakes) - most; more > 0 {
		v.mistakes.Add(look.Quiet(look.Paragraph(fmt.Sprintf("%d rarer mistakes are not listed.", more))))
	}
}

func (v *classView) inspect(student, column int) {
	t, e := v.tab, v.results.Exercises[column]
	v.chosen, v.inspected = student, student
	t.modes.ChooseQuietly(codeMode)
	if !t.chooseByKey(e.Key()) {
		v.inspected = -1
		t.desk.Status.Fail(fmt.Errorf("%s is no longer in the list; open its set again", e.Function))
		return
	}
	look.Focus(t.list)
}

// column returns the place of an exercise among those that were graded, or -1.
func (v *classView) column(e *exercise.Exercise) int {
	return slices.IndexFunc(v.results.Exercises, func(graded *exercise.Exercise) bool { return graded.Key() == e.Key() })
}

// wordOn returns the inspected student's mark for an exercise.
func (v *classView) wordOn(e *exercise.Exercise) string {
	column := v.column(e)
	if column < 0 {
		return "not graded"
	}
	mark := v.results.Grades[v.inspected].Marks[column]
	if mark.Outcome() == grading.Missing {
		return "not written"
	}
	return mark.Outcome().String()
}

// followExercise goes back to the user's own code at an exercise that was not graded.
func (v *classView) followExercise() {
	if v.column(v.tab.current.Exercise) < 0 {
		v.inspected = -1
	}
}

func (v *classView) stopInspecting() {
	if v.inspected >= 0 {
		v.inspected = -1
		v.showBar()
		v.tab.codeChanged()
	}
}

// origin returns the inspected student's code for the exercise on show.
func (v *classView) origin() (o origin, source string) {
	column := v.column(v.tab.current.Exercise)
	m := v.results.Grades[v.inspected].Marks[column]
	o = origin{name: m.File, report: m.Report, exercise: v.results.Exercises[column]}
	if m.Report == nil {
		o.name, o.report = "the work of "+v.nameOf(v.inspected), &pycheck.Report{}
	}
	return o, o.report.Source
}
