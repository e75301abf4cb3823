package simtab

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/chart"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/figureview"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/gui/internal/stage"
	"petrilab/sim"
	"petrilab/sim/gallery"
	"petrilab/sim/live"
	"petrilab/sim/plot"
)

// What the chart can show of a model that has substances or traits.
const (
	countsChart = iota
	totalsChart
	profileChart
	traitChart
)

// chartView charts the run on show, under its title.
type chartView struct {
	session *runstate.Session
	form    *runstate.Form // whose data are drawn, over a run of its model too
	lens    *lens
	frame   *live.Frame    // on show, or nil
	answer  gallery.Answer // for that frame
	earlier plot.Earlier
	curves  *curves

	chart                  *chart.Chart
	options                *chart.Options
	title, outdated, known *widget.Label
	// The advice is to use the equations, and the remark is about their solution.
	advice, remark *widget.Label
	distance       *widget.Label // from the data
	offer          *fyne.Container
	// The mistake is in the model, and the way back leads to it.
	mistake *widget.Label
	wayBack *fyne.Container
	// The distance is above the chart, unless a flask's wide card has room for it between the buttons.
	aboveChart, betweenButtons *fyne.Container
	// The bar chooses the chart, and the substance that tints the dish. It is hidden if there are only counts.
	bar       *fyne.Container
	kinds     *look.Segments
	substance *look.Select
	trait     *look.Choice[plot.TraitOf]
	traits    []plot.TraitOf // that it offers
	// The choice of trait is beside the kinds, unless that of the substance needs the room.
	besideKinds, belowKinds *fyne.Container
	group                   *look.Choice[[]string] // of the series; it is on show if there are too many to chart at once
	content                 *fyne.Container
}

// newChartView calls lensChanged when the user's choice also bears on the dish.
func newChartView(session *runstate.Session, form *runstate.Form, l *lens, equations *curves, lensChanged, useEquations, showProblem func()) *chartView {
	v := &chartView{session: session, form: form, distance: look.Label(""), lens: l, curves: equations, chart: chart.New(), title: look.Heading(""), outdated: look.Warning()}
	v.options = chart.NewOptions(func(view plot.View) {
		v.chart.SetView(view)
		v.layOut()
	})
	v.advice, v.remark = look.Warning(), look.Warning()
	v.offer = container.NewHBox(widget.NewButton("Use the equations", useEquations))
	v.mistake = look.Warning()
	v.mistake.Importance = widget.DangerImportance
	v.wayBack = container.NewHBox(widget.NewButton("Correct it", showProblem))
	v.known = look.Quiet(look.Paragraph(""))
	v.kinds = look.NewSegments(func(int) {
		v.chart.Reset()
		lensChanged()
	}, "Counts", "Totals", "Profile", "Traits")
	v.substance = look.NewSelect(nil, func(string) { lensChanged() })
	v.trait = look.NewChoice(func(plot.TraitOf) { lensChanged() })
	v.besideKinds, v.belowKinds = container.NewStack(v.substance), container.NewStack()
	v.bar = look.Row([]float32{0, 1}, v.kinds.Content, v.besideKinds)
	v.group = look.NewChoice(func([]string) { lensChanged() })
	look.Show(false, v.distance, v.known, v.bar, v.trait, v.belowKinds, v.group, v.offer, v.wayBack, v.curves.toggle)
	return v
}

