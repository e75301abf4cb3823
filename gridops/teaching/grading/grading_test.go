package grading

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/internal/hint"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/util/spreadsheet"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var findPython = sync.OnceValue(func() pycheck.Python { return must(pycheck.FindPython(context.Background(), "")) })

const (
	flatten   = "def flatten_grid(grid):\n    return [v for row in grid for v in row]\n"
	transform = "def transform_grid(grid, n):\n    return [[v + n for v in row] for row in grid]\n"
	byColumns = "def flatten_grid(grid):\n    return [v for column in zip(*grid) for v in column]\n"
)

type files = map[string]string

func zipOf(contents files) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		must(must(archive.Create(name)).Write([]byte(contents[name])))
	}
	must(0, archive.Close())
	return file.String()
}

func save(t testing.TB, contents files) (folder string) {
	folder = t.TempDir()
	for name, text := range contents {
		must(0, os.MkdirAll(filepath.Dir(folder+"/"+name), 0o750))
		if !strings.HasSuffix(name, "/") {
			must(0, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
		}
	}
	return folder
}

func zipped(t testing.TB, contents files) string {
	return filepath.Join(save(t, files{"class.zip": zipOf(contents)}), "class.zip")
}

func notebookOf(code string) string {
	return `{"cells": [{"cell_type": "code", "source": "%matplotlib inline"}, {"cell_type": "code", "source": ` + string(must(json.Marshal(code))) + `}]}`
}

// graded grades on some of the built-in exercises.
func graded(t testing.TB, place string, exercises ...*exercise.Exercise) gradebook.Book {
	if exercises == nil {
		exercises = []*exercise.Exercise{exercise.Flatten, exercise.Transform}
	}
	return gradedOn(t, place, exercise.Lab(), exercise.FunctionsOf(exercises)...)
}

func gradedOn(t testing.TB, place string, set *exercise.Set, only ...string) gradebook.Book {
	book, _ := gradeRest(t, gradebook.Book{Assignment: must(AssignmentOf(set, only)), Students: must(ReadClass(t.Context(), place)).Students}, false)
	return book
}

func gradeRest(t testing.TB, book gradebook.Book, findsLines bool) (_ gradebook.Book, count int) {
	var mu sync.Mutex
	must(0, Grader{Python: findPython(), FindsLines: findsLines}.Run(t.Context(), book, func(key string, r *gradebook.Result) {
		mu.Lock()
		defer mu.Unlock()
		book = book.WithResult(key, r)
		count++
	}))
	return book, count
}

func ungraded(t testing.TB, place string, exercises ...*exercise.Exercise) gradebook.Book {
	return gradebook.Book{Assignment: must(AssignmentOf(exercise.Lab(), exercise.FunctionsOf(exercises))), Students: must(ReadClass(t.Context(), place)).Students}
}

// expectRows takes the start of each row, and then anything that its notes must say. With nothing, they must be empty.
func expectRows(t *testing.T, r gradebook.Book, want ...[]string) {
	t.Helper()
	rows := slices.Collect(r.Table().Rows)
	if len(rows) != len(want) {
		t.Fatalf("the rows are %q", rows)
	}
	for i, row := range rows {
		notes := row[len(row)-1]
		isSaid := !slices.ContainsFunc(want[i][1:], func(phrase string) bool { return !strings.Contains(notes, phrase) })
		if strings.Join(row[:len(row)-1], ",") != want[i][0] || !isSaid || len(want[i]) == 1 && notes != "" {
			t.Errorf("got %q, want %q", row, want[i])
		}
	}
}

var moodle = files{
	"Zoe\u0308 Ångström_4126_assignsubmission_file/lab.py":            flatten + transform,
	"Zoe\u0308 Ångström_4126_assignsubmission_file/.DS_Store":         "x",
	"__MACOSX/Zoe_4126_assignsubmission_file/._lab.py":                "x",
	"Ann Lee_11_assignsubmission_file_/lab.py.txt":                    "\ufeff" + strings.ReplaceAll(flatten, "\n", "\r\n"),
	"Ann Lee_12_assignsubmission_file_lab.ipynb":                      notebookOf(flatten + transform),
	"Bo_13_assignsubmission_file/work.zip":                            zipOf(files{"src/a.py": "from util import add\n" + flatten + "def transform_grid(g, n):\n    return add(g, n)", "src/util.py": "def add(g, n): return [[v + n for v in r] for r in g]"}),
	"Cy_14_assignsubmission_file/":                                    "",
	"Di_15_assignsubmission_file/report.pdf":                          "%PDF",
	"Di_15_assignsubmission_onlinetext/onlinetext.html":               "<p>Sorry</p>",
	"Ed_16_assignsubmission_file/lab.py":                              strings.Replace(flatten, "flatten_grid", "flattenGrid", 1) + transform,
	"Ed_16_assignsubmission_file/../Cy_14_assignsubmission_file/x.py": flatten,
	"Participant_17_assignsubmission_file/lab.py":                     flatten + "def transform_grid(:\n",
	"=cmd()_18_assignsubmission_file/one.py":                          byColumns,
	"=cmd()_18_assignsubmission_file/two.py":                          transform + "def flatten_grid(grid):\n    pass\n",
}

func TestAMoodleZipHasARowForEachStudentWhateverTheyHandedIn(t *testing.T) {
	r := graded(t, zipped(t, moodle))
	expectRows(t, r,
		[]string{"=cmd(),18,0,1,1", "flatten_grid is in two.py too, but was taken from one.py."},
		[]string{"Ann Lee,11,1,0,1", "Not written: transform_grid."},
		[]string{"Ann Lee,12,1,1,2"},
		[]string{"Bo,13,1,1,2"},
		[]string{"Cy,14,0,0,0", "Nothing was handed in."},
		[]string{"Di,15,,,", "report.pdf was not graded", "onlinetext.html was not graded"},
		[]string{"Ed,16,,1,", "has flattenGrid, which should be called flatten_grid", "leads outside"},
		[]string{"Participant,17,1,0,1", "SyntaxError", "line 3"},
		[]string{"Zoë Ångström,4126,1,1,2"})
	var out strings.Builder
	if must(0, r.Table().Write(&out, spreadsheet.Commas)); !strings.HasPrefix(out.String(), "student,id,flatten_grid,transform_grid,total,notes\n'=cmd(),18,0,1,1,") {
		t.Errorf("got %s", &out)
	}
}

var canvas = files{
	"leeann_11_900_lab.py":           flatten + transform,
	"leeann_11_950_lab-1.py":         byColumns + transform,
	"müllerbo_LATE_12_901_lab_2.py":  "import util\n" + transform + "flatten_grid = util.flat",
	"müllerbo_LATE_12_902_util-3.py": "def flat(grid): return sum(grid, [])",
	"ngcy_13_903_all.zip":            zipOf(files{"inner.zip": zipOf(files{"lab.ipynb": notebookOf(flatten)})}),
	"ozdi_14_link.html":              "<a>",
	"pied_15_904_lab.py":             "",
}

func TestACanvasZipTakesTheLatestUploadAndNotesLateWork(t *testing.T) {
	unzipped := files{}
	for name, text := range canvas {
		unzipped["submissions/"+name] = text
	}
	for _, place := range []string{zipped(t, canvas), save(t, unzipped)} {
		expectRows(t, graded(t, place),
			[]string{"leeann,11,0,1,1", "lab.py was not graded: flatten_grid was taken from lab-1.py."},
			[]string{"müllerbo,12,1,1,2", "Handed in late."},
			[]string{"ngcy,13,1,0,1", "Not written"},
			[]string{"ozdi,14,,,", "was not graded"},
			[]string{"pied,15,0,0,0", "none of the functions"})
	}
}

func TestAFolderHasAFolderOrAFileForEachStudentAndFollowsNoStudentsLink(t *testing.T) {
	folder := save(t, files{"ann/deep/lab.py": flatten, "bo.py.txt": flatten + transform, "cy/": "", "di.zip": zipOf(files{"a.py": flatten}), "ed.docx": "x", "fay/": "",
		"gus/lab.py": flatten, "gus/z.py": "def flatten_grid(g): return 0", "hal.py": flatten + "flatten_grid = flatten_grid([[1]])"})
	must(0, os.Symlink(filepath.Join(folder, "ann/deep/lab.py"), filepath.Join(folder, "fay/lab.py")))
	expectRows(t, graded(t, folder, exercise.Flatten),
		[]string{"ann,,1,1"}, []string{"bo,,1,1"}, []string{"cy,,0,0", "Nothing"}, []string{"di,,1,1"},
		[]string{"ed,,,", "ed.docx was not graded"}, []string{"fay,,,", "it is a link"},
		[]string{"gus,,1,1", "z.py was not graded"}, []string{"hal,,0,0", "no function by the end of the file"})
}

func TestAZipPastItsLimitsIsRefusedAndOneStudentsSpoilsNoOthers(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	must(archive.CreateRaw(&zip.FileHeader{Name: "a/lab.py", UncompressedSize64: 5 << 30}))
	must(0, archive.Close())
	crowd := files{}
	for i := range maxStudents + 1 {
		crowd[fmt.Sprint(i, "/")] = ""
	}
	for content, want := range map[string]string{bomb.String(): "over 4 GB", zipOf(crowd): "limit is 2000", zipOf(nil): "no student's work", "PK": "not a zip"} {
		_, err := ReadClass(t.Context(), filepath.Join(save(t, files{"c.zip": content}), "c.zip"))
		if err == nil || !strings.HasPrefix(err.Error(), "c.zip: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	nested := flatten
	for _, name := range []string{"lab.py", "a.zip", "b.zip", "c.zip"} {
		nested = zipOf(files{name: nested})
	}
	place := zipped(t, files{"ann/x.zip": nested, "bo/x.zip": bomb.String(), "cy/lab.py": flatten, "../evil.py": flatten, "/evil.py": flatten})
	r := graded(t, place, exercise.Flatten)
	expectRows(t, r, []string{"ann,,,", "up to 3 deep"}, []string{"bo,,,", "over 4 GB"}, []string{"cy,,1,1"})
	if notes := must(ReadClass(t.Context(), place)).Notes; len(notes) != 2 {
		t.Errorf("the class's notes are %q", notes)
	}
}

func TestTheSameMistakeIsGroupedAndEachStudentGetsAPageOfText(t *testing.T) {
	const dropsLast = "def flatten_grid(%[1]s):\n    out = sum(%[1]s, [])\n    out[-1] = '<script>'\n    return out\n"
	r, _ := gradeRest(t, ungraded(t, save(t, files{
		"a.py": byColumns, "b.py": "#\n" + byColumns, "B.txt": "def flatten_grid(g):\n    return [g[r][c] for c in range(len(g[0])) for r in range(len(g))]",
		"<i>.py": fmt.Sprintf(dropsLast, "g"), "e.py": fmt.Sprintf(dropsLast, "grid"), "f.py": flatten,
		"g.py": "def flatten_grid(g):\n    while True:\n        pass", "h.py": "def flatten_grid(g)\n    return g",
	}), exercise.Flatten), true)
	if got := r.ToLookAt(gradebook.Target{}); len(got) != 4 || r.Student(got[3].Student).Name != "h" {
		t.Errorf("three mistakes and the code that cannot be run need a look, and not %v", got)
	}
	mistakes := r.Mistakes()
	if len(mistakes) != 3 || len(mistakes[0].Students) != 3 || mistakes[0].Mistake != hint.Swapped || len(mistakes[1].Students) != 2 {
		t.Errorf("got %+v", mistakes)
	}
	folder := filepath.Join(t.TempDir(), "pages")
	must(0, WriteFeedbackFolder(t.Context(), folder, r))
	pages := must(os.ReadDir(folder))
	page := string(must(os.ReadFile(filepath.Join(folder, "-i-.html"))))
	if len(pages) != 8 || strings.Contains(page, "<script>") || strings.Contains(page, "<i>") || !strings.Contains(page, "<mark>    out[-1] = &#39;&lt;script&gt;") {
		t.Errorf("there are %d pages, and the first is\n%s", len(pages), page)
	}
}

// BenchmarkGrade300Students has one in five get a function wrong, and one in fifty loop for ever.
func BenchmarkGrade300Students(b *testing.B) {
	right, class := must(pycheck.ReadSource("../pycheck/testdata/loops.py")), files{}
	for i := range 300 {
		code := right
		if i%50 == 1 {
			code += "\ndef flatten_grid(grid):\n    while True:\n        pass\n"
		} else if i%5 == 0 {
			code += "\n" + byColumns
		}
		class[fmt.Sprintf("Student %d_%[1]d_assignsubmission_file/lab.py", i)] = code
	}
	place := zipped(b, class)
	for name, findsLines := range map[string]bool{"marks": false, "lines": true} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if r, _ := gradeRest(b, ungraded(b, place), findsLines); len(r.Mistakes()) != 2 || r.Total(r.Students[2]).Points != 7 {
					b.Fatalf("got %+v", r.Mistakes())
				}
			}
		})
	}
}
