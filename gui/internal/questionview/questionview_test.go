package questionview

import (
	"reflect"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"petrilab/gridops/teaching/practical"
	"petrilab/gui/internal/route"
	"petrilab/gui/internal/uitest"
	"petrilab/sim"
)

var (
	howMany = practical.Question{Text: "How many are left at the ned?", Points: 2, IsNumber: true, Key: &practical.Key{Value: 0.75, Within: 0.05}}
	why     = practical.Question{Text: "Why?", Points: 1}
)

func panelWith(t *testing.T, b *uitest.Bench, questions ...practical.Question) *Panel {
	t.Helper()
	s, err := sim.Scenario{}.WithName("Week 1").WithQuestions(questions)
	if err != nil {
		t.Fatal(err)
	}
	p := NewPanel(b.Desk, nil)
	dock := p.NewDock(container.NewStack())
	b.Window.SetContent(container.NewBorder(nil, b.Status.Content, nil, nil, dock.Content))
	b.Window.Resize(fyne.NewSize(800, 600))
	dock.Take()
	p.Follow(s.ForStudents())
	return p
}

func TestABoxForANumberSaysHowItIsRead(t *testing.T) {
	p := panelWith(t, uitest.New(t), howMany)
	for text, want := range map[string]string{"0,5": "Read as 0.5.", "3 or 4": "more than one number"} {
		if p.box.SetText(text); !p.remark.Visible() || !strings.Contains(p.remark.Text, want) {
			t.Errorf("%s: %q", text, p.remark.Text)
		}
	}
}

func TestOnlyTheTeachersCopyLeadsToGrading(t *testing.T) {
	b := uitest.New(t)
	p := panelWith(t, b, why)
	if p.grade.Visible() {
		t.Error("a student is offered a class to grade")
	}
	var went route.Route
	b.Go = func(to route.Route) { went = to }
	own, _ := sim.Scenario{}.WithQuestions([]practical.Question{why})
	p.Follow(own)
	b.Press("Grade a class…")
	folder := t.TempDir()
	b.Answer(folder)
	b.Until("the class view", func() bool { return went == route.Grading{Path: folder} })
}

func TestChoosingAQuestionThatHasGoneMeanwhileDoesNothing(t *testing.T) {
	p := panelWith(t, uitest.New(t), howMany, why)
	p.Follow(sim.Scenario{})
	if p.picker.SetSelectedIndex(1); p.HasQuestions() || p.current != 0 {
		t.Errorf("question %d is on show", p.current+1)
	}
}

func TestAnswersOutliveARestartAndACorrectedHandout(t *testing.T) {
	b := uitest.New(t)
	p := panelWith(t, b, howMany, why)
	p.Focus()
	b.Answer("75%") // Enter goes on to the next
	p.box.SetText("By chance")
	b.Restart()

	corrected := howMany
	corrected.Text = "How many are left at the end?"
	p = panelWith(t, b, corrected, practical.Question{Text: "Explain what you saw."})
	if p.box.Text != "75%" || !strings.Contains(p.remark.Text, "has changed") {
		t.Errorf("the first box has %q, with the remark %q", p.box.Text, p.remark.Text)
	}
	if p.box.TypedRune('!'); p.box.Text != "75%!" || strings.Contains(p.remark.Text, "has changed") {
		t.Errorf("typing on gives %q, with the remark %q", p.box.Text, p.remark.Text)
	}
	p.box.SetText("")
	if p.goTo(1); p.box.Text != "" || !p.earlier.Visible() {
		t.Fatalf("the new question has %q, or no earlier answer is on offer", p.box.Text)
	}
	if p.earlierAnswers()[0].Action(); p.box.Text != "By chance" {
		t.Errorf("the earlier answer is %q", p.box.Text)
	}
	b.Press("Hand in…")
	if b.Answer(" "); !strings.Contains(b.DialogText(), "Type your name") || !strings.Contains(b.DialogText(), "not answered question 1.") {
		t.Errorf("the dialog says %q", b.DialogText())
	}
	b.Answer("Ada")
	b.Restart()
	if p = panelWith(t, b, why); p.student != "Ada" || p.box.Text != "By chance" {
		t.Errorf("%q has answered %q", p.student, p.box.Text)
	}
}

func TestTheEditorOrdersAndRemovesQuestionsAndRefusesAMistake(t *testing.T) {
	b := uitest.New(t)
	panelWith(t, b)
	var used []practical.Question
	e := &editor{desk: b.Desk, use: func(questions []practical.Question) { used = questions }}
	e.open(nil)
	for _, text := range []string{"Unwanted", why.Text, howMany.Text} {
		e.cards[len(e.cards)-1].text.SetText(text)
		b.Press("Add a question")
	}
	c := e.cards[2]
	c.isNumber.SetChecked(true)
	c.answer.SetText("75%")
	c.points.SetText("2")
	if b.Press("Use them"); used != nil || b.Window.Canvas().Focused() != c.within || !strings.Contains(c.remark.Text, "within must say") {
		t.Fatalf("it used %v, and says %q", used, c.remark.Text)
	}
	if c.within.SetText("5%"); c.remark.Text != "Any number from 0.7 to 0.8 is marked right." {
		t.Errorf("it says %q", c.remark.Text)
	}
	c.up.OnTapped()
	e.remove(e.cards[0])
	b.Press("Cancel")
	b.Press("Go back to them")
	if b.Press("Use them"); !reflect.DeepEqual(used, []practical.Question{howMany, why}) {
		t.Errorf("it used %+v", used)
	}
}
