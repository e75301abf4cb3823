package growthtab

import (
	"cmp"
	"errors"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/growth"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

// rulePanel chooses the rule from a list, and has the boxes for its kind of rule.
type rulePanel struct {
	desk    *desk.Desk
	setRule func(growth.Rule)
	rule    growth.Rule
	isOwn   bool
	choices []ruleChoice

	named      *look.Choice[func()]
	wrap       *widget.Check
	neighbours [8]*widget.Check // laid out around the bacterium
	life       *lifePanel
	sentence   *widget.Label
	spread     *fyne.Container
	content    *fyne.Container
}

type ruleChoice struct {
	label string
	rule  growth.Rule
}

const (
	typedChoice   = "Type a rule…"
	ownCodeChoice = "Grow with my code"
)

func newRulePanel(d *desk.Desk, setRule func(growth.Rule), useOwnCode func()) *rulePanel {
	p := &rulePanel{desk: d, setRule: setRule, sentence: look.Quiet(look.Paragraph("")), choices: []ruleChoice{
		{"Diagonal", growth.Rule{Spread: growth.Diagonal}},
		{"Orthogonal", growth.Rule{Spread: growth.Orthogonal}},
		{"All eight", growth.Rule{Spread: growth.All}},
	}}
	for _, named := range growth.NamedLives {
		p.choices = append(p.choices, ruleChoice{named.Name, growth.Rule{Life: named.Life}})
	}
	var options look.Options[func()]
	for _, choice := range p.choices {
		options.Add(choice.label, func() { p.set(choice.rule) })
	}
	options.Add(typedChoice, p.ask)
	options.Add(ownCodeChoice, useOwnCode)
	p.named = look.NewChoice(func(act func()) { act() })
	p.named.List(options)
	p.wrap = widget.NewCheck("Edges wrap", func(wrap bool) {
		rule := p.rule
		rule.Wrap = wrap
		setRule(rule)
	})
	p.life = newLifePanel(func(alive bool, neighbours int) { p.set(growth.Rule{Life: p.rule.Life.Toggled(alive, neighbours)}) })
	p.spread = look.Row([]float32{1, 0}, look.Paragraph("A bacterium spreads to the ticked neighbours."), look.Wide(7.2, p.buildCompass()))
	p.content = look.Tight(look.Row([]float32{0, 1}, look.Wide(3.4, look.Heading("Rule")), p.named), p.spread, p.life.content, p.sentence, p.wrap)
	return p
}

func (p *rulePanel) buildCompass() fyne.CanvasObject {
	var rows [3][]fyne.CanvasObject
	for i, step := range growth.All.Steps() {
		if i == len(p.neighbours)/2 {
			rows[1] = append(rows[1], widget.NewLabelWithStyle("B", fyne.TextAlignCenter, fyne.TextStyle{Bold: true}))
		}
		p.neighbours[i] = widget.NewCheck("", func(bool) { p.set(growth.Rule{Spread: p.rule.Spread ^ 1<<i}) })
		rows[step.Y+1] = append(rows[step.Y+1], p.neighbours[i])
	}
	compass := look.Tight()
	for _, row := range rows {
		compass.Add(container.NewGridWithColumns(len(row), row...))
	}
	return compass
}

// set keeps the edges as they are.
func (p *rulePanel) set(rule growth.Rule) {
	rule.Wrap = p.rule.Wrap
	p.setRule(rule)
}

func (p *rulePanel) ask() {
	p.named.SetQuietly(p.label())
	p.desk.Ask("A birth and survival rule", "Use", []desk.Field{{Label: "Rule", Value: cmp.Or(p.rule.Life.String(), "B3/S23")}}, func(values []string) error {
		rule, size, err := growth.ParseRule(values[0])
		if size != (image.Point{}) {
			return errors.New("leave out the size after the colon; to resize the dish, look under Change")
		}
		if err == nil {
			p.desk.Queue.Post(func() { p.set(rule) })
		}
		return err
	})
}

func (p *rulePanel) label() string {
	if p.isOwn {
		return ownCodeChoice
	}
	for _, choice := range p.choices {
		if choice.rule.Wrap = p.rule.Wrap; choice.rule == p.rule {
			return choice.label
		}
	}
	return cmp.Or(p.rule.Life.String(), "As ticked")
}

// show reports whether the panel may need another height.
func (p *rulePanel) show(rule growth.Rule, isOwn bool) (hasChanged bool) {
	if rule == p.rule && isOwn == p.isOwn && p.named.Selected == p.label() {
		return false
	}
	p.rule, p.isOwn = rule, isOwn
	p.named.SetQuietly(p.label())
	look.SetChecked(p.wrap, rule.Wrap)
	for i, box := range p.neighbours {
		look.SetChecked(box, rule.Spread>>i&1 != 0)
	}
	p.life.show(rule.Life)
	isLife := !rule.Life.IsZero()
	if isOwn {
		p.sentence.SetText("Your growth_cycle from the Exercises tab makes each cycle. A cell is marked if the diagonal rule would have given something else.")
	} else {
		p.sentence.SetText(rule.Life.Sentence())
	}
	look.Show(isLife, p.life.content)
	look.Show(!isLife && !isOwn, p.spread)
	look.Show(isLife || isOwn, p.sentence)
	look.Show(!isOwn, p.wrap)
	p.content.Refresh()
	return true
}
