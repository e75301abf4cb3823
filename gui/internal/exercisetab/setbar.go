package exercisetab

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/teaching/pycheck"
	"petrilab/gui/internal/look"
)

// setBar stands over the teacher's own set. It says how the file stands, and how strong the cases of the exercise on show are.
type setBar struct {
	set *ownSet

	state, strength                       *widget.Label
	toFindings, toSurvivors, back, export *widget.Button
	strengthRow, content                  *fyne.Container
}

func newSetBar(set *ownSet) *setBar {
	b := &setBar{set: set, state: look.Label(""), strength: look.Quiet(look.Paragraph(""))}
	b.toFindings = &widget.Button{Icon: theme.WarningIcon(), Importance: widget.WarningImportance}
	b.toSurvivors = &widget.Button{Icon: theme.SearchIcon(), Importance: widget.LowImportance}
	b.back = widget.NewButtonWithIcon("Back to the exercise", theme.NavigateBackIcon(), nil)
	b.export = widget.NewButtonWithIcon("Export handout…", theme.DocumentSaveIcon(), set.exportHandout)
	buttons := look.Row([]float32{0, 1, 0, 0, 0}, b.back, b.state, b.toFindings, b.export, widget.NewButton("Close", set.close))
	// The height is fixed, so that the work below keeps still when the cases arrive.
	b.strengthRow = look.Row([]float32{1, 0}, look.Tall(3.6, b.strength), container.NewVBox(b.toSurvivors))
	b.content = container.NewStack(look.Card(look.Tight(buttons, b.strengthRow)))
	b.content.Hide()
	return b
}

// show is given the function on show, or "" while the review is.
func (b *setBar) show(function string) {
	var report pycheck.SetReport
	if b.set.report != nil {
		report = *b.set.report
	}
	problems, warnings, isAtReview := len(report.Problems), len(report.Warnings), function == ""
	switch {
	case b.set.isMaking():
		look.SetText(b.state, b.set.progress())
	case problems > 0:
		look.SetText(b.state, "Mend "+b.set.name()+" in your editor. It reloads when you save it.")
	case isAtReview:
		look.SetText(b.state, b.set.name()+" reloads when you save it.")
	default:
		look.SetText(b.state, "This is "+b.set.name()+" as students will see it. It reloads when you save it.")
	}
	if b.toFindings.SetText(look.Plural(problems, "problem", "problems")); problems == 0 {
		b.toFindings.SetText(look.Plural(warnings, "warning", "warnings"))
	}
	look.Show(problems+warnings > 0 && !isAtReview, b.toFindings)
	look.Show(isAtReview && report.Set != nil, b.back)
	look.Enable(problems == 0 || b.set.isMaking(), b.export)
	look.Show(!isAtReview, b.strengthRow)
	b.showStrength(report.StrengthOf(function))
	look.LayOut(b.content)
}

func (b *setBar) showStrength(s pycheck.Strength) {
	isMaking := b.set.isMaking()
	if isMaking {
		look.SetText(b.strength, "Until the cases are made, Check uses only the examples.")
	} else {
		look.SetText(b.strength, s.Summary())
	}
	if b.toSurvivors.SetText(fmt.Sprintf("Show the %d that pass", len(s.Survivors))); len(s.Survivors) == 1 {
		b.toSurvivors.SetText("Show the one that passes")
	}
	look.Show(len(s.Survivors) > 0 && !isMaking, b.toSurvivors)
}
