package grading

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/util/lists"
)

func decided(book gradebook.Book, at gradebook.Target, points, comment string) gradebook.Book {
	return book.With(at, must(book.ReadDecision(at, points, comment)))
}

func merged(t testing.TB, book gradebook.Book, work files) Merged {
	return must(Merge(book, must(ReadClass(t.Context(), zipped(t, work))), false))
}

func TestMarksOutlastLateWorkAndReachTheSheet(t *testing.T) {
	class := files{"Ann_1_assignsubmission_file/a.py": byColumns, "Bo_2_assignsubmission_file/a.py": byColumns, "Cy_3_assignsubmission_file/a.pdf": "%PDF"}
	book := graded(t, zipped(t, class), exercise.Flatten)
	bo, cy := gradebook.Target{Student: "Moodle/2", Column: "flatten_grid"}, gradebook.Target{Student: "Moodle/3", Column: "flatten_grid"}
	book = decided(decided(decided(book, book.Mistakes()[0].Target, "0,5", "Rows <first>"), bo, ".75", ""), cy, "1", "")
	book = decided(book, gradebook.Target{Student: "Moodle/1"}, "", "=1+1")
	for _, text := range []string{"1.5", "-1", "NaN", "1e0", "half"} {
		if _, err := book.ReadDecision(bo, text, ""); err == nil {
			t.Errorf("%s is taken as a mark", text)
		}
	}
	if waiting := book.ToLookAt(gradebook.Target{}); waiting != nil || book.Unknown() != nil {
		t.Errorf("%v still need a look", waiting)
	}
	const mark = "flatten_grid: Rows &lt;first&gt;"
	expectFilled(t, book, moodleHeadings+`Participant 1,Ann,x,«→5»,10,Yes,«→"&#61;1+1<br>`+mark+"\"»\nParticipant 2,Bo,x,«→7.5»,10,Yes,Mine\n", "", false)

	class["Bo_2_assignsubmission_file/a.py"], class["Di_4_assignsubmission_file/a.py"] = flatten, byColumns
	m := merged(t, book, class)
	after, count := gradeRest(t, m.Book, false)
	after.LatePenalty = 20
	expectRows(t, after.WithLate("Moodle/4", true), []string{"Ann,1,0.5,0.5", "=1+1"}, []string{"Bo,2,0.75,0.75", "Look at flatten_grid again"},
		[]string{"Cy,3,1,1", "a.pdf"}, []string{"Di,4,0.5,0.4", "20% off", "Rows <first>"})
	if waiting := after.ToLookAt(gradebook.Target{}); count != 2 || m.Doubt != "" || !slices.Equal(waiting, []gradebook.Target{bo}) {
		t.Errorf("%d were graded, the doubt is %q, and %v need a look", count, m.Doubt, waiting)
	}
	expectSaid(t, after.ChangesSince(book), "Bo: flatten_grid is now “pass”, but keeps your mark of 0.75.")
	for want, work := range map[string]files{
		"none of the functions": {"Ann_1_assignsubmission_file/a.py": transform},
		"none of its students":  {"Ann_9_assignsubmission_file/a.py": flatten},
		"that number is":        {"Zed_1_assignsubmission_file/a.py": flatten},
	} {
		if doubt := merged(t, book, work).Doubt; !strings.Contains(doubt, want) {
			t.Errorf("the doubt is %q, and not that %s", doubt, want)
		}
	}
}

func TestAFewNewStudentsWithTheSameExercisesAreLatecomers(t *testing.T) {
	book := ungraded(t, zipped(t, files{"Ann_1_assignsubmission_file/a.py": flatten}), exercise.Flatten)
	section := files{}
	for i := range 5 {
		section[fmt.Sprintf("Student %d_1%[1]d_assignsubmission_file/a.py", i)] = flatten
	}
	if !merged(t, book, files{"Bo_2_assignsubmission_file/a.py": flatten}).IsOfLatecomers {
		t.Error("one new student is not taken for a latecomer")
	}
	for name, work := range map[string]files{
		"other exercises":                {"Bo_2_assignsubmission_file/a.py": transform},
		"another site":                   {"bo_2_8_a.py": flatten},
		"a student under another number": {"Ann_9_assignsubmission_file/a.py": flatten},
		"another section":                section,
	} {
		if m := merged(t, book, work); m.IsOfLatecomers || m.Doubt == "" {
			t.Errorf("a download with %s raises no doubt", name)
		}
	}
}

