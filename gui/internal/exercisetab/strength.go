package exercisetab

import (
	"fmt"
	"strings"

	"petrilab/gridops/teaching/pycheck"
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
	for _, survivor := range s.Survivors {
		r.addLine(r.strong, survivor.Line, "It passes "+survivor.Message+".", false)
	}
	if len(s.Survivors) > 0 {
		r.add(look.Quiet(look.Paragraph("A change that passes may make no difference. If it does make one, add an example that shows it.")))
	}
}

// questionsOf leaves an exercise's card as it is until there is a newer report, since some of its questions may have been answered.
func (r *review) questionsOf(s pycheck.Strength) *questionCard {
	card := r.questions[s.Function]
	if card == nil {
		card = newQuestionCard(func(q pycheck.Question, mustHandle bool) bool { return r.answer(s.Function, q, mustHandle) })
		r.questions[s.Function] = card
	}
	if r.strong == r.report {
		card.ask(s.Questions)
	}
	return card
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
	r.replaceText(text)
	r.moveCursor(pycheck.DefinitionLine(text, function))
	return true
}
