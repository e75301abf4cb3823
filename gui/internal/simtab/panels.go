package simtab

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/table"
	"petrilab/sim"
	"petrilab/sim/live"
	"petrilab/sim/record"
)

// A panel is one view of the details of the run, under the dish and chart.
type panel struct {
	tools, body fyne.CanvasObject // beside the row of panels, and below it
	table       *table.Table      // that Copy takes
	view        func() live.View  // what it needs of the inside of the run
	show        func(*live.Frame)
}

// newPanel returns the usual one: a table, that needs nothing of the inside of the run.
func newPanel(tools fyne.CanvasObject, data func(*live.Frame) table.Data) *panel {
	t := table.New()
	return &panel{
		tools: tools,
		body:  t,
		table: t,
		view:  func() live.View { return live.View{} },
		show:  func(f *live.Frame) { t.SetData(data(f)) },
	}
}

const (
	summaryPanel = iota
	eventsPanel
	pendingPanel
	cellPanel
	whyPanel
	whatIfPanel
	dataPanel
)

var panelNames = []string{"Summary", "Events", "Pending", "Cell", "Why", "What if", "Data"}

// An inspector is what the panels share: the run, and what is being looked at inside it.
type inspector struct {
	session *runstate.Session
	lens    *lens
	looking live.View // what the runner was last asked for
	follow  int64     // a bacterium, or 0

	update         func() // a panel needs something else of the run
	startFollowing func(id int64)
}

// bacterium names one, as a link to its life.
func (in *inspector) bacterium(r *sim.Record, species string, id int64) table.Cell {
	i := slices.IndexFunc(r.Species, func(s record.Species) bool { return s.Name == species })
	if i < 0 {
		return table.Cell{Text: "the dish"}
	}
	cell := table.Marked(fmt.Sprint(species, " ", id), i, r.Species[i].Colour)
	cell.Link = func() { in.startFollowing(id) }
	return cell
}

// outside says why a frame has nothing of the inside of its run, or else returns otherwise.
func (in *inspector) outside(f *live.Frame, otherwise string) string {
	switch {
	case f == nil || in.session.Run() == nil:
		return "Press Step to go one event at a time, or Run."
	case f.Replayable() != nil:
		return desk.Sentence(f.Replayable())
	case !f.Inside || f.View != in.looking:
		return "This comes from a replay of the run."
	}
	return otherwise
}

// panels are the details of the run, which open below the dish and chart.
type panels struct {
	inspector
	segments *look.Segments
	all      []*panel
	opened   bool // by the user
	resized  func()
	// briefResized is called when the brief needs another height.
	briefResized func()

	events  *events
	whatIf  *whatIf
	toggle  *widget.Button
	brief   *table.Table // how the run stands, while the details are closed
	content *fyne.Container
}

func newPanels(d *desk.Desk, session *runstate.Session, l *lens, changes *whatIf, data *Data, resized func()) *panels {
	p := &panels{whatIf: changes, resized: resized}
	p.inspector = inspector{session: session, lens: l, update: p.refresh, startFollowing: p.showLife}
	p.events = newEvents(&p.inspector)
	p.all = []*panel{newPanel(hint(""), p.summary), p.events.panel, newPending(&p.inspector), newCell(&p.inspector), newWhy(session), p.whatIf.panel, data.panel()}
	p.segments = look.NewSegments(p.chosen, panelNames...)
	toolbar, bodies := look.Toolbar(p.segments.Content), container.NewStack()
	for i, each := range p.all {
		look.Show(i == summaryPanel, each.tools, each.body)
		toolbar.Add(each.tools)
		bodies.Add(each.body)
	}
	toolbar.Add(look.Spacer())
	toolbar.Add(d.TableButton(p.sheet))
	p.content = container.NewStack(look.Card(look.Column(bodies, toolbar, bodies)))
	p.content.Hide()
	p.toggle = widget.NewButtonWithIcon("Details", theme.MenuDropUpIcon(), func() { p.setOpen(!p.isOpen()) })
	p.brief = table.New()
	p.brief.MinEms.Height = tallBrief
	return p
}

// has reports whether the model on show has a use for a panel.
func (p *panels) has(index int) bool {
	return !p.lens.isFlask || index != pendingPanel && index != cellPanel
}