// card lays the view out, with the owner's View menu, and its summary and buttons below the chart.
func (v *chartView) card(onStage *stage.Stage, menu func() []*fyne.MenuItem, summary, left fyne.CanvasObject, right ...fyne.CanvasObject) fyne.CanvasObject {
	v.aboveChart, v.betweenButtons = container.NewStack(onStage.Hold(v.distance)), container.NewStack()
	toolbar := look.Toolbar(append([]fyne.CanvasObject{left, look.Stretch(0, v.betweenButtons)}, right...)...)
	view := look.MenuButton("View", func() []*fyne.MenuItem { return append(menu(), v.groupMenu()...) })
	view.Importance = widget.LowImportance
	chart := look.Footnoted(onStage.Hold(v.chart), v.known)
	v.content = look.Column(chart,
		look.Row([]float32{1, 0, 0}, onStage.Hold(v.title), onStage.Hold(v.curves.toggle), view),
		v.aboveChart,
		v.mistake,
		v.wayBack,
		v.outdated,
		v.advice,
		v.offer,
		v.remark,
		v.bar,
		v.belowKinds,
		v.group,
		v.options.Axes,
		chart,
		summary,
		toolbar)
	return look.Card(v.content)
}

func (v *chartView) layOut() { look.LayOut(v.content) }

// say changes one of the labels that take no room while they are empty.
func (v *chartView) say(label *widget.Label, text string) {
	if look.Say(label, text) {
		v.layOut()
	}
}

func (v *chartView) showKind() {
	look.Show(v.lens.isFlask, v.curves.toggle)
	if isAbove := v.aboveChart.Visible(); isAbove == v.lens.isFlask {
		v.aboveChart.Objects, v.betweenButtons.Objects = v.betweenButtons.Objects, v.aboveChart.Objects
		look.Show(!isAbove, v.aboveChart)
	}
	if v.lens.isFlask {
		v.offerKinds(nil, nil)
	}
	v.layOut()
}

func (v *chartView) toggleEquations() {
	if v.lens.isFlask {
		v.curves.toggle.SetChecked(!v.curves.toggle.Checked)
	}
}

// advise offers the equations, for a reason. An empty one takes the offer away.
func (v *chartView) advise(reason string) {
	look.Show(reason != "", v.offer)
	v.say(v.advice, reason)
}

// showMistake says what is wrong with the form's model, which its editor no longer does once it is closed.
func (v *chartView) showMistake() {
	problem, text := v.form.ModelProblem(), ""
	if problem != nil && v.form.IsFlask() {
		problem = v.form.Flask().Locate(problem)
	}
	if problem != nil {
		text = desk.Sentence(problem)
	}
	look.Show(problem != nil, v.wayBack)
	v.say(v.mistake, text)
}

// whyEmpty says what to do next, while there is nothing to chart.
func (v *chartView) whyEmpty() string {
	if problem := v.form.FirstProblem(); problem != nil && !errors.Is(problem, runstate.ErrUnchecked) {
		return "The model cannot run until its error is corrected."
	}
	return "Press Run to chart each species."
}

// showsOnlyEquations reports whether they are drawn, and there is no run for them to go over.
func (v *chartView) showsOnlyEquations() bool {
	return v.curves.Solution != nil && v.session.Run() == nil
}

func (v *chartView) showOnlyEquations() {
	v.offerGroups(v.curves.Lines, v.curves.Scenario)
	lines := v.curves.Lines.Only(v.group.Value())
	v.options.Offer(lines)
	lines = v.earlier.Behind(lines, &sim.Record{Scenario: v.curves.Scenario})
	v.showWithData(lines, v.curves.Scenario, nil)
}

// showWithData takes the scenario of what is charted, and any run of it.
func (v *chartView) showWithData(lines plot.Lines, s sim.Scenario, run *sim.Record) {
	s = s.WithDataOfKin(v.form.Scenario())
	if kind := v.kinds.Chosen(); kind == countsChart || kind == totalsChart {
		lines = lines.WithData(s)
	}
	v.chart.SetData(lines)
	v.say(v.distance, plot.DistanceText(s, v.curves.Lines, run))
}

