package exercisetab

import (
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/look"
)

// addStrength builds one exercise's section of the pane. Its lines are those of r.strong.Source, which may be older than the editor's text.
func (r *review) addStrength(s pycheck.Strength) {
	r.headings[s.Function] = look.Lines(look.Heading(s.Function), look.Paragraph(s.Summary()))
	r.add(r.headings[s.Function])
	for _, survivor := range s.Survivors {
		r.addLine(r.strong, survivor.Line, "It passes "+survivor.Message+".", false)
	}
	if len(s.Survivors) > 0 {
		r.add(look.Quiet(look.Paragraph("A change that passes may make no difference. If it does make one, add an example that shows it.")))
	}
}
