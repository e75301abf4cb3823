package growthtab

import (
	"cmp"
	"errors"
	"image"
	"strconv"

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
	names   map[growth.Rule]string // of those in the list, with closed edges

	named        *look.Choice[func()]
	wrap         *widget.Check
	neighbours   [8]*widget.Check          // laid out around the bacterium
	counts       map[bool][]*widget.Button // of neighbours, by whether the cell is alive
	sentence     *widget.Label
	spread, life *fyne.Container
	content      *fyne.Container
}

const (
	typedChoice   = "Type a rule…"
	ownCodeChoice = "Grow with my code"
)

func newRulePanel(d *desk.Desk, setRule func(growth.Rule), useOwnCode func()) *rulePanel {
	p := &rulePanel{desk: d, setRule: setRule, names: map[growth.Rule]string{}, counts: map[bool][]*widget.Button{}}
	p.sentence = look.Quiet(look.Paragraph(""))
	var options look.Options[func()]
	offer := func(name string, rule growth.Rule) {
		p.names[rule] = name
		options.Add(name, func() { p.set(rule) })
	}
	offer("Diagonal", growth.Rule{Spread: growth.Diagonal})
	offer("Orthogonal", growth.Rule{Spread: growth.Orthogonal})
	offer("All eight", growth.Rule{Spread: growth.All})
	for _, named := range growth.NamedLives {
		offer(named.Name, growth.Rule{Life: named.Life})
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
	p.life = look.Tight(p.buildCounts("Neighbours for a birth", false), p.buildCounts("Neighbours to survive", true))
	p.counts[false][0].Disable() // or all of an empty dish would be born
	p.spread = look.Row([]float32{1, 0}, look.Paragraph("A bacterium spreads to the ticked neighbours."), look.Wide(7.2, p.buildCompass()))
	p.content = look.Tight(look.Row([]float32{0, 1}, look.Wide(3.4, look.Heading("Rule")), p.named), p.spread, p.life, p.sentence, p.wrap)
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

// buildCounts has a button for each number of neighbours.
func (p *rulePanel) buildCounts(title string, alive bool) fyne.CanvasObject {
	row := container.NewGridWithColumns(len(p.neighbours) + 1)
	for count := range len(p.neighbours) + 1 {
		button := widget.NewButton(strconv.Itoa(count), func() { p.set(growth.Rule{Life: p.rule.Life.Toggled(alive, count)}) })
		p.counts[alive] = append(p.counts[alive], button)
		row.Add(button)
	}
	return look.Tight(look.Section(title), row)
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
	return cmp.Or(p.names[growth.Rule{Spread: p.rule.Spread, Life: p.rule.Life}], p.rule.Life.String(), "As ticked")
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
	for alive, buttons := range p.counts {
		for count, button := range buttons {
			if button.Importance = widget.MediumImportance; rule.Life.Lives(alive, count) {
				button.Importance = widget.HighImportance
			}
			button.Refresh()
		}
	}
	isLife := !rule.Life.IsZero()
	if isOwn {
		p.sentence.SetText("Your growth_cycle from the Exercises tab makes each cycle. A cell is marked if the diagonal rule would have given something else.")
	} else {
		p.sentence.SetText(rule.Life.Sentence())
	}
	look.Show(isLife, p.life)
	look.Show(!isLife && !isOwn, p.spread)
	look.Show(isLife || isOwn, p.sentence)
	look.Show(!isOwn, p.wrap)
	p.content.Refresh()
	return true
}
