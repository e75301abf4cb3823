package simtab

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/sim"
	"petrilab/sim/live"
)

// A panel is one view of the details of the run, under the dish and chart.
type panel interface {
	// parts returns what goes beside the row of panels, and what goes below it.
	parts() (tools, body fyne.CanvasObject)
	// view says what the panel needs of the inside of the run.
	view() live.View
	show(*live.Frame)
	// rows returns the table that Copy takes.
	rows() *table.Table
}

const (
	summaryPanel = iota
	eventsPanel
	pendingPanel
	cellPanel
	whyPanel
	whatIfPanel
)

var panelNames = []string{"Summary", "Events", "Pending", "Cell", "Why", "What if"}

type panels struct {
	tab      *Tab
	segments *look.Segments
	all      []panel
	looking  live.View // what the runner was last asked for
	follow   int64     // a bacterium, or 0

	summary *summary
	events  *events
	pending *pending
	cell    *cell
	whatIf  *whatIf
	toggle  *widget.Button
	brief   *table.Table // how the run stands, while the details are closed
	content *fyne.Container
}

func newPanels(t *Tab) *panels {
	p := &panels{tab: t}
	p.summary, p.events, p.pending, p.cell, p.whatIf = newSummary(t), newEvents(p), newPending(p), newCell(p), newWhatIf(t)
	p.all = []panel{p.summary, p.events, p.pending, p.cell, newWhy(p), p.whatIf}
	p.segments = look.NewSegments(p.chosen, panelNames...)
	toolbar, bodies := look.Toolbar(p.segments.Content), container.NewStack()
	for i, each := range p.all {
		tools, body := each.parts()
		look.Show(i == summaryPanel, tools, body)
		toolbar.Add(tools)
		bodies.Add(body)
	}
	toolbar.Add(look.Spacer())
	toolbar.Add(t.desk.TableButton(p.sheet))
	p.content = container.NewStack(look.Card(look.Column(bodies, toolbar, bodies)))
	p.content.Hide()
	p.toggle = widget.NewButtonWithIcon("Details", theme.MenuDropUpIcon(), func() { p.setOpen(!p.isOpen()) })
	p.brief = table.New()
	p.brief.MinEms.Height = 5.5
	return p
}

func (p *panels) choose(index int) { p.segments.Choose(index) }

// next opens the details, goes through their panels, and closes them after the last.
func (p *panels) next() {
	switch chosen := p.segments.Chosen(); {
	case !p.isOpen():
		p.setOpen(true)
	case chosen < len(p.all)-1:
		p.choose(chosen + 1)
	default:
		p.choose(summaryPanel)
		p.setOpen(false)
	}
}

func (p *panels) backToSummary() {
	wasOpen := p.isOpen()
	if p.segments.Chosen() != summaryPanel {
		p.choose(summaryPanel)
		p.setOpen(wasOpen)
	}
}

func (p *panels) isOpen() bool { return p.content.Visible() && p.tab.presenter == nil }

func (p *panels) setOpen(open bool) {
	if open != p.content.Visible() {
		p.toggle.Text, p.toggle.Icon = "Details", theme.MenuDropUpIcon()
		if open {
			p.toggle.Text, p.toggle.Icon = "Hide details", theme.MenuDropDownIcon()
		}
		look.Show(open, p.content)
		look.Show(!open, p.brief)
		p.tab.results.Refresh()
	}
	p.whatIf.offerBrush(open && p.segments.Chosen() == whatIfPanel)
	p.update()
}

// sheet is a [desk.TableSource].
func (p *panels) sheet() (name string, t spreadsheet.Table) {
	if p.tab.frame == nil {
		return "", t
	}
	chosen := p.segments.Chosen()
	if !p.isOpen() {
		chosen = summaryPanel
		p.summary.show(p.tab.frame)
	}
	return p.tab.frame.Name + " " + strings.ToLower(panelNames[chosen]), p.all[chosen].rows().Data().Sheet()
}

func (p *panels) chosen(index int) {
	for i, each := range p.all {
		tools, body := each.parts()
		look.Show(i == index, tools, body)
	}
	p.content.Refresh()
	p.setOpen(true)
}

// update tells the runner what the panel in front needs now.
func (p *panels) update() {
	var view live.View
	if p.isOpen() {
		view = p.all[p.segments.Chosen()].view()
	}
	view.Follow, view.Founders = p.follow, p.tab.dish.byFounder
	if p.tab.session.Run() != nil && view != p.looking {
		p.looking = view
		p.tab.session.Run().Look(view)
	}
	p.show()
}

func (p *panels) show() {
	switch f := p.tab.frame; {
	case p.isOpen():
		p.all[p.segments.Chosen()].show(f)
	case f == nil || p.tab.presenter != nil:
		p.brief.SetData(table.Data{})
	default:
		p.brief.SetData(table.Data{Notes: p.summary.sentences(f)})
	}
}

func (p *panels) newRun() {
	p.looking, p.follow = live.View{}, 0
	p.events.filterBy(0)
	p.update()
}

func (p *panels) pick(image.Point) {
	if p.tab.presenter == nil && (!p.isOpen() || p.segments.Chosen() != whatIfPanel) {
		p.choose(cellPanel)
	}
}

func (p *panels) startFollowing(id int64) {
	p.follow = id
	p.choose(cellPanel)
}

// bacterium names one, as a link to its life.
func (p *panels) bacterium(r *sim.Record, species string, id int64) table.Cell {
	i := slices.IndexFunc(r.Species, func(s sim.Species) bool { return s.Name == species })
	if i < 0 {
		return table.Cell{Text: "the dish"}
	}
	cell := table.Marked(fmt.Sprint(species, " ", id), i, r.Species[i].Colour)
	cell.Link = func() { p.startFollowing(id) }
	return cell
}

// outside says why a frame has nothing of the inside of its run, or else returns otherwise.
func (p *panels) outside(f *live.Frame, otherwise string) string {
	switch {
	case f == nil || p.tab.session.Run() == nil:
		return "Press Step to go one event at a time, or Run."
	case f.Replayable() != nil:
		return desk.Sentence(f.Replayable())
	case !f.Inside || f.View != p.looking:
		return "This comes from a replay of the run."
	}
	return otherwise
}

func hint(text string) fyne.CanvasObject { return look.Stretch(8, look.Quiet(look.Label(text))) }
