//go:build linux

package e2e

import (
	"archive/zip"
	"context"
	"strings"
	"testing"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/util/lists"
	"petrilab/storage"
)

// awaitTotals waits for those of the library's first item, which is a class.
func (u *user) awaitTotals(want string) {
	u.Helper()
	u.awaitItems(1)
	u.await("the totals "+want, func() bool {
		book := inLibrary(u, func(s *storage.Store, ctx context.Context) (gradebook.Book, error) { return s.Class(ctx, 1) })
		return strings.Join(lists.Map(book.Students, func(s *gradebook.Student) string { return book.Total(s).String() }), " ") == want
	})
}

const (
	addsRightly = "def transform_grid(grid, n):\n    return [[v + n for v in row] for row in grid]\n"
	addsNothing = "def transform_grid(grid, n):\n    return grid\n"
)

func TestAClassIsMarkedKilledReopenedAddedToAndHandedBack(t *testing.T) {
	u := newUser(t)
	class := []string{"Al_1_assignsubmission_file/a.py", addsNothing, "Bo_2_assignsubmission_file/a.py", addsNothing, "Cy_3_assignsubmission_file/a.py", addsRightly}
	w := u.open()
	w.goTo("Exercises")
	w.chooseFromMenu(110, 660, 6) // Grade a Class
	w.write(u.writeZip("class.zip", class...) + "\n")
	w.await("the button Grade", func() bool { return w.isAccent(660, 536) })
	w.press("Return")
	u.awaitTotals("0 0 1")
	w.press("ctrl+t") // the common mistake
	w.write("0,5\tAdd n.\n")
	u.awaitTotals("0.5 0.5 1")
	w.press("ctrl+g", "ctrl+g", "Down", "space") // Bo's first mark
	w.write("0.75")
	u.awaitTotals("0.5 0.75 1")
	w.press("ctrl+z")
	u.awaitTotals("0.5 0.5 1")
	w.press("ctrl+y")
	u.awaitTotals("0.5 0.75 1")
	u.await("the tab to be remembered", func() bool { return remembered[struct{ Tab string }](u, "window").Tab == "Exercises" })
	check(w.process.Process.Kill())

	w = u.open()
	if got := w.export("grades.csv"); !strings.Contains(got, "Bo,2,0.75,") {
		t.Errorf("it reopens with %q", got)
	}
	w.press("ctrl+o")
	w.awaitDialog()
	w.write(u.writeZip("late.zip", append(class, "Di_4_assignsubmission_file/a.py", addsNothing)...) + "\n")
	w.await("the late work", func() bool {
		w.press("Return")
		return strings.Contains(u.items()[0].People, "Di")
	})
	u.awaitTotals("0.5 0.75 1 0.5")
	w.chooseFromMenu(1180, 80, 3)
	w.write("feedback.zip\n")
	file := u.awaitFile("feedback.zip")
	if pages := must(zip.NewReader(strings.NewReader(file), int64(len(file)))).File; len(pages) != 4 || pages[3].Name != "Di_4_assignsubmission_file_feedback.html" {
		t.Errorf("the zip has %d pages", len(pages))
	}
	w.chooseFromMenu(1180, 80, 2)
	w.write(u.write("sheet.csv", "Identifier,Grade,Maximum grade,Feedback comments\nParticipant 1,,7,\nParticipant 2,,7,\nParticipant 3,,7,\nParticipant 4,,7,\n") + "\n")
	w.await("the sheet", func() bool {
		w.press("Return")
		return u.finish(u.command("test", "-e", "sheet graded.csv")).code == 0
	})
	if got := u.awaitFile("sheet graded.csv"); !strings.Contains(got, "Participant 2,0.75,7,\"transform_grid: Add n.\"\n") {
		t.Errorf("the sheet is %q", got)
	}
	w.quit()
}

func TestTheCommandSavesAClassAndMergesOnlyWhatBelongs(t *testing.T) {
	u := newUser(t)
	u.run("grade", u.writeZip("a.zip", "al_1_7_a.py", addsRightly), "--only", "transform_grid", "--save", "Lab")
	late := []string{"grade", u.writeZip("b.zip", "bo_LATE_2_8_a.py", addsRightly), "--save", "Lab", "--late-penalty", "10"}
	if r := u.try(late...); r.code != 2 || !strings.Contains(r.err, "--merge-anyway") {
		t.Errorf("exit %d: %s", r.code, r.err)
	}
	got := u.run(append(late, "--merge-anyway", "--feedback", "f.zip")...)
	if !strings.Contains(got, "al,1,1,1,\nbo,2,1,0.9,") || u.run("library", "export", "1") != got || !strings.Contains(u.awaitFile("f.zip"), "bo_2_8_feedback.txt") {
		t.Errorf("got %q", got)
	}
	if got := u.run("grade", u.writeZip("c.zip", "cy_3_9_a.py", addsRightly), "--save", "Lab", "--late"); !strings.Contains(got, "cy,3,1,0.9,") {
		t.Errorf("a latecomer gives %q", got)
	}
	if got := u.run("grade", "a.zip", "--save", "Lab", "--similar"); got != "student,other,exercise,share\n" {
		t.Errorf("got %q", got)
	}
}