// showKind hides what is about cells and individuals from a flask.
func (p *panels) showKind() {
	if !p.has(p.segments.Chosen()) {
		p.backToSummary()
	}
	for i := range p.all {
		p.segments.Offer(i, p.has(i))
	}
	p.follow = 0
	p.events.showKind()
	p.whatIf.showKind()
}

// next opens the details, goes through their panels, and closes them after the last.
func (p *panels) next() {
	switch chosen := p.segments.Chosen(); {
	case !p.isOpen():
		p.setOpen(true)
	case chosen < len(p.all)-1:
		for chosen++; !p.has(chosen); {
			chosen++
		}
		p.segments.Choose(chosen)
	default:
		p.segments.Choose(summaryPanel)
		p.setOpen(false)
	}
}

func (p *panels) backToSummary() {
	wasOpen := p.isOpen()
	if p.segments.Chosen() != summaryPanel {
		p.segments.Choose(summaryPanel)
		p.setOpen(wasOpen)
	}
}

func (p *panels) isOpen() bool { return p.opened && !p.lens.presented }

func (p *panels) setOpen(open bool) {
	if open != p.opened {
		p.opened = open
		p.toggle.Text, p.toggle.Icon = "Details", theme.MenuDropUpIcon()
		if open {
			p.toggle.Text, p.toggle.Icon = "Hide details", theme.MenuDropDownIcon()
		}
		look.Show(open, p.content)
		look.Show(!open, p.brief)
		p.resized()
	}
	p.whatIf.offerBrush(open && p.segments.Chosen() == whatIfPanel)
	p.refresh()
}

// sheet is a [desk.TableSource].
func (p *panels) sheet() (name string, t spreadsheet.Table) {
	if p.isOpen() && p.segments.Chosen() == dataPanel {
		return panelNames[dataPanel], p.all[dataPanel].table.Data().Sheet()
	}
	if p.session.Frame == nil {
		return "", t
	}
	chosen := p.segments.Chosen()
	if !p.isOpen() {
		chosen = summaryPanel
		p.all[chosen].show(p.session.Frame)
	}
	return p.session.Frame.Name + " " + strings.ToLower(panelNames[chosen]), p.all[chosen].table.Data().Sheet()
}

func (p *panels) chosen(index int) {
	for i, each := range p.all {
		look.Show(i == index, each.tools, each.body)
	}
	p.content.Refresh()
	p.setOpen(true)
}

// refresh tells the runner what the panel in front needs now.
func (p *panels) refresh() {
	var view live.View
	if p.isOpen() {
		view = p.all[p.segments.Chosen()].view()
	}
	view.Follow, view.Founders, view.Trait = p.follow, p.lens.byFounder, p.lens.shownTrait()
	if p.session.Run() != nil && view != p.looking {
		p.looking = view
		p.session.Run().Look(view)
	}
	p.show()
}

func (p *panels) show() {
	switch f := p.session.Frame; {
	case p.isOpen():
		p.all[p.segments.Chosen()].show(f)
	case f == nil || p.lens.presented:
		p.brief.SetData(table.Data{})
	default:
		p.showBrief(p.sentences(f))
	}
}

// The brief has room for four lines, or for two. These are in text heights.
const tallBrief, shortBrief = 5.5, 2.8

// showBrief leaves the chart the room that a flask's usual two lines do not need. Beside a dish they wrap as the numbers change, and would shake it.
func (p *panels) showBrief(sentences []string) {
	p.brief.SetData(table.Data{Notes: sentences})
	wraps := func(sentence string) bool {
		return fyne.MeasureText(sentence, theme.TextSize(), fyne.TextStyle{}).Width > p.brief.Size().Width-look.Em(2)
	}
	height := float32(tallBrief)
	if p.lens.isFlask && len(sentences) <= 2 && !slices.ContainsFunc(sentences, wraps) {
		height = shortBrief
	}
	if height != p.brief.MinEms.Height {
		p.brief.MinEms.Height = height
		p.briefResized()
	}
}

func (p *panels) newRun() {
	p.looking, p.follow = live.View{}, 0
	p.events.id.SetQuietly("")
	p.refresh()
}

func (p *panels) pick() {
	if !p.lens.presented && (!p.isOpen() || p.segments.Chosen() != whatIfPanel) {
		p.segments.Choose(cellPanel)
	}
}

func (p *panels) showLife(id int64) {
	p.follow = id
	p.segments.Choose(cellPanel)
}

func hint(text string) fyne.CanvasObject { return look.Stretch(8, look.Quiet(look.Label(text))) }
