// Package questionview shows a practical's questions to a student, and lets a teacher set them.
package questionview

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/practical"
	"petrilab/gridops/teaching/worksheet"
	"petrilab/gui/internal/autosave"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/route"
	"petrilab/sim"
	"petrilab/storage"
)

// Panel is a low strip with one question at a time, and the box for its answer. The window has one, which goes to the [Dock] on show.
type Panel struct {
	desk       *desk.Desk
	book       worksheet.Book
	sheet      *worksheet.Sheet
	current    int  // the question on show, from 0
	hasEarlier bool // there are other answers that may suit that question
	student    string
	dock       *Dock // where it is

	picker         *look.Choice[int]
	previous, next *widget.Button
	progress, text *widget.Label
	textScroll     *container.Scroll
	box            *look.Entry
	boxHolder      *fyne.Container
	remark         *widget.Label
	earlier        *widget.Button
	edit, grade    *widget.Button // for the teacher
	bar            *fyne.Container
	content        fyne.CanvasObject
}

const studentKey = "student's name"

// NewPanel returns one with no questions yet. edit opens the teacher's editor.
func NewPanel(d *desk.Desk, edit func()) *Panel {
	p := &Panel{desk: d, book: worksheet.Book{}}
	p.book.Add(desk.Now(d, (*storage.Store).Answers))
	p.sheet = p.book.Open("", nil)
	d.Recall(studentKey, &p.student)
	d.Watch(p.readLibrary)
	p.build(edit)
	return p
}

func (p *Panel) build(edit func()) {
	p.picker = look.NewChoice(p.show)
	p.previous = widget.NewButtonWithIcon("", theme.NavigateBackIcon(), func() { p.goTo(p.current - 1) })
	p.next = widget.NewButtonWithIcon("", theme.NavigateNextIcon(), func() { p.goTo(p.current + 1) })
	p.progress = look.Quiet(look.Label(""))
	p.text = look.Paragraph("")
	p.textScroll = container.NewVScroll(look.Wide(12, p.text))
	p.boxHolder = container.NewStack()
	p.remark = look.Quiet(look.Paragraph(""))
	p.earlier = look.MenuButton("Earlier answers", p.earlierAnswers)
	p.edit = widget.NewButton("Edit…", edit)
	p.grade = widget.NewButton("Grade a class…", p.askToGrade)
	handIn := widget.NewButtonWithIcon("Hand in…", theme.UploadIcon(), p.askToHandIn)
	p.bar = look.Row([]float32{0, 0, 0, 1, 0, 0, 0, 0}, p.previous, look.Wide(12, p.picker), p.next, p.progress, p.earlier, p.edit, p.grade, handIn)
	body := container.NewGridWithColumns(2, p.textScroll, p.boxHolder)
	// Its least size is fixed, so that no answer or remark can push the results or the form aside.
	inside := container.NewBorder(p.bar, nil, nil, nil, body)
	p.content = look.Card(look.Arrange(func() fyne.Size { return fyne.NewSize(look.Em(30), look.Em(7.5)) }, inside.Resize, inside))
}

func (p *Panel) askToGrade() {
	p.desk.ChooseFileOrFolder("Choose the zip or the folder of your students' work", func(path string) { p.desk.Go(route.Grading{Path: path}) })
}

// Follow takes the questions of the model on show. The same ones leave the panel as it is.
func (p *Panel) Follow(s sim.Scenario) {
	if s.IsHandout() == p.edit.Visible() {
		look.Show(!s.IsHandout(), p.edit, p.grade)
		look.LayOut(p.bar)
	}
	name := s.PracticalName()
	if name == p.sheet.Name && reflect.DeepEqual(practical.ForStudents(s.Questions()), p.sheet.Questions) {
		return
	}
	if name != p.sheet.Name {
		p.current = 0
	}
	p.open(name, s.Questions())
}

func (p *Panel) open(name string, questions []practical.Question) {
	p.sheet = p.book.Open(name, questions)
	p.show(p.current)
	p.dock.follow()
}

// readLibrary takes any answers that an import or another window has added.
func (p *Panel) readLibrary() {
	desk.Read(p.desk, func(ctx context.Context, store *storage.Store) ([]worksheet.Answer, error) {
		return store.Answers(ctx)
	}, func(answers []worksheet.Answer, _ error) { // the Library tab explains any failure
		if p.book.Add(answers) {
			p.open(p.sheet.Name, p.sheet.Questions)
		}
	})
}

// HasQuestions reports whether there is anything to show.
func (p *Panel) HasQuestions() bool { return len(p.sheet.Questions) > 0 }

// Focus gives the keyboard to the box for the answer.
func (p *Panel) Focus() {
	if p.HasQuestions() {
		look.Focus(p.box)
	} else {
		p.desk.Status.Say("The model has no questions. A teacher sets them in Simulation, with Edit > Questions.")
	}
}

