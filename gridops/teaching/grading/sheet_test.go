package grading

import (
	"petrilab/gridops/teaching/gradebook"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const both = flatten + transform

// A sheet in these tests has «old→new» for each cell that is to change.
var change = regexp.MustCompile(`«(.*?)→(.*?)»`)

func fill(r gradebook.Book, sheet, column string, replace bool) (Filled, error) {
	s, err := ReadSheet(strings.NewReader(change.ReplaceAllString(sheet, "$1")), r.Students)
	if err == nil && column != "" {
		err = s.Choose(column)
	}
	if err != nil {
		return Filled{}, err
	}
	return s.Fill(r, replace), nil
}

func expectFilled(t *testing.T, r gradebook.Book, sheet, column string, replace bool) Filled {
	t.Helper()
	filled, err := fill(r, sheet, column, replace)
	if want := change.ReplaceAllString(sheet, "$2"); err != nil || filled.Text != want {
		t.Errorf("got %v\n%q\nwant\n%q", err, filled.Text, want)
	}
	return filled
}

func expectRefused(t *testing.T, r gradebook.Book, sheet, column, want string) {
	t.Helper()
	if _, err := fill(r, sheet, column, true); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%q gives %v, want %q", sheet, err, want)
	}
}

func expectSaid(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

const (
	moodleHeadings = "Identifier,\"Full name\",Status,Grade,\"Maximum grade\",\"Grade can be changed\",\"Feedback comments\"\n"
	groupHeadings  = "Identifier,\"Full name\",Status,Group,Grade,\"Maximum Grade\"\n"
	canvasHeadings = "Student,ID,SIS User ID,Section,Lab (5)\n"
)

func TestAMoodleSheetChangesOnlyInTheGradesOfThoseInTheZip(t *testing.T) {
	r := graded(t, zipped(t, files{"Ann OLee_11_assignsubmission_file/a.py": flatten, "Zoë Ångström_12_assignsubmission_file_a.py": both}))
	for _, sheet := range []string{
		moodleHeadings + "\"Participant 11\",\"Ann O'Lee\",x,«→5»,10.00,Yes,\"- tidy\r\n=code\"\r\n\"Participant 12\",\"Angstrom, Zoe M.\",x,«\"\"→10»,10.00,Yes,@\n\"Participant 13\",=A1,x,,10.00,Yes,",
		"\ufeffID,Name,Matrikelnummer,Abteilung,Status,Bewertung,Bestwertung,Änderbar\nTeilnehmer/in11,Ann O'Lee,12,A,x,«→\"2,5\"»,\"5,00\",Ja\nTeilnehmer/in12,Zoë,11,A,x,«→5»,\"5,00\",Ja\n",
		"Week 2\n\nIdentifier;Status;Grade;Maximum Grade\nParticipant 11;x;«→0,63»;1,25\n;;;\n",
		"Maximum grade,Full name,Identifier,Grade\n4,\"Ann\r\nO'Lee\",Participant 11,«→2»\r\n",
		"Identifier\tGrade\tMaximum grade\nParticipant 12\t« →100»\t100.000\n",
	} {
		expectFilled(t, r, sheet, "", false)
	}
	filled := expectFilled(t, r, moodleHeadings+"Participant 11,Ann O'Lee,x,,10.00,No,\n", "grade", true)
	expectSaid(t, filled.Remarks, "Ann O'Lee gets no grade, because Moodle has locked it.", "Zoë Ångström is not in the grade sheet.")

	const plain = "Identifier;Grade;Maximum grade\r\nParticipant 11;«→5»;10\r\n"
	if got, err := fill(r, "sep=;\r\n"+plain, "", false); err != nil || got.Text != change.ReplaceAllString(plain, "$2") {
		t.Errorf("under Excel's line, got %q, %v", got.Text, err)
	}
	for sheet, want := range map[string]string{
		moodleHeadings + "Participant 11,Ann Wu,x,,10.00,Yes,\n":                                      `the zip has "Ann OLee" (11), but on line 2 that number is "Ann Wu"`,
		moodleHeadings + "Participant 5,Ann O'Lee,11,,10.00,Yes,\n":                                   "no row has the number",
		moodleHeadings + "Participant 12,Zoë,x,,10.00,Yes,\nParticipant 12,Zoë,x,,10.00,Yes,\n":       "lines 2 and 3",
		moodleHeadings + "Participant 12,Zoë,x,,lots,Yes,\n":                                          `line 2: the maximum of "Grade" is "lots"`,
		moodleHeadings + "Participant 12,Zoë \"Z\",x,,10.00,Yes,\n":                                   "line 2 has a quotation mark",
		"ID,Name,Nummer,Abteilung,Status,Bewertung,Skala\nTeilnehmer/in12,Zoë,,101,x,,\"Gut\nNa ja\"": `"Bewertung" is graded on a scale`,
		"First name,Last name,ID number,Lab\nZoë,Ångström,12,\n":                                      "has no student's number",
		canvasHeadings + "Points Possible,,,,10\n\"OLee, Ann\",11,,A,\n":                              "not named as in a zip from Canvas",
		"x": "must be the CSV",
	} {
		expectRefused(t, r, sheet, "", want)
	}
}

func TestAGroupsGradeGoesToEveryMemberAndNotToWhoeverHasItsNumber(t *testing.T) {
	r := graded(t, zipped(t, files{
		"North_2_assignsubmission_file/a.py":          both,
		"Ramp;D lab 1_3_assignsubmission_file/a.py":   byColumns,
		"Default group_assignsubmission_file/a.py":    flatten,
		"Pupil D_4_assignsubmission_onlinetext/x.htm": "<pre>" + both + "</pre>",
	}))
	filled := expectFilled(t, r, groupHeadings+"Participant 1,Pupil A,x,North,«→10»,10.00\nParticipant 2,Pupil B,x,R&D lab_1,«→0»,10.00\n"+
		"Participant 3,Pupil C,x,North,«→10»,10.00\nParticipant 4,Pupil D,x,Default group,«→5»,10.00\nParticipant 5,Pupil E,x,Northwest,,10.00\n", "", false)
	expectSaid(t, filled.Remarks, "Pupil D is not in the grade sheet.")
	expectFilled(t, r, "ID,Status,Gruppe,Bewerter,Bewertung,Bestwertung\nTeilnehmer/in2,x,R&amp;D lab_1,Bo,«→0»,8\nTeilnehmer/in3,x,North,Bo,«→8»,8\n", "", false)
	expectRefused(t, r, moodleHeadings+"Participant 2,Pupil B,x,,10.00,Yes,\n", "", `the zip has "North" (2)`)
	expectRefused(t, r, "Identifier,Status,Group,Grade,Maximum grade\nParticipant 2,x,East,,10\n", "", `the zip has "North" (2)`)
	expectRefused(t, r, groupHeadings+"Participant 1,A,x,North,,10\nParticipant 2,B,x,North:,,10\n", "", `"North" or "North:"`)

	twins := graded(t, zipped(t, files{"North_2_assignsubmission_file/a.py": both, "North_3_assignsubmission_file/a.py": flatten}))
	expectRefused(t, twins, groupHeadings+"Participant 1,A,x,North,,10\nParticipant 2,B,x,North,,10\n", "", `both "North" (2) and "North" (3)`)
}

func TestOlderGroupsAndBlindMarkingGoByTheParticipantsNumber(t *testing.T) {
	older := graded(t, zipped(t, files{"North-Pupil A_1_assignsubmission_file_/a.py": both, "South-Participant_2_assignsubmission_file_a.py": flatten}))
	expectFilled(t, older, groupHeadings+"Participant 1,Pupil A,x,North,«→10»,10.00\nParticipant 2,Pupil B,x,South,«→5»,10.00\n", "", false)
	blind := graded(t, zipped(t, files{"Teilnehmerin_1_assignsubmission_file/a.py": both, "Teilnehmerin_2_assignsubmission_file/a.py": flatten}))
	expectFilled(t, blind, "ID,Status,Bewertung,Bestwertung\nPerson 2,Abgegeben,«→5»,10\nPerson 1,Abgegeben,«→10»,10\n", "", false)
}

func TestACanvasSheetIsFilledInWhereTheTeacherSays(t *testing.T) {
	r := graded(t, zipped(t, files{"leeann_11_90_a.py": flatten, "müllerbo_LATE_12_91_a.py": both, "ngcy_13_92_a.py": both, "ozdi_14_93_a.py": both, "pied_15_94_a.py": both}))
	sheet := func(bo string) string {
		return "Student,ID,SIS User ID,Week 2 (71),Final exam (72),Lab (73),Lab (74),Final Score (2026)\n,,,Manual Posting,,,,\n    Points Possible,,,15.00,100.00,1,1,(read only)\n" +
			"\"Lee, Ann\",11,12,«→7.5»,,,,\n\"Müller, Bo\",12,11," + bo + ",,,,\n\"Ng, Cy\",13,,EX,,,,\n\"Oz, Di\",14,,N/A,,,,\n\"Pi, Ed\",15,,15.00,,,,\n"
	}
	expectSaid(t, must(ReadSheet(strings.NewReader(sheet("")), r.Students)).Choices(), "Week 2 (71)", "Final exam (72)", "Lab (73)", "Lab (74)")
	kept := expectFilled(t, r, sheet("0.00"), "week 2", false)
	expectSaid(t, kept.Conflicts, "Müller, Bo has 0.00 in the sheet, and earned 15 here.")
	expectSaid(t, kept.Remarks, "Ng, Cy keeps EX.", "Oz, Di keeps N/A.", "Pi, Ed has 15.00 already.")
	expectFilled(t, r, sheet("«0.00→15»"), "Week 2 (71)", true)
	expectRefused(t, r, sheet(""), "Lab", "give the number too")
	expectRefused(t, r, sheet(""), "Final Score", "no assignment called")

	expectFilled(t, r, "LastName,FirstName,ID,Lab (5)\n    Points Possible,,,4.00\nLee,Ann,11«→,2»\n", "", false)
	expectFilled(t, r, canvasHeadings+"Points Possible,,,,\n\"Lee, Ann\",11,,A,«→1»\n", "", false)
	expectRefused(t, r, canvasHeadings+"\"Lee, Ann\",11,,A,\n", "", "no row “Points Possible”")
	expectRefused(t, r, canvasHeadings+"Points Possible,,,,4\n\"Lee, Ann\",11,,A,B,\n", "", "more cells than there are headings")
	expectRefused(t, r, canvasHeadings+"Points Possible,,,,4\n\"Wu, Flo\",11,,A,\n", "", "Assign grades to each student individually")
}

func TestAMaximumIsReadAsItsCountryWritesItOrRefused(t *testing.T) {
	r := graded(t, zipped(t, files{"leeann_11_90_a.py": flatten}))
	sheet := func(maximum, half string) string {
		return "Student;ID;Lab (5)\nPoints Possible;;" + maximum + "\nLee, Ann;11;«→" + half + "»\n"
	}
	for maximum, half := range map[string]string{
		"1,000.00": "500", "1.001,00": "500,5", "1\u202f001,00": "500,5", "1’001.00": "500.5", "1,00,000.00": "50000", "1,000,000": "500000", "2.5": "1.25", "0,500": "0,25",
	} {
		expectFilled(t, r, sheet(maximum, half), "", false)
	}
	for maximum, want := range map[string]string{
		"1,000": "thousands or decimals", "1.000": "thousands or decimals", "ten": "not a number", "-5": "not a number", "1e3": "not a number", "1.2.3": "not a number", "0.00": "every grade would be 0",
	} {
		expectRefused(t, r, sheet(maximum, ""), "", want)
	}
}

func TestCanvasNamesGiveEachStudentOneRowWithTheirOwnNumber(t *testing.T) {
	anonymous := graded(t, zipped(t, files{"anon_Ab3xY_70_one.py": flatten, "anon_Ab3xY_71_two.py": transform, "LATE_anon_12345_72_all.py": both}))
	expectRows(t, anonymous, []string{"Anonymous,12345,1,1,2", "late"}, []string{"Anonymous,Ab3xY,1,1,2"})
	expectRefused(t, anonymous, canvasHeadings+"Points Possible,,,,4\nAnonymous,12345,,A,\n", "", "anonymous")

	quiz := graded(t, zipped(t, files{
		"lee_ann31_question_600_80_x.py": flatten, "lee_ann31_question_601_81_y.py": transform, "mller_bo32_question_600_82_x.py": flatten,
		"33_question_600_83_x.py": both, "pupil_134_question_600_84_x.py": both,
	}))
	expectRows(t, quiz, []string{",33,1,1,2"}, []string{"lee_ann,31,1,1,2"}, []string{"mller_bo,32,1,0,1", "Not written"}, []string{"pupil_,134,1,1,2"})
	expectFilled(t, quiz, "Student,ID,Quiz (5)\nPoints Possible,,4\n\"Lee, Ann\",31,«→4»\n\"Müller, Bo\",32,«→2»\n王芳,33,«→4»\n\"Pupil, 1\",34,«→4»\n\"Pupil, 2\",134,\n", "", false)
}

func TestWorkThatCannotBeReadLeavesItsCellBlank(t *testing.T) {
	r := graded(t, zipped(t, files{
		"A_1_assignsubmission_file/lab.pdf": "%PDF",
		"B_2_assignsubmission_file/lab.py":  flatten, "B_2_assignsubmission_file/report.pdf": "%PDF",
		"C_3_assignsubmission_file/lab.py": flatten, "C_3_assignsubmission_file/rest.zip": "damaged",
		"D_4_assignsubmission_file/lab.py": both, "D_4_assignsubmission_file/old.rar": "Rar!",
		"E_5_assignsubmission_onlinetext/onlinetext.html": "<p>def flatten_grid(g):</p><p>return sum(g, [])</p>",
		"F_6_assignsubmission_file/lab.py":                byColumns, "F_6_assignsubmission_file/README.md": "Hello",
	}))
	expectRows(t, r, []string{"A,1,,,", "lab.pdf"}, []string{"B,2,1,,", "report.pdf"}, []string{"C,3,1,,", "rest.zip"},
		[]string{"D,4,1,1,2", "old.rar"}, []string{"E,5,,0,", "onlinetext.html"}, []string{"F,6,0,0,0", "Not written"})
	filled := expectFilled(t, r, "Identifier,Grade,Maximum grade\nP 1,,4\nP 2,,4\nP 3,3,4\nP 4,«→4»,4\nP 5,,4\nP 6,«→0»,4\n", "", true)
	expectSaid(t, filled.Remarks,
		"P 1 needs grading by hand: “lab.pdf” could not be read as code.",
		"P 2 needs grading by hand: “report.pdf” could not be read as code.",
		"P 3 needs grading by hand: “rest.zip” could not be read as code.",
		"P 5 needs grading by hand: “onlinetext.html” could not be read as code.")

	r.Students[1].Result = nil
	expectFilled(t, r, "Identifier,Grade,Maximum grade\nP 2,,4\n", "", true)
}

func TestAGradeIsAShareOfThePoints(t *testing.T) {
	const (
		half  = "def half(n):\n '''Points: 0.5\n\n >>> half(4)\n 2\n '''\n return n // 2\n"
		first = "def first(items):\n '''Points: 1.5\n\n >>> first([])\n Traceback (most recent call last):\n KeyError\n >>> first([3])\n 3\n '''\n" +
			" if not items: raise KeyError\n return items[0]\n"
	)
	set := must(findPython().MakeSet(t.Context(), "set.py", half+first, func(int, int) {})).Set
	r := gradedOn(t, zipped(t, files{
		"Ann_11_assignsubmission_file/a.py": half + "def first(items): return items[0]",
		"Bo_12_assignsubmission_file/a.py":  first,
	}), set)
	if ann, bo := r.Total(r.Students[0]).Points, r.Total(r.Students[1]).Points; ann != 0.5 || bo != 1.5 {
		t.Errorf("they have %v and %v points", ann, bo)
	}
	expectFilled(t, r, "Identifier,Grade,Maximum grade\nParticipant 11,«→2.5»,10\nParticipant 12,«→7.5»,10\n", "", false)
}
