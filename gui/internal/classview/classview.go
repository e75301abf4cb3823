// Package classview is the gradebook: it grades a class, shows it, and takes the teacher's marks. It records no attempts.
package classview

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gui/internal/classstate"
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
	// Inspect steps through a student's code for an exercise, or with nil for the one on show.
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

	class    *classstate.Class // or nil
	leftOpen int64             // the ID of the class that the next window is to open, or 0
	edits    int               // counts the saves, so that a reading from before one is not believed
	isPaused bool              // the grading waits to be told to go on
	trial    *trial            // or nil

	working, making, stepping task.Slot

	pages              *look.Segments
	questions          *look.Choice[string]
	questionsBox       *fyne.Container
	question           string // whose answers are listed, or "" until one is chosen
	progress           *paint.Progress
	stop, resume, next *widget.Button
	table              *table.Table
	marker             *marker
	pairs              *pairView
	detail             *fyne.Container
	split              *look.Divided
	who                *widget.Label
	nextStudent        *widget.Button
}

// The pages, in the order of their buttons.
const (
	studentsPage = iota
	mistakesPage
	similarPage
	answersPage
)

// pagesOf lists those that a class has.
func pagesOf(book gradebook.Book) []int {
	if book.IsPractical() {
		return []int{studentsPage, answersPage}
	}
	return []int{studentsPage, mistakesPage, similarPage}
}

// New returns a view with no class.
func New(d *desk.Desk, host Host) *View {
	v := &View{desk: d, host: host, table: table.New(), progress: paint.NewProgress(), who: look.Label("")}
	d.Recall(leftOpenKey, &v.leftOpen)
	v.marker = newMarker(markerActions{changed: v.refresh, next: v.goToNext, move: v.move, show: v.goTo, travel: v.travel, leave: v.putAway})
	v.marker.step.OnTapped = func() { v.stepThrough(v.marker.at.Column) }
	v.pairs = newPairView(d, v.refresh)
	v.table.OnRune = func(r rune) {
		if r == 'n' || r == 'N' {
			d.Queue.Post(v.goToNext)
		}
	}
	v.pages = look.NewSegments(func(int) { v.putAway() }, "Students", "Common mistakes", "Similar code", "Answers")
	v.questions = look.NewChoice(func(question string) {
		v.question = question
		v.putAway()
	})
	v.questionsBox = look.Wide(13, v.questions)
	v.stop = widget.NewButton("Cancel", v.cancel)
	v.resume = widget.NewButton("Grade the rest", func() {
		if v.class.Book().IsPractical() {
			v.gradeRest()
		} else {
			v.whenAllowed(v.gradeRest)
		}
	})
	v.next = look.Primary("", nil, v.goToNext)
	toolbar := look.Toolbar(v.pages.Content, v.questionsBox, look.Stretch(10, v.progress), v.stop, v.resume, v.next,
		look.MenuButton("Class", v.classMenu), look.MenuButton("Export", v.Exports), widget.NewButton("Close", v.close))
	v.detail = container.NewStack(v.marker.content, v.pairs.content)
	v.split = look.SplitDown(0.45, look.Card(v.table), v.detail)
	v.Content = look.Column(v.split, toolbar, v.split)

	back := widget.NewButtonWithIcon("Back to the class", theme.NavigateBackIcon(), v.Show)
	v.nextStudent = widget.NewButton("Next student", func() {
		v.move(1)
		v.stepThrough("")
	})
	v.Bar = container.NewStack(look.Card(look.Row([]float32{0, 1, 0}, back, v.who, v.nextStudent)))
	look.Show(false, v.Bar, v.Content)
	return v
}

// Show goes to the class that is open.
func (v *View) Show() {
	v.stopStepping()
	v.host.Show()
	v.refresh()
	v.Focus()
}

// Focus gives the class the keyboard.
func (v *View) Focus() { look.Focus(v.table) }

// Commands returns what the menu's commands do while the class is on show.
func (v *View) Commands() map[desk.Command]func() {
	return map[desk.Command]func(){
		desk.Stop:      v.cancel,
		desk.Copy:      func() { v.exporter().copyTable() },
		desk.Undo:      func() { v.travel(false) },
		desk.Redo:      func() { v.travel(true) },
		desk.Step:      v.goToNext,
		desk.GoToBlame: func() { v.stepThrough(v.marker.at.Column) },
		desk.Save:      func() { v.desk.Status.Say("A class saves itself in the library, with every mark.") },
	}
}

// NextPage goes between the students, their mistakes or answers, and their similar code.
func (v *View) NextPage() {
	pages := pagesOf(v.class.Book())
	v.pages.Choose(pages[(slices.Index(pages, v.pages.Chosen())+1)%len(pages)])
}

// Exports returns the Export menu. It may outlast a class, so each item is for whichever is open when it is chosen.
func (v *View) Exports() []*fyne.MenuItem {
	items := v.exporter().menu()
	for i, item := range items {
		item.Action = func() { v.exporter().menu()[i].Action() }
	}
	return items
}

func (v *View) exporter() exporter {
	return exporter{desk: v.desk, class: v.class, onChanged: v.refresh}
}

