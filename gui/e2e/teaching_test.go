//go:build linux

package e2e

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"petrilab/storage"
)

const teachersSet = `"""Week 2"""


def first_column(grid):
    """Return the first value of each row.

    >>> first_column([[1, 2], [3, 4]])
    [1, 3]
    """
    return [row[0] for row in grid]  # a secret
`

func (u *user) writeZip(name string, files ...string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(files); i += 2 {
		must(must(archive.Create(files[i])).Write([]byte(files[i+1])))
	}
	check(archive.Close())
	return u.write(name, file.String())
}

// chooseFromMenu presses a button that opens a menu, and then the item that is so far down.
func (w *window) chooseFromMenu(x, y, down int) {
	w.Helper()
	w.click(x, y)
	w.press(append(slices.Repeat([]string{"Down"}, down), "Return")...)
	w.awaitDialog()
}

func TestFromATeachersSetToAHandoutToAStudentsPassToTheClassView(t *testing.T) {
	teacher, student := newUser(t), newUser(t)
	w := teacher.open()
	w.goTo("Exercises")
	w.chooseFromMenu(110, 660, 5) // Open My Set of Exercises
	w.write(teacher.write("week2.py", teachersSet) + "\n")
	w.awaitNoDialog()
	w.await("the set to be ready", func() bool {
		w.click(1140, 82) // Export handout
		return w.dimmed()
	})
	w.click(668, 573) // Save
	handout := teacher.awaitFile("week2.handout")
	if strings.Contains(handout, "secret") || strings.Contains(handout, "row[0]") {
		t.Error("the handout holds code")
	}

	s := student.open(student.write("week2.handout", handout))
	student.await("the handout", func() bool { return len(inLibrary(student, (*storage.Store).Handouts)) == 1 })
	s.press("ctrl+l")
	s.write("return [line[0] for line in grid]")
	s.press("ctrl+r")
	student.await("a pass", func() bool { return inLibrary(student, (*storage.Store).Progress)["Week 2/first_column"].CodePassed })
	code := inLibrary(student, (*storage.Store).LatestCode)["Week 2/first_column"].Text
	s.quit()

	class := teacher.writeZip("class.zip", "Zoë Ng_1_assignsubmission_file/lab.py", code, "Al_2_assignsubmission_file/", "",
		"Bo_3_assignsubmission_file/lab.py", "def first_column(grid):\n    return grid[0]\n")
	w.press("ctrl+o")
	w.awaitDialog()
	w.write(class + "\n")
	w.await("the button Grade", func() bool { return w.isAccent(660, 536) })
	w.press("Return")
	teacher.awaitTotals("0 0 1")
	w.chooseFromMenu(1180, 80, 1)
	w.write("grades.csv\n")
	want := "student,id,first_column,total,notes\nAl,2,0,0,Nothing was handed in.\nBo,3,0,0,\nZoë Ng,1,1,1,\n"
	if got := teacher.awaitFile("grades.csv"); got != "\ufeff"+want || teacher.run("grade", class, "--exercises", "week2.py") != want {
		t.Errorf("the window exported %q", got)
	}
	w.quit()
	if progress := inLibrary(teacher, (*storage.Store).Progress); len(progress) > 0 {
		t.Errorf("the teacher's own progress is %v", progress)
	}
}

func TestTheCommandsMakeAHandoutCheckAgainstItAndGrade(t *testing.T) {
	u := newUser(t)
	u.run("handout", u.write("week2.py", teachersSet), "--out", "w2")
	wrong := u.write("wrong.py", "def first_column(grid):\n    return grid[0]\n")
	if r := u.try("check", wrong, "--exercises", "w2"); r.code != 1 || !strings.Contains(r.out, "FAIL first_column") || !strings.Contains(r.out, "It goes wrong at line 2") {
		t.Errorf("exit %d: %s", r.code, r.out)
	}
	class := u.writeZip("c.zip", "leeann_LATE_11_5_lab.py", teachersSet+"def flatten_grid(g): return sum(g, [])")
	if got := u.run("grade", class, "--only", "flatten_grid"); got != "student,id,flatten_grid,total,notes\nleeann,11,1,1,Handed in late.\n" {
		t.Errorf("got %q", got)
	}
	sheet := u.write("sheet.csv", "Student,ID,Lab (7)\nPoints Possible,,5\nAnn,11,\n")
	if got := u.run("grade", class, "--exercises", "w2", "--sheet", sheet, "--feedback", "pages"); !strings.HasSuffix(got, "Ann,11,5\n") {
		t.Errorf("got %q", got)
	}
	u.write("term.csv", "Student,ID,Lab (7),Exam (8)\nPoints Possible,,5,100\nAnn,11,2,\n")
	term := []string{"grade", class, "--exercises", "w2", "--sheet", "term.csv", "--column", "Lab"}
	if r := u.try(term...); r.code != 0 || !strings.HasSuffix(r.out, "Ann,11,2,\n") {
		t.Errorf("exit %d: %q", r.code, r.out)
	}
	if got := u.run(append(term, "--replace")...); !strings.HasSuffix(got, "Ann,11,5,\n") {
		t.Errorf("got %q", got)
	}
	if page := must(os.ReadFile(filepath.Join(u.home, "pages", "leeann 11.html"))); !bytes.Contains(page, []byte("1 of 1")) {
		t.Errorf("got %s", page)
	}
	needy := u.writeZip("needy.zip", "leeann_11_5_lab.py", "import absent\ndef first_column(grid): return absent.column(grid)")
	if r := u.try("grade", needy, "--exercises", "w2", "--sheet", sheet); r.code != 1 || !strings.HasSuffix(r.out, "Ann,11,\n") {
		t.Errorf("with a package missing, exit %d: %q", r.code, r.out)
	}
	u.write("cut.handout", u.awaitFile("w2")[:300])
	u.write("bad.py", strings.Replace(teachersSet, "[1, 3]", "[1]", 1))
	u.expectRefusals(2, map[string]string{
		"check wrong.py --exercises cut.handout": "cut.handout: this handout is damaged",
		"grade c.zip --exercises bad.py":         "bad.py: line 7: This example says [1]",
		"grade c.zip --only flatten":             `no exercise called "flatten"`,
		"grade c.zip --sheet term.csv":           "name one with --column",
		"grade c.zip --replace":                  "need --sheet",
		"grade wrong.py":                         "wrong.py: it is not a zip",
		"grade none.zip":                         "none.zip: no such file",
		"grade c.zip --feedback w2":              "needs a folder",
		"handout week2.py --out week2.py":        "would be lost",
		"handout week2.py":                       "say where",
	})
	u.expectRefusals(1, map[string]string{"handout bad.py --out w2": "bad.py: line 7"})
}