// moodleRecipient follows is_valid_filename_for_import, in Moodle's mod/assign/feedback/file/importziplib.php.
func moodleRecipient(name string) string {
	parts := strings.SplitN(name, "_", 5)
	if strings.ContainsAny(name[:1], ".~") || len(parts) < 5 || parts[2] != "assignsubmission" || parts[3] != "file" {
		return ""
	}
	return parts[1]
}

// canvasRecipient follows infer_comment_context_from_filename, in Canvas. It returns the user and their attachment.
func canvasRecipient(name string) string {
	parts := strings.Split(name, "_")
	numbers := lists.Filter(parts, regexp.MustCompile(`^\d+$`).MatchString)
	if len(numbers) < 2 || strings.HasPrefix(parts[len(parts)-1], "link") || strings.HasPrefix(name, "._") {
		return ""
	}
	return numbers[0] + " " + numbers[1]
}

func TestEachSiteGivesEachPageToItsOwnStudentAlone(t *testing.T) {
	own := func(secret string) string { return strings.Replace(byColumns, "]\n", "]  # "+secret+"\n", 1) }
	for _, site := range []struct {
		recipient func(string) string
		work      files
		secrets   map[string]string
		comment   string
	}{
		{moodleRecipient, files{"~Ann_7 Lee_11_assignsubmission_file/a.py": own("Lee"), ". Mono_12_assignsubmission_file_a.py": own("Mono")}, map[string]string{"11": "Lee", "12": "Mono"},
			"&lt;b&gt;Rows"},
		{canvasRecipient, files{"leeann_11_90_a.py": flatten, "leeann_11_95_a-1.py": own("leeann"), "ngcy_LATE_12_91_link.py": own("ngcy"), "ozdi_13_link.html": "x"},
			map[string]string{"11 95": "leeann", "12 91": "ngcy", "": "ozdi"}, "# Your teacher says: <b>Rows</b>\n# first\n"},
	} {
		book, _ := gradeRest(t, ungraded(t, zipped(t, site.work), exercise.Flatten), true)
		book = decided(book, book.Mistakes()[0].Target, "0.5", "<b>Rows</b>\rfirst")
		var file bytes.Buffer
		must(0, WriteFeedbackZip(t.Context(), &file, book))
		pages := must(zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))).File
		if _, isPassedOver := site.secrets[""]; len(pages) != len(site.secrets) || isPassedOver != (NotTakenBack(book) != nil) {
			t.Errorf("there are %d pages, and the teacher is told %q", len(pages), NotTakenBack(book))
		}
		for _, each := range pages {
			page, to := string(must(io.ReadAll(must(each.Open())))), site.recipient(each.Name)
			for recipient, secret := range site.secrets {
				if strings.Contains(page, secret) != (recipient == to) {
					t.Errorf("%s goes to %q, and is wrong about %s", each.Name, to, secret)
				}
			}
			if to != "" && (!strings.Contains(page, "0.5 of 1") || !strings.Contains(page, site.comment)) {
				t.Errorf("the teacher's mark is not in\n%s", page)
			}
			if onlyComments := regexp.MustCompile(`^(#[^\r\n]{0,101}\n)+$`); strings.HasSuffix(each.Name, ".txt") && !onlyComments.MatchString(page) {
				t.Errorf("this is not all short Python comments:\n%s", page)
			}
		}
	}
}

func BenchmarkMergeOneLateStudentInto300(b *testing.B) {
	class := files{}
	for i := range 300 {
		class[fmt.Sprintf("Student %d_%[1]d_assignsubmission_file/lab.py", i)] = both
	}
	book := ungraded(b, zipped(b, class))
	for _, s := range book.Students {
		s.Result = &gradebook.Result{Work: s.Work.Digest, Cases: book.Cases}
	}
	class["Late_999_assignsubmission_file/lab.py"] = both
	for b.Loop() {
		if _, count := gradeRest(b, merged(b, book, class).Book, true); count != 1 {
			b.Fatalf("%d students were graded", count)
		}
	}
}
