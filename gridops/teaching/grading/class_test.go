package grading

import (
	"strings"
	"testing"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/gradebook"
)

func TestOnlineTextIsGradedAsEachEditorWritesIt(t *testing.T) {
	class, want := files{}, [][]string{}
	for i, body := range []string{
		"<p>Here it is:</p><pre class=\"language-python\"><code>def flatten_grid(g):\n    return sum(g, []) if 0 &lt; 1 else 0</code></pre><p>Thanks!</p>",
		"<p>def flatten_grid(g):</p>\r\n<p>&nbsp; &nbsp; out = []<br>&nbsp; &nbsp; return sum(g, out)</p>",
		"<div class=\"text_to_html\">def flatten_grid(g):<br />\n    out = []<br />\n    return sum(g, out)</div>",
		"<p>def flatten_grid(g):</p>\n<p style=\"padding-left: 40px;\">return sum(g, [])</p>",
		"<div><div><span>def</span> <span>flatten_grid</span>(g):</div><div><span style=\"white-space:pre\">\t</span>return sum(g, [])</div></div>",
	} {
		id := string(rune('1' + i))
		class["A_"+id+"_assignsubmission_onlinetext/onlinetext.html"] = "<!DOCTYPE html><html><head><meta charset=\"UTF-8\"></head><body>" + body + "</body></html>"
		want = append(want, []string{"A," + id + ",1,1"})
	}
	class["A_6_assignsubmission_onlinetext_onlinetext.html"], class["A_6_assignsubmission_file_a.py"] = "<body><p><br></p></body>", flatten
	expectRows(t, graded(t, zipped(t, class), exercise.Flatten), append(want, []string{"A,6,1,1"})...)

	page := "<html><head><title>Lab: Ann</title></head><body>\n<h1>Lab: Ann</h1>\n<div>\n  <p>def flatten_grid(g):<br>&nbsp; return sum(g, [])</p>\n</div>\n</body></html>"
	expectRows(t, graded(t, zipped(t, files{"ann_LATE_7_text.html": page}), exercise.Flatten), []string{"ann,7,1,1", "late"})
}

func TestANameThatBeginsWithADotHasARow(t *testing.T) {
	class := files{
		"all/. Mono_1_assignsubmission_file/lab.py": flatten,
		"all/.Net_2_assignsubmission_file_lab.py":   flatten,
		"all/._.Net_2_assignsubmission_file_lab.py": "x",
		"all/Bo_3_assignsubmission_file/.DS_Store":  "x",
		"all/.git/hooks/check.py":                   flatten,
	}
	for _, place := range []string{zipped(t, class), save(t, class)} {
		expectRows(t, graded(t, place, exercise.Flatten), []string{". Mono,1,1,1"}, []string{".Net,2,1,1"}, []string{"Bo,3,0,0", "Nothing"})
	}
}

func TestCodeFindsItsDataByTheNameThatTheStudentGaveIt(t *testing.T) {
	opens := func(name string) string {
		return "assert open('" + name + "').read() == 'right'\nOK = True\ndef flatten_grid(g):\n    return OK and sum(g, [])\n"
	}
	expectRows(t, graded(t, zipped(t, files{
		"a_1_10_lab-1.py": opens("zero.txt"), "a_1_12_zero-2.txt": "right", "a_1_11_zero-1.txt": "older",
		"b_2_20_lab.py": opens("world.map"), "b_2_21_world-0f8fad5b-d9cb-469f-a165-70867728950e.map": "right",
		"c_3_30_lab.py": "open('day-1.csv')\n" + opens("day.csv"), "c_3_31_day.csv": "right", "c_3_32_day-1.csv": "another",
		"d_4_40_lab.py": opens("day-1.csv"), "d_4_41_day-1-1.csv": "right",
		"e_5_50_lab.py": opens("zero.txt"), "e_5_52_zero.txt": "right", "e_5_51_zero-1.txt": "older",
		"f_6_60_all.zip": zipOf(files{"lab.py": opens("zero.txt"), "zero.txt": "right", "zero-1.txt": "another"}),
	}), exercise.Flatten),
		[]string{"a,1,1,1", "zero-1.txt was not graded: a later upload"}, []string{"b,2,1,1"}, []string{"c,3,1,1"}, []string{"d,4,1,1"},
		[]string{"e,5,1,1", "zero-1.txt"}, []string{"f,6,1,1", "zero-1.txt"})
}

func TestFilesThatUseEachOtherAreOneStudentsWork(t *testing.T) {
	const main, helper = "from helper import flat\ndef flatten_grid(g):\n    return flat(g)\n", "def flat(g):\n    return sum(g, [])\n"
	gradedZip := func(class files) gradebook.Book { return graded(t, zipped(t, class), exercise.Flatten) }
	expectRows(t, gradedZip(files{"ann/main.py": main, "ann/helper.py": helper}), []string{"ann,,1,1"})
	expectRows(t, gradedZip(files{"main.py": strings.Replace(main, "helper", "lib.helper", 1), "lib/helper.py": helper}), []string{"class,,1,1"})
	expectRows(t, gradedZip(files{"ann/lab.py": "open('grid.txt')\n" + flatten, "ann/grid.txt": "1"}), []string{"ann,,1,1"})
	expectRows(t, gradedZip(files{"week/ann.py": flatten, "week/bo.py": byColumns}), []string{"ann,,1,1"}, []string{"bo,,0,0"})
	expectRows(t, gradedZip(files{"ann.py": "import copy\n" + flatten, "bo.py": byColumns, "copy.py": flatten}),
		[]string{"ann,,1,1"}, []string{"bo,,0,0"}, []string{"copy,,1,1"})
}
