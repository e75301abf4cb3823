package exercisetab

import (
	"fmt"
	"strings"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/codeview"
	"petrilab/gui/internal/look"
)

// addStrength builds one exercise's section of the pane. Its lines are those of r.strong.Source, which may be older than the editor's text.
func (r *review) addStrength(s pycheck.Strength) {
	r.headings[s.Function] = look.Lines(look.Heading(s.Function), look.Paragraph(s.Summary()))
	r.add(r.headings[s.Function], r.questionsOf(s).content)
	if len(s.Smallest) > 0 {
		cases := look.Paragraph(strings.Join(s.Smallest, "\n"))
		cases.TextStyle.Monospace = true
		r.add(look.Lines(look.Paragraph(pycheck.SmallestAdvice), cases))
	}
	if len(s.Survivors) > 0 {
		r.add(look.Paragraph("Your solution still passes after each of these changes. If one of them makes it wrong, add an example that shows it."))
	}
	for _, survivor := range s.Survivors {
		r.addLine(r.strong, survivor.Line, "It passes "+survivor.Message+".", false)
	}
}

// questionsOf leaves an exercise's card as it is until there is a newer report, since some of its questions may have been answered.
func (r *review) questionsOf(s pycheck.Strength) *questionCard {
	card := r.questions[s.Function]
	if card == nil {
		answer := func(q pycheck.Question, mustHandle bool) bool { return r.answer(s.Function, q, mustHandle) }
		card = newQuestionCard(answer, r.focusNext)
		r.questions[s.Function] = card
	}
	if r.strong == r.report {
		card.ask(s.Questions)
	}
	return card
}

// focusNext gives the keyboard to the first open question, and brings that into view. With none, it leaves the review.
func (r *review) focusNext() {
	if r.strong != nil {
		for _, s := range r.strong.Strengths {
			if card := r.questions[s.Function]; card != nil && len(card.waiting) > 0 {
				r.scrollToSection(s.Function)
				look.Focus(card.yes)
				return
			}
		}
	}
	r.onLeft()
}

func (r *review) answer(function string, q pycheck.Question, mustHandle bool) bool {
	if err := r.set.file.Locked(); err != nil {
		r.set.desk.Status.Fail(err)
		return false
	}
	text, ok := q.Answered(r.editor.Buffer.Text(), function, mustHandle)
	if !ok {
		r.set.desk.Status.Fail(fmt.Errorf("the docstring of %s cannot be found, so mend that first", function))
		return false
	}
	before := r.lines
	r.replaceText(text)
	line := lastChangedLine(before, r.lines)
	r.editor.Buffer.MoveTo(codeedit.Position{Line: line - 1, Offset: len(r.lines[line-1])}, false)
	r.editor.SetMark(codeview.Mark{Line: line})
	return true
}

// lastChangedLine counts from 1, in the text after an edit.
func lastChangedLine(before, after []string) int {
	i, j := len(before), len(after)
	for i > 1 && j > 1 && before[i-1] == after[j-1] {
		i, j = i-1, j-1
	}
	return j
}