func (p *Panel) goTo(question int) {
	p.show(question)
	p.Focus()
}

func (p *Panel) show(question int) {
	if !p.HasQuestions() { // a model with none may finish loading while the list is open
		return
	}
	last := len(p.sheet.Questions) - 1
	p.current = min(max(question, 0), last)
	q := p.sheet.Questions[p.current]
	look.Enable(p.current > 0, p.previous)
	look.Enable(p.current < last, p.next)
	look.SetText(p.text, q.Text)
	p.textScroll.ScrollToTop()
	p.makeBox(q)
	p.hasEarlier = p.sheet.Earlier(p.current) != nil
	p.showProgress()
}

func pointsText(points float64) string {
	if points == 1 {
		return "1 point"
	}
	return practical.FormatNumber(points) + " points"
}

// makeBox makes a new one for each question, so that Undo cannot bring in the answer to another.
func (p *Panel) makeBox(q practical.Question) {
	if p.box != nil && p.desk.Window.Canvas().Focused() == p.box {
		look.Unfocus()
	}
	if q.IsNumber {
		p.box = look.NewEntry()
		p.box.PlaceHolder = "Your answer, as a number"
		p.box.OnSubmitted = func(string) { p.goTo(p.current + 1) }
		p.boxHolder.Objects = []fyne.CanvasObject{look.Tight(p.box, p.remark)}
	} else {
		p.box = look.NewNotes(practical.MaxAnswerLength)
		p.box.PlaceHolder = "Your answer, in words"
		p.box.SetMinRowsVisible(1)
		p.boxHolder.Objects = []fyne.CanvasObject{look.Column(p.box, p.box, p.remark)}
	}
	p.boxHolder.Refresh() // first, or Fyne would wrap the text a letter to a line, which is slow
	text, _ := p.sheet.Answer(p.current)
	p.box.SetQuietly(text)
	p.box.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown}) // so that typing goes on at its end
	p.box.OnChanged = p.typed
	p.box.OnKey = look.OnEscape(look.Unfocus)
}

func (p *Panel) typed(text string) {
	answer := p.sheet.Type(p.current, text)
	p.desk.SaveThen(autosave.Change{
		Target: fmt.Sprintf("answer %#v", answer.Place),
		What:   fmt.Sprintf("your answers to “%s”", answer.Practical),
		Write:  func(ctx context.Context, store *storage.Store) error { return store.SaveAnswer(ctx, answer) },
	}, func(error) {})
	p.showProgress()
}

// showProgress follows each change to an answer.
func (p *Panel) showProgress() {
	var options look.Options[int]
	count, answered := len(p.sheet.Questions), 0
	for i := range count {
		label := fmt.Sprint("Question ", i+1)
		if p.sheet.IsAnswered(i) {
			label += ", answered"
			answered++
		}
		options.Add(label, i)
	}
	p.picker.List(options)
	p.picker.SetQuietly(fmt.Sprintf("Question %d of %d", p.current+1, count))
	look.SetText(p.progress, fmt.Sprintf("%s · %d of %d answered", pointsText(p.sheet.Questions[p.current].Points), answered, count))
	p.showRemark()
	look.LayOut(p.bar)
	look.LayOut(p.boxHolder)
}

func (p *Panel) showRemark() {
	text, isReworded := p.sheet.Answer(p.current)
	remark, importance := "", widget.LowImportance
	if question := p.sheet.Questions[p.current]; question.IsNumber {
		remark = question.Reading(text)
		if _, err := practical.ReadNumber(text); err != nil {
			importance = widget.WarningImportance
		}
	}
	if isReworded {
		remark = strings.TrimSpace(remark + " The question has changed since you wrote this.")
		importance = widget.WarningImportance
	}
	look.Tell(p.remark, importance, remark)
	look.Show(remark != "", p.remark)
	look.Show(p.hasEarlier && (isReworded || !p.sheet.IsAnswered(p.current)), p.earlier)
}

func (p *Panel) earlierAnswers() (items []*fyne.MenuItem) {
	const most = 12
	answers := p.sheet.Earlier(p.current)
	for _, a := range answers[:min(len(answers), most)] {
		items = append(items, fyne.NewMenuItem(fmt.Sprintf("“%s”, to: %s", beginning(a.Text), beginning(a.Question)), func() {
			p.box.SetText(a.Text)
			p.Focus()
		}))
	}
	return items
}

// beginning returns as much of a text as suits a menu.
func beginning(text string) string {
	line := strings.Join(strings.Fields(text), " ")
	if short := fmt.Sprintf("%.40s", line); short != line {
		return short + "…"
	}
	return line
}
