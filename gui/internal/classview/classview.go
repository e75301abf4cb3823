// Package classview grades a class, and shows it as a table of students against exercises. It records no attempts.
package classview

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
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/paint"
	"petrilab/gui/internal/table"
	"petrilab/gui/internal/task"
)

// Host is what a view needs of the tab that holds it.
type Host struct {
	Python *codestate.Python
	Shelf  *codestate.Shelf
	// CurrentSet returns the set on show, and DraftFile the path of the teacher's own, or "".
	CurrentSet func() *exercise.Set
	DraftFile  func() string
	// WithDraft gives use the teacher's own set with its cases for grading, once those are made, or else tells the user why not.
	WithDraft func(use func(*exercise.Set))
	// Permit reports whether some of a set's exercises may be checked now. If not it asks or tells the user, and may call retry later.
	Permit func(set *exercise.Set, exercises []*exercise.Exercise, retry func()) bool
	// Choose lists an exercise's set, so that the table's numbers can be looked up.
	Choose func(*exercise.Exercise)
	// Inspect shows a student's code for an exercise.
	Inspect func(*Work, *exercise.Exercise)
	// Show brings the view's Content forward, and Leave takes it away.
	Show, Leave func()
}

// View is the class that is open, if one is.
type View struct {
	// Bar leads back to the Content, while something else is on show.
	Content, Bar *fyne.Container

	desk *desk.Desk
	host Host

	results  grading.Results // with no class if none is open
	numbers  []int           // of its exercises, in their set
	chosen   int             // the student whose notes are on show, or -1
	working  task.Slot
	exported atomic.Pointer[grading.Class] // the last whose grades were written out, which happens in the background

	views        *look.Segments
	progress     *paint.Progress
	stop         *widget.Button
	table        *table.Table
	mistakes     *fyne.Container
	mistakesPage fyne.CanvasObject
	who          *widget.Label
}

// The pages, in the order of their buttons.
const (
	studentsPage = iota
	mistakesPage
	pageCount
)

// New returns a view with no class.
func New(d *desk.Desk, host Host) *View {
	v := &View{desk: d, host: host, chosen: -1, table: table.New(), progress: paint.NewProgress(), who: look.Label("")}
	v.views = look.NewSegments(func(int) { v.refresh() }, "Students", "Common mistakes")
	v.stop = widget.NewButton("Cancel", v.cancel)
	v.mistakes = container.NewVBox()
	v.mistakesPage = container.NewVScroll(v.mistakes)
	toolbar := look.Toolbar(v.views.Content, look.Stretch(12, v.progress), v.stop, look.MenuButton("Export", v.exports), widget.NewButton("Close", v.close))
	pages := look.Card(container.NewStack(v.table, v.mistakesPage))
	v.Content = look.Column(pages, toolbar, pages)
	back := widget.NewButtonWithIcon("Back to the class", theme.NavigateBackIcon(), v.Show)
	v.Bar = container.NewStack(look.Card(look.Row([]float32{0, 1}, back, v.who)))
	look.Show(false, v.Bar, v.Content)
	return v
}

// Show goes to the class that is open.
func (v *View) Show() {
	v.host.Show()
	v.refresh()
	look.Focus(v.table)
}

// HasUnexportedGrades reports whether quitting would lose the grades of a class.
func (v *View) HasUnexportedGrades() bool {
	return v.results.Graded() > 0 && v.exported.Load() != v.results.Class
}

// Commands returns what the menu's commands do while the class is on show.
func (v *View) Commands() map[desk.Command]func() {
	return map[desk.Command]func(){
		desk.Stop: v.cancel,
		desk.Copy: func() { v.desk.CopyTable(v.sheet, false) },
	}
}

// NextPage goes between the students and their mistakes.
func (v *View) NextPage() { v.views.Choose((v.views.Chosen() + 1) % pageCount) }

func (v *View) close() {
	v.working.Cancel()
	closed := v.results
	v.results = grading.Results{}
	v.host.Leave()
	status := v.desk.Status
	status.Say("Closed the class. Its grades are not kept in the library.")
	status.Offer("Undo", func() {
		status.Say("")
		if v.results.Class == nil { // or another has been graded since
			v.results = closed
			v.Show()
		}
	})
}

func (v *View) cancel() {
	v.working.Cancel()
	v.refresh()
}