func (v *chartView) show(f *live.Frame) {
	v.showAnswer(f)
	v.frame = f
	v.chart.OnSeek, v.chart.Empty = nil, v.whyEmpty()
	v.chart.SetCursor(math.NaN())
	if v.say(v.remark, v.curves.remark()); v.showsOnlyEquations() {
		v.showOnlyEquations()
		return
	}
	if f == nil { // only the moment between two runs, so the choice of substance stays
		v.showWithData(plot.Lines{}, v.form.Scenario(), nil)
		return
	}
	v.offerKinds(f.Scenario.SubstanceNames(), plot.TraitsOf(f.Scenario))
	look.SetText(v.title, f.Name)
	lines := v.lines(f)
	v.offerGroups(lines, f.Scenario)
	lines = lines.Only(v.group.Value())
	if v.options.Offer(lines); v.kinds.Chosen() == countsChart {
		lines = v.answer.Over(v.earlier.Behind(lines, f.Whole), true)
	}
	if v.curves.Solution != nil {
		lines = lines.Under(v.curves.Lines)
	}
	if v.kinds.Chosen() == traitChart {
		v.chart.Empty = "There is no " + v.trait.Value().Species + " to chart yet."
	}
	v.showWithData(lines, f.Scenario, f.Whole)
	if v.session.Run() != nil && !v.lens.hasProfile {
		v.chart.OnSeek = v.session.Seek
		v.chart.SetCursor(f.Time)
	}
}

// showAnswer says what theory expects of the run in a frame.
func (v *chartView) showAnswer(f *live.Frame) {
	switch {
	case f == nil || f.Scenario.WithLessonOfKin(v.form.Scenario()).IsPractical():
		v.answer = gallery.Answer{}
	case v.frame == nil || len(f.Whole.Interventions) != len(v.frame.Whole.Interventions) || !f.Scenario.Same(v.frame.Scenario):
		v.answer = gallery.OfRun(f.Whole)
	}
	v.say(v.known, v.answer.Text)
}

// offerKinds offers the charts that a model has a use for, and puts what is chosen in the lens.
func (v *chartView) offerKinds(substances []string, traits []plot.TraitOf) {
	if !slices.Equal(substances, v.substance.Options) || !slices.Equal(traits, v.traits) {
		v.substance.Offer(substances...)
		v.traits = traits
		v.trait.Offer(look.OptionsOf(traits, plot.TraitOf.String))
		offered := []bool{countsChart: true, totalsChart: substances != nil, profileChart: substances != nil, traitChart: traits != nil}
		for kind, isOffered := range offered {
			v.kinds.Offer(kind, isOffered)
		}
		if !offered[v.kinds.Chosen()] {
			v.kinds.ChooseQuietly(countsChart)
		}
		look.Show(substances != nil || traits != nil, v.bar)
		look.Show(len(substances) > 1, v.substance)
		v.besideKinds.Objects, v.belowKinds.Objects = []fyne.CanvasObject{v.trait}, nil
		if substances != nil {
			v.besideKinds.Objects, v.belowKinds.Objects = []fyne.CanvasObject{v.substance}, []fyne.CanvasObject{v.trait}
		}
		v.showTraitChoice()
	}
	if v.needsTraitChoice() != v.trait.Visible() {
		v.showTraitChoice()
	}
	v.lens.substance = max(v.substance.SelectedIndex(), 0)
	v.lens.hasProfile = v.kinds.Chosen() == profileChart
}

func (v *chartView) needsTraitChoice() bool {
	return v.kinds.Chosen() == traitChart && len(v.traits) > 1
}

func (v *chartView) showTraitChoice() {
	look.Show(v.needsTraitChoice(), v.trait)
	look.Show(v.needsTraitChoice() && v.hasSubstances(), v.belowKinds)
	v.bar.Refresh()
	v.layOut()
}

func (v *chartView) offerGroups(lines plot.Lines, s sim.Scenario) {
	v.group.Offer(look.OptionsOf(plot.Choices(lines, s), func(names []string) string { return "Chart " + strings.Join(names, ", ") }))
	groups := plot.Groups(lines)
	isNeeded := len(groups) > 1
	if v.lens.charted = groups[0]; isNeeded {
		v.lens.charted = v.group.Value()
	}
	if isNeeded != v.group.Visible() {
		look.Show(isNeeded, v.group)
		v.layOut()
	}
}

