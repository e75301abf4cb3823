package speciesview

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/sim"
	"petrilab/sim/draft"
)

// A ruleRow has the words and inputs of every kind of rule, and shows those that make its sentence.
type ruleRow struct {
	editor *Editor
	index  int

	number, verb, place   *widget.Label
	every, reach          *look.Entry
	do, where, with, into *look.Select
	prey                  *widget.Button
	swap, partner         *widget.Check
	// The parts that come and go.
	withPart, wherePart, reachPart, intoPart fyne.CanvasObject
	content                                  *fyne.Container
}

func newRuleRow(e *Editor, index int) *ruleRow {
	r := &ruleRow{editor: e, index: index, number: widget.NewLabel(fmt.Sprint(index+1, ".")), verb: widget.NewLabel(""), place: widget.NewLabel("")}
	r.every, r.reach = e.entry(func(text string) { r.rule().Every = text }), e.entry(func(text string) { r.rule().Reach = text })
	r.do = r.choice(func(i int) { e.draft.SetKind(e.current, index, sim.Move+sim.EventKind(i)) })
	for kind := sim.Move; kind <= sim.Die; kind++ {
		r.do.Options = append(r.do.Options, kind.String())
	}
	r.where = r.choice(func(i int) { r.rule().Where = sim.Where(i) })
	for where := range sim.Box + 1 {
		r.where.Options = append(r.where.Options, where.Phrase())
	}
	r.with, r.into = r.choice(func(i int) { r.rule().With = i }), r.choice(func(i int) { r.rule().Into = i })
	r.prey = look.MenuButton("", r.preyItems)
	r.swap = widget.NewCheck("swapping if full", func(on bool) { r.change(func() { r.rule().Swap = on }) })
	r.partner = widget.NewCheck("only with a partner", func(on bool) { r.change(func() { r.rule().Partner = on }) })
	remove := &widget.Button{Icon: theme.CancelIcon(), Importance: widget.LowImportance, OnTapped: func() {
		e.discard(fmt.Sprintf("Removed rule %d.", index+1), func() { e.species().Rules = slices.Delete(e.species().Rules, index, index+1) })
	}}

	r.withPart, r.wherePart = look.Wide(8, r.with), container.NewHBox(r.place, look.Wide(14.5, r.where))
	r.reachPart, r.intoPart = look.Wide(4, r.reach), container.NewHBox(widget.NewLabel("becoming"), look.Wide(8, r.into))
	sentence := look.Flow(widget.NewLabel("every"), look.Wide(8.6, r.every), widget.NewLabel("on average,"), look.Wide(8.4, r.do),
		r.verb, r.withPart, r.prey, r.wherePart, r.reachPart, r.intoPart, r.swap, r.partner)
	r.content = container.NewBorder(nil, widget.NewSeparator(), container.NewVBox(r.number), container.NewVBox(remove), sentence)
	return r
}

func (r *ruleRow) rule() *draft.Rule { return &r.editor.species().Rules[r.index] }

func (r *ruleRow) change(change func()) {
	r.editor.apply(nil, change)
	r.show()
}

func (r *ruleRow) choice(set func(index int)) *look.Select {
	list := look.NewSelect(nil, nil)
	list.OnChanged = func(string) { r.change(func() { set(list.SelectedIndex()) }) }
	return list
}

func (r *ruleRow) preyItems() (items []*fyne.MenuItem) {
	if r.rule().Do == sim.Feed {
		items = append(items, &fyne.MenuItem{Label: "food", Checked: len(r.rule().Prey) == 0, Action: func() { r.change(func() { r.rule().Prey = nil }) }})
	}
	for i, s := range r.editor.draft {
		items = append(items, &fyne.MenuItem{Label: s.Name, Checked: slices.Contains(r.rule().Prey, i), Action: func() { r.change(func() { r.rule().TogglePrey(i) }) }})
	}
	return items
}

func (r *ruleRow) show() {
	rule := r.rule()
	var names, prey []string
	for i, s := range r.editor.draft {
		if names = append(names, s.Name); slices.Contains(rule.Prey, i) {
			prey = append(prey, s.Name)
		}
	}
	r.every.SetQuietly(rule.Every)
	r.reach.SetQuietly(rule.Reach)
	r.do.SetQuietly(rule.Do.String())
	r.where.SetQuietly(rule.Where.Phrase())
	r.with.Options, r.into.Options = names, names
	r.with.SetQuietly(names[rule.With])
	r.into.SetQuietly(names[rule.Into])
	look.SetChecked(r.swap, rule.Swap)
	look.SetChecked(r.partner, rule.Partner)
	r.prey.Text = shorten(strings.Join(prey, " or "), 30)
	if prey == nil {
		r.prey.Text = map[sim.EventKind]string{sim.Feed: "food", sim.Kill: "whom?"}[rule.Do]
	}
	r.verb.Text = map[sim.EventKind]string{sim.Fuse: "with", sim.Feed: "on"}[rule.Do]
	r.place.Text = map[sim.EventKind]string{sim.Move: "to", sim.Reproduce: "into", sim.Fuse: "in", sim.Feed: "in", sim.Kill: "in"}[rule.Do]

	look.Show(r.verb.Text != "", r.verb)
	look.Show(rule.Do == sim.Fuse, r.withPart, r.intoPart)
	look.Show(rule.Do == sim.Feed || rule.Do == sim.Kill, r.prey)
	look.Show(rule.Do != sim.Die, r.wherePart)
	look.Show(rule.Do != sim.Die && rule.Where == sim.Box, r.reachPart)
	look.Show(rule.Do == sim.Move, r.swap)
	look.Show(rule.Do == sim.Reproduce, r.partner)
	r.content.Refresh()
}

func (r *ruleRow) setWrong(wrong bool) {
	if r.number.Importance, r.number.TextStyle.Bold = widget.LowImportance, wrong; wrong {
		r.number.Importance = widget.DangerImportance
	}
	r.number.Refresh()
}
