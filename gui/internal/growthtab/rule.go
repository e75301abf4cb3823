package growthtab

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/growth"
	"petrilab/gui/internal/look"
)

// rulePanel has a box for each neighbour, laid out around the bacterium.
type rulePanel struct {
	rule       growth.Rule
	named      *look.Select
	neighbours [8]*widget.Check
	wrap       *widget.Check
	content    fyne.CanvasObject
}

var spreadLabels = map[growth.Spread]string{growth.Diagonal: "Diagonal", growth.Orthogonal: "Orthogonal", growth.All: "All eight"}

func newRulePanel(changed func(growth.Rule)) *rulePanel {
	p := &rulePanel{}
	spreads := []growth.Spread{growth.Diagonal, growth.Orthogonal, growth.All}
	p.named = look.NewSelect(nil, func(string) { changed(growth.Rule{Spread: spreads[p.named.SelectedIndex()], Wrap: p.rule.Wrap}) })
	for _, spread := range spreads {
		p.named.Options = append(p.named.Options, spreadLabels[spread])
	}
	p.wrap = widget.NewCheck("Edges wrap", func(wrap bool) { changed(growth.Rule{Spread: p.rule.Spread, Wrap: wrap}) })

	var rows [3][]fyne.CanvasObject
	for i, step := range growth.All.Steps() {
		if i == len(p.neighbours)/2 {
			rows[1] = append(rows[1], widget.NewLabelWithStyle("B", fyne.TextAlignCenter, fyne.TextStyle{Bold: true}))
		}
		p.neighbours[i] = widget.NewCheck("", func(bool) { changed(growth.Rule{Spread: p.rule.Spread ^ 1<<i, Wrap: p.rule.Wrap}) })
		rows[step.Y+1] = append(rows[step.Y+1], p.neighbours[i])
	}
	compass := look.Tight()
	for _, row := range rows {
		compass.Add(container.NewGridWithColumns(len(row), row...))
	}
	p.content = look.Row([]float32{1, 0}, look.Tight(look.Heading("Spreads to"), p.named, p.wrap), look.Wide(7.2, compass))
	return p
}

func (p *rulePanel) show(rule growth.Rule) {
	p.rule = rule
	p.named.SetQuietly(cmp.Or(spreadLabels[rule.Spread], "As ticked"))
	look.SetChecked(p.wrap, rule.Wrap)
	for i, box := range p.neighbours {
		look.SetChecked(box, rule.Spread>>i&1 != 0)
	}
}
