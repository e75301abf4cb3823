package fitview

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/util/spreadsheet"
	"petrilab/gui/internal/chart"
	"petrilab/gui/internal/dataview"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/stage"
	"petrilab/gui/internal/table"
	"petrilab/sim"
	"petrilab/sim/fit"
	"petrilab/sim/plot"
	"petrilab/sim/plot/fitplot"
)

const (
	estimatesPanel = iota
	dataPanel
)

// resultsView shows a fit, or before there is one, the data.
type resultsView struct {
	result *fit.Result // or nil
	data   *dataview.Panel

	title           *widget.Label
	log             *widget.Check
	course, side    *chart.Chart
	check           *look.Choice[*fitplot.Pair] // nil for the residuals
	segments        *look.Segments
	estimates       *table.Table
	use             *widget.Button
	charts, content *look.Divided
}

func newResultsView(d *desk.Desk, onStage *stage.Stage, data *dataview.Panel, useValues func()) *resultsView {
	v := &resultsView{data: data, title: look.Heading(""), course: chart.New(), side: chart.New(), estimates: table.New()}
	v.course.Empty = "Paste or open a table below, and it is drawn here."
	v.side.Empty = "What the fit leaves unexplained appears here."
	v.log = widget.NewCheck("Log scale", func(log bool) { v.course.SetView(plot.View{Log: log}) })
	v.check = look.NewChoice(func(*fitplot.Pair) { v.showCheck() })
	v.segments = look.NewSegments(v.showPanel, "Estimates", "Data")
	v.use = widget.NewButton("Use these values", useValues)
	left := look.Column(v.course, look.Row([]float32{1, 0}, v.title, v.log), v.course)
	v.charts = look.Split(0.6, look.Card(left), look.Card(look.Column(v.side, v.check, v.side)))
	bodies := container.NewStack(v.estimates, data.Table)
	toolbar := look.Toolbar(v.segments.Content, v.use, data.Tools, look.Spacer(), d.TableButton(v.sheet))
	v.content = look.SplitDown(0.6, onStage.Hold(v.charts), look.Card(look.Column(bodies, toolbar, bodies)))
	v.showPanel(estimatesPanel)
	return v
}

func (v *resultsView) showPanel(index int) {
	look.Show(index == estimatesPanel, v.estimates, v.use)
	look.Show(index == dataPanel, []fyne.CanvasObject{v.data.Table, v.data.Tools}...)
	v.content.Refresh()
}

func (v *resultsView) showOnlyData(s sim.Scenario) {
	v.result = nil
	look.SetText(v.title, s.ShortName())
	v.course.SetData(plot.OnlyData(s))
	v.side.SetData(plot.Lines{})
	v.estimates.SetData(table.Data{Empty: "Tick the parameters that you do not know, and press Fit."})
	look.Show(false, v.check)
	look.Enable(false, v.use)
	v.segments.Choose(dataPanel)
}

func (v *resultsView) show(name string, r *fit.Result) {
	if v.result == nil || v.result.IsFinished && r != v.result {
		v.segments.Choose(estimatesPanel)
		v.zoomOut()
	}
	v.result = r
	look.SetText(v.title, name)
	v.course.SetData(fitplot.Curves(r))
	var checks look.Options[*fitplot.Pair]
	checks.Add("Residuals", nil)
	for _, pair := range fitplot.Pairs(r) {
		checks.Add(pair.Name(r), &pair)
	}
	v.check.Offer(checks)
	if !v.check.Visible() {
		v.check.Show()
		v.content.Refresh()
	}
	v.showCheck()
	rows := fitplot.Estimates(r)
	columns := table.Numbers(fitplot.EstimateColumns...)
	columns[0].Words, columns[len(columns)-1].Words = true, true
	v.estimates.SetData(table.Data{
		Notes:   append([]string{r.Conclusion()}, remarksOn(r)...),
		Columns: columns,
		Rows:    len(rows),
		Row:     func(i int) []table.Cell { return table.Cells(rows[i]...) },
	})
}

// remarksOn tells only of a range that is too narrow, if there is one, as all else may follow from that.
func remarksOn(r *fit.Result) []string {
	names := r.HeldBack()
	if names == nil {
		return r.Remarks()
	}
	return []string{
		"The search for " + strings.Join(names, " and ") + " stopped at the end of its range. If you know the value, type it in Simulation and untick it here.",
		"If not, widen the range in Simulation, under Edit > Labels and Ranges, or press New… there for another model.",
	}
}

// checkChart is the one beside the course.
func (v *resultsView) checkChart() plot.Lines {
	if pair := v.check.Value(); pair != nil {
		return fitplot.TradeOff(v.result, *pair)
	}
	return fitplot.Residuals(v.result)
}

func (v *resultsView) showCheck() {
	if v.result != nil {
		v.side.SetData(v.checkChart())
		v.side.Fit()
	}
}

func (v *resultsView) nextCheck() {
	if v.result != nil {
		v.check.SetSelectedIndex((v.check.SelectedIndex() + 1) % len(v.check.Options))
	}
}

func (v *resultsView) zoomOut() {
	v.course.Reset()
	v.side.Reset()
}

// sheet is a [desk.TableSource].
func (v *resultsView) sheet() (name string, t spreadsheet.Table) {
	switch {
	case v.segments.Chosen() == dataPanel:
		return "Data", v.data.Table.Data().Sheet()
	case v.result == nil:
		return "", t
	}
	return v.title.Text, v.result.Table()
}
