package exercisetab

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gui/internal/look"
)

func TestTheWindowAsksForTheColumnAndBeforeItReplacesAGrade(t *testing.T) {
	b, tab := start(t, exercise.Transform)
	folder, out, v := t.TempDir(), t.TempDir(), tab.class
	for _, name := range []string{"ana_1_7_lab.py", "bo_2_8_lab.py", "cy_3_9_lab.py"} {
		writeFile(t, filepath.Join(folder, name), rightFlatten)
	}
	v.open(folder)
	b.Press("Grade")
	b.Until("the grades", func() bool { return v.results.Graded() == 3 && !v.working.Busy() })
	untilAsked := func(words string) {
		b.Until(words, func() bool { return strings.Contains(b.DialogText(), words) })
	}
	saved := func(name string) string {
		untilAsked("Save the")
		b.Answer(filepath.Join(out, name))
		b.UntilSaid(name)
		b.UntilSaid("Wrote")
		text, _ := os.ReadFile(filepath.Join(out, name))
		return string(text)
	}

	const headings = "Student,ID,Exam (4),Lab (5)\nPoints Possible,,100,70\n"
	writeFile(t, filepath.Join(out, "sheet.csv"), headings+"Ana,1,,\nBo,2,,3\nCy,3,,EX\n")
	for button, want := range map[string]string{"Keep the sheet's": "Ana,1,,10\nBo,2,,3\nCy,3,,EX\n", "Replace": "Ana,1,,10\nBo,2,,10\nCy,3,,EX\n"} {
		v.readSheet(filepath.Join(out, "sheet.csv"))
		untilAsked("Which assignment")
		choice := b.Window.Canvas().Focused().(*look.Select)
		b.Press("Fill it in")
		untilAsked("from the list first")
		choice.SetSelected("Lab (5)")
		b.Press("Fill it in")
		untilAsked("Bo has 3 in the sheet, and earned 10 here.")
		b.Press(button)
		if got := saved(button + ".csv"); got != headings+want {
			t.Errorf("%s gives %q", button, got)
		}
	}

	tab.Exports()[0].Action()
	if got := saved("shown.csv"); !strings.Contains(got, "student,id,") {
		t.Errorf("the first export in the class view is %q", got)
	}
}
