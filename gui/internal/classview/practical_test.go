package classview

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/util/lists"
	"petrilab/gui/internal/uitest"
	"petrilab/sim"
)

const fluModel = `name = "Flu"

[[questions]]
text = "How many are infected?"
answer = 12

[[questions]]
text = "Why does it end?"
points = 2
`

func writeAnswers(t *testing.T, folder, student, number, words string) {
	const file = `{"petrilab answers": 1, "practical": "Flu", "student": %q, "answers": [
		{"question": "How many are infected?", "answer": %q}, {"question": "Why does it end?", "answer": %q}]}`
	writeFile(t, filepath.Join(folder, student+".answers"), fmt.Sprintf(file, student, number, words))
}

// withoutPython shows a view that has nothing with which to run code.
func withoutPython(b *uitest.Bench) (v *View) {
	v = New(b.Desk, Host{DraftFile: func() string { return "" }, Show: func() { v.Content.Show() }})
	b.Window.SetContent(v.Content)
	b.Window.Resize(fyne.NewSize(1280, 660))
	return v
}

func untilTotals(b *uitest.Bench, v *View, want string) {
	b.Until("the totals "+want, func() bool {
		if v.class == nil || v.class.Book().Ungraded() != nil {
			return false
		}
		book := v.class.Book()
		return strings.Join(lists.Map(book.Students, func(s *gradebook.Student) string { return book.Total(s).String() }), ",") == want
	})
}

func untilAsked(b *uitest.Bench, words string) {
	b.Until(words, func() bool { return strings.Contains(b.DialogText(), words) })
}

func TestWrittenAnswersAreMarkedByKeyboardAndAreThereAfterARestart(t *testing.T) {
	b, folder := uitest.New(t), t.TempDir()
	model, err := sim.ReadScenario(strings.NewReader(fluModel))
	if err == nil {
		_, err = b.Store.SaveScenario(t.Context(), model)
	}
	if err != nil {
		t.Fatal(err)
	}
	writeAnswers(t, folder, "Ann", "12", "<b>Luck</b>")
	writeAnswers(t, folder, "Bob", "11", "Few are left.")
	writeAnswers(t, folder, "Cyd", "12 boys", "Few are left.")
	v := withoutPython(b)
	v.Open(folder)
	untilAsked(b, "1 point for 12")
	b.Press("Mark")
	untilTotals(b, v, ",,")

	b.Press("Next to look at (2)")
	if question := v.table.Data().Notes[0]; !strings.HasPrefix(question, "Q2. Why does it end?") || v.marker.heading.Text != "2 students gave this answer" {
		t.Errorf("the view has %q and %q", question, v.marker.heading.Text)
	}
	if b.Answer("2"); v.marker.paper.answer.Text != "<b>Luck</b>" {
		t.Errorf("the next answer is %q", v.marker.paper.answer.Text)
	}
	b.Answer("0,5")
	untilTotals(b, v, "1.5,2,3")
	v.travel(false)
	untilTotals(b, v, ",2,3")
	for _, export := range []func(){v.Exports()[0].Action, v.Exports()[1].Action, v.Exports()[2].Action, v.exporter().copyTable} {
		export()
		if asked := b.DialogText(); !strings.Contains(asked, "1 student has no total") || !strings.Contains(asked, "Ann gets no grade until you mark Q2.") {
			t.Fatalf("an export asks %q", asked)
		}
		b.Press("Cancel")
	}
	v.travel(true)
	if v.exporter().copyTable(); b.DialogText() != "" {
		t.Fatalf("with every total, it asks %q", b.DialogText())
	}

	late := t.TempDir()
	writeAnswers(t, late, "Dan", "12", "Few are left.")
	v.Open(filepath.Join(late, "Dan.answers"))
	untilAsked(b, "Dan is new")
	b.Press("Add to this class")
	untilTotals(b, v, "1.5,2,3,3")
	b.Until("the save", func() bool { return b.Unsaved() == 0 && v.leftOpen != 0 })

	b.Restart()
	v = withoutPython(b)
	v.CatchUp()
	untilTotals(b, v, "1.5,2,3,3")
}

func TestMailedAnswersAreOfferedToTheStudentOfThatName(t *testing.T) {
	b, folder, mail := uitest.New(t), t.TempDir(), t.TempDir()
	model, err := sim.ReadScenario(strings.NewReader(fluModel))
	if err == nil {
		_, err = b.Store.SaveScenario(t.Context(), model)
	}
	if err != nil {
		t.Fatal(err)
	}
	handedIn := filepath.Join(folder, "Ann Lee_7_assignsubmission_file")
	if err := os.Mkdir(handedIn, 0o700); err != nil {
		t.Fatal(err)
	}
	writeAnswers(t, handedIn, "Ann Lee", "11", "")
	writeAnswers(t, mail, "ann lee", "12", "")
	v := withoutPython(b)
	v.Open(folder)
	b.Press("Mark")
	untilTotals(b, v, "0")
	v.Open(filepath.Join(mail, "ann lee.answers"))
	b.Press("Yes…")
	b.Press("Add to this class")
	if untilTotals(b, v, "1"); v.class.Book().Students[0].ID != "7" {
		t.Errorf("the row is now that of %+v", v.class.Book().Students[0].Person)
	}
}

func TestLateAnswersThatOnlyANameMatchesBringAWarning(t *testing.T) {
	b, folder, late := uitest.New(t), t.TempDir(), t.TempDir()
	model, err := sim.ReadScenario(strings.NewReader(fluModel))
	if err == nil {
		_, err = b.Store.SaveScenario(t.Context(), model)
	}
	if err != nil {
		t.Fatal(err)
	}
	writeAnswers(t, folder, "Ann", "11", "")
	writeAnswers(t, late, "Ann", "12", "")
	v := withoutPython(b)
	v.Open(folder)
	b.Press("Mark")
	untilTotals(b, v, "0")
	v.Open(filepath.Join(late, "Ann.answers"))
	untilAsked(b, "For another student of that name")
	b.Press("Add to this class")
	untilTotals(b, v, "1")
}

func TestAHandoutIsRefusedAndACorrectedModelShowsWhatChanges(t *testing.T) {
	b, folder, models := uitest.New(t), t.TempDir(), t.TempDir()
	writeAnswers(t, folder, "Ann", "11", "")
	open := func(text, shown string) {
		writeFile(t, filepath.Join(models, "flu.toml"), text)
		untilAsked(b, "Model")
		b.Press("Open a file…")
		b.Answer(filepath.Join(models, "flu.toml"))
		untilAsked(b, shown)
	}
	v := withoutPython(b)
	v.Open(folder)
	open("handout = true\n"+strings.Replace(fluModel, "answer = 12", "number = true", 1), "handout for students")
	b.Press("Mark")
	untilAsked(b, "Choose a model first")
	open(fluModel, "1 point for 12")
	b.Press("Mark")
	untilTotals(b, v, "0")

	v.askForCorrectedModel()
	open(strings.Replace(fluModel, "12", "11", 1), "1 point for 11")
	b.Press("Mark again")
	untilAsked(b, "Ann: Q1 goes from 0 to 1")
	b.Press("Change them")
	untilTotals(b, v, "1")
	v.travel(false)
	untilTotals(b, v, "0")
}