// groupMenu offers each derived name alone, on an axis of its own size.
func (v *chartView) groupMenu() []*fyne.MenuItem {
	if v.group.Visible() || len(v.group.Options) < 2 {
		return nil
	}
	items := []*fyne.MenuItem{fyne.NewMenuItemSeparator()}
	for i, label := range v.group.Options {
		choose := func() { v.group.SetSelectedIndex(i) }
		items = append(items, &fyne.MenuItem{Label: fmt.Sprintf("%.50s", label), Checked: i == v.group.SelectedIndex(), Action: choose})
	}
	return items
}

// keepRun puts the run on show among the earlier ones, as it is about to go.
func (v *chartView) keepRun() {
	if v.session.Run() != nil && v.frame != nil {
		v.earlier.Add(v.frame.Whole)
	}
}

func (v *chartView) hasSubstances() bool { return len(v.substance.Options) > 0 }

func (v *chartView) lines(f *live.Frame) (lines plot.Lines) {
	switch kind, substance := v.kinds.Chosen(), v.lens.substance; {
	case kind == profileChart:
		level := func(at image.Point) float64 { return f.Level(substance, at.X, at.Y) }
		return plot.Profile(f.Substances[substance], v.lens.profileCells(f.Scenario.Geometry().Bounds()), level)
	case kind == traitChart:
		lines = plot.Distribution(f.Whole, v.trait.Value())
	case kind == totalsChart:
		lines = plot.Totals(f.Whole)
	case f.Rewound():
		lines = plot.Rewound(f.Record, f.Whole)
	default:
		lines = plot.Populations(f.Record)
	}
	if !f.Sealed {
		lines.End = f.Scenario.Duration()
	}
	return lines
}

// figure is the chart for exporting. It leaves out the species that are hidden in the window.
func (v *chartView) figure(f *live.Frame) figureview.Subject {
	whole := *f.Whole
	whole.Scenario = whole.Scenario.WithDataOfKin(v.form.Scenario()).WithLessonOfKin(v.form.Scenario())
	figure := gallery.Figure(f.Name, &whole)
	if v.group.Visible() || v.group.SelectedIndex() > 0 {
		figure.Chart = plot.Populations(f.Whole).Only(v.group.Value()).WithData(whole.Scenario)
	}
	if lines, ok := figure.Chart.(plot.Lines); ok && v.curves.Solution != nil {
		figure.Chart = lines.Under(v.curves.Lines)
		figure.Captions[0] = strings.TrimSpace(figure.Captions[0] + " " + v.curves.remark())
	}
	if v.kinds.Chosen() == totalsChart {
		figure.Chart = v.lines(f).WithData(whole.Scenario)
	}
	if v.kinds.Chosen() == traitChart {
		figure.Chart = plot.Distribution(f.Whole, v.trait.Value())
		figure.Captions = append([]string{v.trait.Value().Caption()}, plot.Recipe(f.Whole)...)
	}
	if v.lens.hasProfile {
		figure.Chart = v.lines(f)
		figure.Captions[0] = "The level along a line across the dish, at t = " + plot.Short(f.Time, 4) + "."
	}
	return v.asShown(figure.Brief(whole.Scenario))
}

// figureOfEquations is for when they are all that is drawn.
func (v *chartView) figureOfEquations() figureview.Subject {
	s := v.curves.Scenario.WithDataOfKin(v.form.Scenario())
	figure := plot.OfEquations(s, v.curves.Solution)
	figure.Chart = v.curves.Lines.Only(v.group.Value()).WithData(s)
	figure.Captions[0] = cmp.Or(v.curves.remark(), figure.Captions[0])
	return v.asShown(figure.Brief(s))
}

func (v *chartView) asShown(figure plot.Figure) figureview.Subject {
	if lines, ok := figure.Chart.(plot.Lines); ok {
		figure.Chart = v.chart.WithoutHidden(lines)
	}
	return figureview.Subject{Figure: figure, View: v.options.View()}
}
