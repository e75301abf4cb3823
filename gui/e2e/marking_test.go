//go:build linux

package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheCommandMarksAPracticalWithoutPython(t *testing.T) {
	const model = "name = 'Flu'\n[[questions]]\ntext = 'How many?'\nanswer = 12\npoints = 2\n[[questions]]\ntext = 'Why?'\n"
	answers := func(number, words string) string {
		return fmt.Sprintf(`{"petrilab answers": 1, "practical": "Flu", "student": "", "answers":
			[{"question": "How many?", "answer": %q}, {"question": "Why?", "answer": %q}]}`, number, words)
	}
	u := newUser(t)
	grade := func(args ...string) result { return u.try(append([]string{"grade", "--python", "none"}, args...)...) }
	expect := func(r result, code int, phrases ...string) {
		t.Helper()
		for _, phrase := range phrases {
			if r.code != code || !strings.Contains(r.out+r.err, phrase) {
				t.Errorf("want exit %d and %q, but got %d and\n%s%s", code, phrase, r.code, r.out, r.err)
			}
		}
	}
	u.write("flu.toml", model)
	u.writeZip("class.zip", "al_1_7_a.answers", answers("12 boys", ""), "bo_2_8_a.answers", answers("11", "Luck."))
	expect(grade("class.zip", "--exercises", "flu.toml", "--save", "Flu", "--feedback", "pages.zip"), 0,
		"student,id,Q1,Q2,total,notes\nal,1,2,0,2,\nbo,2,0,,,\n", "until you mark their written answers")
	if !strings.Contains(u.awaitFile("pages.zip"), "bo_2_8_feedback.txt") {
		t.Error("the pages are not named for Canvas")
	}
	expect(grade("class.zip", "--exercises", "flu.toml", "--only", "Q1"), 0, "al,1,2,2,\nbo,2,0,0,\n")

	u.write("corrected.toml", strings.Replace(model, "12", "11", 1))
	expect(grade("class.zip", "--exercises", "corrected.toml", "--save", "Flu"), 0, "al: Q1 goes from 2 to 0", "bo,2,2,,,")
	expect(grade(u.writeZip("late.zip", "cy_3_9_a.answers", "{"), "--save", "Flu", "--late"), 1, "bo,2,2,,,", "cy,3,,,,", "a.answers was not graded")

	u.write("handout.toml", "handout = true\n[[questions]]\ntext = 'Why?'\n")
	expect(grade("class.zip", "--exercises", "handout.toml"), 2, "the handout for students")
	expect(grade("class.zip", "--exercises", u.write("bare.toml", "name = 'Flu'")), 2, "no questions")
	expect(grade("class.zip"), 2, "answers to a practical")
	expect(grade("class.zip", "--save", "Flu", "--similar"), 2, "a practical has none")
	expect(grade("class.zip", "--save", "Flu", "--exercises", "grid-basics"), 2, "is a practical")
}

func TestTheCommandDoesNotGuessWhetherLateAnswersAreANamesakes(t *testing.T) {
	answers := func(student, number string) string {
		return fmt.Sprintf(`{"petrilab answers": 1, "practical": "Flu", "student": %q, "answers": [{"question": "How many?", "answer": %q}]}`, student, number)
	}
	u := newUser(t)
	u.write("flu.toml", "name = 'Flu'\n[[questions]]\ntext = 'How many?'\nanswer = 12\n")
	u.writeZip("class.zip", "a.answers", answers("Ann Lee", "12"), "b.answers", answers("Bo", "12"))
	u.writeZip("late.zip", "c.answers", answers("Ann Lee", "11"))
	u.writeZip("namesake.zip", "Ann Lee 2/c.answers", answers("Ann Lee", "11"))
	for _, step := range []struct {
		line string
		code int
		want string
	}{
		{"class.zip --exercises flu.toml", 0, "Ann Lee,,1,1,"},
		{"late.zip", 2, "“Ann Lee 2”. To replace the earlier answers, add --merge-anyway"},
		{"late.zip --late", 2, "other answers from Ann Lee"},
		{"class.zip", 0, "With changed work: 0"},
		{"namesake.zip --late", 0, "Ann Lee,,1,1,\nAnn Lee 2,,0,0,"},
		{"late.zip --merge-anyway", 0, "Ann Lee,,0,0,"},
	} {
		r := u.try(strings.Fields("grade --save Flu " + step.line)...)
		if r.code != step.code || !strings.Contains(r.out+r.err, step.want) {
			t.Errorf("%s: want exit %d and %q, but got %d and\n%s%s", step.line, step.code, step.want, r.code, r.out, r.err)
		}
	}
}