// ShowBar is told whether the class is out of sight, and whose work is on show, which may be nobody's.
func (v *View) ShowBar(isOutOfSight bool, work *Work) {
	look.Show(v.class != nil && isOutOfSight, v.Bar)
	look.Show(work != nil, v.nextStudent)
	who := ""
	if work != nil {
		who = "This is the work of " + work.Student + ". Choose another exercise on the left to see more of it."
	}
	look.SetText(v.who, who)
}

func (v *View) refresh() {
	if v.class == nil {
		return
	}
	book, page := v.class.Book(), v.pages.Chosen()
	v.marker.refresh()
	switch page {
	case studentsPage:
		v.table.SetData(studentsTable(book, v.marker.at, v.goTo))
	case mistakesPage:
		v.table.SetData(mistakesTable(book, v.marker.at, v.goTo))
	case similarPage:
		v.table.SetData(v.pairs.table(book, v.working.Busy()))
	case answersPage:
		if !slices.Contains(book.Names(), v.question) {
			v.question = firstToRead(book)
		}
		v.questions.List(questionOptions(book))
		look.SetValue(v.questions, v.question)
		v.table.SetData(answersTable(book, v.question, v.marker.at, v.goTo))
	}
	look.Show(page == answersPage, v.questionsBox)
	look.Show(v.marker.isShown(), v.marker.content)
	look.Show(page == similarPage && v.pairs.isShown(), v.pairs.content)
	if hasDetail := v.marker.content.Visible() || v.pairs.content.Visible(); hasDetail != v.detail.Visible() {
		look.Show(hasDetail, v.detail)
		v.split.Refresh()
	}
	v.showProgress(book)
}

func (v *View) showProgress(book gradebook.Book) {
	students := len(book.Students)
	done := students - len(book.Ungraded())
	if v.trial != nil {
		done = students - v.trial.left
	}
	text := v.class.Name
	if done < students {
		text = fmt.Sprintf("Graded %d of %s", done, look.Plural(students, "student", "students"))
	}
	v.progress.Set(float64(done)/float64(max(students, 1)), text, "")
	look.Show(v.working.Busy(), v.stop)
	look.Show(!v.working.Busy() && done < students, v.resume)
	waiting := len(book.ToLookAt(gradebook.Target{}))
	if label := fmt.Sprintf("Next to look at (%d)", waiting); label != v.next.Text {
		v.next.SetText(label)
	}
	look.Show(waiting > 0, v.next)
	look.LayOut(v.Content)
}

// goTo shows a mistake or a student's work, ready to be marked.
func (v *View) goTo(at gradebook.Target) {
	page := studentsPage
	switch {
	case at.Mistake != "" && v.class.Book().IsPractical():
		page, v.question = answersPage, at.Column
	case at.Mistake != "":
		page = mistakesPage
	}
	v.pages.ChooseQuietly(page)
	v.marker.show(v.class, at)
	v.refresh()
	v.table.Reveal(v.table.Data().Lit - 1)
	if !v.marker.focus() {
		v.Focus()
	}
}

// putAway gives all the room to the table.
func (v *View) putAway() {
	v.marker.show(v.class, gradebook.Target{})
	v.refresh()
	v.Focus()
}

func (v *View) goToNext() {
	if v.class == nil {
		return
	}
	if waiting := v.class.Book().ToLookAt(v.marker.at); waiting != nil {
		next := 0
		if v.pages.Chosen() == answersPage && !v.marker.isShown() { // begin with the question on show
			next = max(slices.IndexFunc(waiting, func(t gradebook.Target) bool { return t.Column == v.question }), 0)
		}
		v.desk.Status.Lapse()
		v.goTo(waiting[next])
		return
	}
	v.putAway()
	v.desk.Status.Say("Nothing more needs a look. Export has the two files for your course site.")
}

// move goes so many students on, in the class or among those who made the mistake on show. Among answers, it goes so many on.
func (v *View) move(steps int) {
	book, at := v.class.Book(), v.marker.at
	switch count := len(book.Students); {
	case at.Mistake != "" && book.IsPractical():
		answers := book.Mistakes()
		place := slices.IndexFunc(answers, func(m gradebook.Mistake) bool { return m.Target == at })
		v.goTo(answers[(place+steps+len(answers))%len(answers)].Target)
	case at.Mistake != "":
		v.marker.example += steps
		v.refresh()
	case at.Student != "":
		at.Student = book.Students[(book.Place(at.Student)+steps+count)%count].Key
		v.goTo(at)
	}
}

// travel undoes or redoes a step, and shows where that was.
func (v *View) travel(isForward bool) {
	move, did, refusal := v.class.Undo, "Undid", "There is nothing to undo."
	if isForward {
		move, did, refusal = v.class.Redo, "Redid", "There is nothing to redo."
	}
	step, ok := move()
	if !ok {
		v.desk.Status.Say(refusal)
		return
	}
	if step.At == (gradebook.Target{}) {
		v.putAway()
	} else {
		v.goTo(step.At)
	}
	v.desk.Status.Say(did + " " + step.What + ".")
	if !v.isPaused {
		v.gradeRest()
	}
}