// ShowBar is told whether the class is out of sight, and whose work is on show, which may be nobody's.
func (v *View) ShowBar(isOutOfSight bool, work *Work) {
	look.Show(v.results.Class != nil && isOutOfSight, v.Bar)
	who := ""
	if work != nil {
		who = "This is the work of " + work.Student + ". Choose another exercise on the left to see more of it."
	}
	look.SetText(v.who, who)
}

func (v *View) nameOf(student int) string { return v.results.Label(v.results.Students[student]) }

func (v *View) refresh() {
	r := v.results
	if r.Class == nil {
		return
	}
	if r.Graded() < len(r.Students) && !v.working.Busy() {
		v.showProgress("Stopped after", r.Graded())
	} else {
		v.showProgress("Graded", r.Graded())
	}
	look.Show(v.views.Chosen() == studentsPage, v.table)
	look.Show(v.views.Chosen() == mistakesPage, v.mistakesPage)
	if v.views.Chosen() == mistakesPage {
		v.listMistakes()
		return
	}
	v.table.SetData(table.Data{
		Notes:   v.notes(),
		Columns: v.columns(),
		Rows:    len(r.Students),
		Row:     v.row,
		Lit:     v.chosen + 1,
		Choose: func(student int) {
			v.chosen = student
			v.refresh()
		},
	})
}

// columns name the points, unless each exercise is worth one.
func (v *View) columns() []table.Column {
	total := "Total"
	var marks []string
	for i, e := range v.results.Exercises {
		title := strconv.Itoa(v.numbers[i])
		if e.Worth() != "" {
			title, total = title+" ("+e.Worth()+")", fmt.Sprint("Total of ", v.results.Possible())
		}
		marks = append(marks, title)
	}
	return slices.Concat(table.Words("Student"), table.Numbers(total), table.Words(marks...), table.Words("Notes"))
}

func (v *View) showProgress(verb string, done int) {
	total := len(v.results.Students)
	v.progress.Set(float64(done)/float64(total), fmt.Sprintf("%s %d of %s", verb, done, look.Plural(total, "student", "students")), "")
	if v.working.Busy() != v.stop.Visible() {
		look.Show(v.working.Busy(), v.stop)
		v.Content.Refresh()
	}
}

func (v *View) notes() []string {
	r, perfect := v.results, 0
	for _, g := range r.Grades {
		if g != nil && g.IsPerfect() {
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

var markTones = map[grading.Outcome]table.Tone{
	grading.Passed:     table.Good,
	grading.Failed:     table.Bad,
	grading.Unloadable: table.Bad,
	grading.Missing:    table.Faint,
}

func (v *View) row(student int) []table.Cell {
	cells, g := table.Texts(v.nameOf(student)), v.results.Grades[student]
	if g == nil {
		return append(cells, make([]table.Cell, len(v.numbers)+2)...)
	}
	total := table.Cell{Text: v.results.Total(g).String()}
	if g.IsUnknown() {
		total.Text = ""
	}
	cells = append(cells, total)
	for column, m := range g.Marks {
		cell := table.Cell{Text: m.Outcome().String(), Tone: markTones[m.Outcome()], Link: func() { v.inspect(student, column) }}
		if m.Outcome() == grading.Missing {
			cell.Text, cell.Link = "–", nil
		}
		cells = append(cells, cell)
	}
	return append(cells, table.Cell{Text: strings.Join(g.Notes, " ")})
}

// listMistakes waits for the last grade, so that the list does not move while it is read.
func (v *View) listMistakes() {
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

func (v *View) inspect(student, column int) {
	v.chosen = student
	work := &Work{Student: v.nameOf(student), exercises: v.results.Exercises, marks: v.results.Grades[student].Marks}
	v.host.Inspect(work, work.exercises[column])
}

// Work is what one student handed in, graded.
type Work struct {
	Student string

	exercises []*exercise.Exercise
	marks     []grading.Mark
}

// For returns the mark for an exercise, and the exercise as it was graded. That is nil if it was not.
func (w *Work) For(e *exercise.Exercise) (mark grading.Mark, graded *exercise.Exercise) {
	for column, each := range w.exercises {
		if each.Key() == e.Key() {
			return w.marks[column], each
		}
	}
	return grading.Mark{}, nil
}

// Has reports whether the exercise was graded.
func (w *Work) Has(e *exercise.Exercise) bool {
	_, graded := w.For(e)
	return graded != nil
}
