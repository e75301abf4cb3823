package dataview

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/task"
	"petrilab/sim"
	"petrilab/sim/datatable"
)

// A matcher is the dialog that asks what the columns of a table stand for.
type matcher struct {
	offer
	queue *task.Queue
	model sim.Scenario
	// apply makes a model with the table as its data.
	apply func(s sim.Scenario, match datatable.Match, source string) (_ sim.Scenario, remarks []string, _ error)

	noMatch string // what it says while no column stands for anything

	checking task.Newest
	outcome  outcome
	waiting  func() // to be done when the check is over, or nil

	box        look.Dialog
	rows       *fyne.Container
	firstName  *look.Select
	dates      *look.Choice[datatable.DateOrder]
	datesLabel *widget.Label
	marks      *look.Choice[datatable.Mark]
	marksLabel *widget.Label
	sourceText *look.Entry
	verdict    *widget.Label
}

// An outcome is the model with the table as its data, or why it cannot have them.
type outcome struct {
	scenario sim.Scenario
	remarks  []string
	groups   []datatable.Group
	err      error
}

const (
	notUsed   = "(nothing)"
	chooseOne = "Choose one"
	fixedRows = 3 // two questions that are hidden at first, and the source
)

func newMatcher(queue *task.Queue, o offer, s sim.Scenario) *matcher {
	m := &matcher{offer: o, queue: queue, model: s, apply: o.table.Data, rows: container.New(layout.NewFormLayout()), verdict: look.Paragraph("")}
	m.noMatch = "No heading is a name in the model. Choose what at least one column stands for."
	m.dates = look.NewChoice(func(order datatable.DateOrder) {
		m.match.DateOrder = order
		m.check()
	})
	m.marks = look.NewChoice(func(mark datatable.Mark) {
		m.match.Mark = mark
		m.check()
	})
	m.dates.PlaceHolder, m.marks.PlaceHolder = chooseOne, chooseOne
	m.datesLabel, m.marksLabel = widget.NewLabel(""), widget.NewLabel("")
	look.Show(false, m.datesLabel, m.dates, m.marksLabel, m.marks)
	m.sourceText = look.NewEntry()
	m.sourceText.PlaceHolder = "Who measured them, for the captions"
	m.sourceText.SetQuietly(o.source)
	m.sourceText.OnChanged = func(string) { m.check() }
	return m
}

// show has a button for checking a simulator, unless that is nil.
func (m *matcher) show(checkSimulator func(), use func(sim.Scenario)) {
	accept := func() {
		m.whenChecked(func() {
			if m.outcome.err == nil {
				m.box.Hide()
				use(m.outcome.scenario)
			}
		})
	}
	useButton := m.box.Button("Use as data", widget.HighImportance, accept)
	buttons := []fyne.CanvasObject{m.box.Dismiss("Cancel"), useButton}
	if checkSimulator != nil {
		buttons = slices.Insert(buttons, 1, fyne.CanvasObject(m.box.Answer("Check my simulator", widget.MediumImportance, checkSimulator)))
	}
	m.box.Field(m.sourceText, accept)
	m.box.OnClosed = m.checking.Cancel
	m.makeRows()
	fields := container.NewVScroll(m.rows)
	m.box.Fit(39, 24+2.6*float32(min(len(m.rows.Objects)/2-fixedRows, 8)), fyne.NewSize(40, 40))
	m.box.Show("What does each column stand for?", look.Column(fields, fields, look.Tall(6.5, container.NewVScroll(m.verdict))), buttons...)
	if slices.Max(m.match.Names) == "" && m.firstName != nil {
		look.Focus(m.firstName)
	} else {
		look.Focus(useButton)
	}
	m.check()
}

func (m *matcher) makeRows() {
	timeChoice := look.NewSelect(m.table.Names, nil)
	timeChoice.Selected = m.table.Names[m.match.Time]
	timeChoice.OnChanged = func(string) {
		m.match.Time, m.match.Only, m.groups = timeChoice.SelectedIndex(), nil, nil
		m.makeRows()
		m.check()
	}
	m.rows.Objects, m.firstName = []fyne.CanvasObject{widget.NewLabel("The column of times is"), timeChoice, m.datesLabel, m.dates, m.marksLabel, m.marks}, nil
	isAsked := map[int]bool{m.match.Time: true}
	for _, group := range m.groups {
		if m.match.Names[group.Column] == "" {
			isAsked[group.Column] = true
			m.addGroup(group)
		}
	}
	for _, column := range m.values {
		if !isAsked[column] {
			m.addRow(column)
		}
	}
	if m.table.Number(0, m.match.Time) != 0 && m.table.HasPlainTimes(m.match.Time) {
		fromFirst := look.NewCheck("Count time from the earliest row", nil)
		fromFirst.Checked = m.match.FromFirst
		fromFirst.OnChanged = func(checked bool) {
			m.match.FromFirst = checked
			m.check()
		}
		m.rows.Add(layout.NewSpacer())
		m.rows.Add(fromFirst)
	}
	m.rows.Add(widget.NewLabel("Source"))
	m.rows.Add(m.sourceText)
}

func (m *matcher) addGroup(group datatable.Group) {
	choice := look.NewChoice(func(value string) {
		only := map[int]string{}
		maps.Copy(only, m.match.Only) // the check may be reading them
		only[group.Column], m.match.Only = value, only
		m.check()
	})
	var options look.Options[string]
	options.Add("any, as replicates", datatable.AllRows) // first, as a column of sample numbers has hundreds of values
	for _, value := range group.Values {
		options.Add(value, value)
	}
	choice.List(options)
	if choice.PlaceHolder = chooseOne; group.IsReplicates {
		look.SetValue(choice, datatable.AllRows)
	}
	m.rows.Objects = append(m.rows.Objects, rowLabel("Rows where “"+m.table.Names[group.Column]+"” is"), choice)
}

func (m *matcher) addRow(column int) {
	choice := look.NewSelect(append([]string{notUsed}, m.model.DataNames()...), nil)
	choice.Selected = notUsed
	if name := m.match.Names[column]; name != "" {
		choice.Selected = name
	}
	choice.OnChanged = func(name string) {
		if choice.SelectedIndex() == 0 {
			name = ""
		}
		m.match.Names = slices.Clone(m.match.Names) // the check may be reading them
		m.match.Names[column] = name
		m.check()
	}
	if m.firstName == nil {
		m.firstName = choice
	}
	m.rows.Objects = append(m.rows.Objects, rowLabel("Use the column “"+m.table.Names[column]+"” for"), choice)
}

// rowLabel wraps, as headings often differ only at their ends.
func rowLabel(text string) fyne.CanvasObject {
	const width = 18
	label := look.Paragraph(text)
	label.Resize(fyne.NewSize(look.Em(width), label.MinSize().Height)) // from which it knows its height
	return look.Wide(width, label)
}

func (m *matcher) check() {
	t, s, match, source := m.table, m.model, m.match, m.sourceText.Text
	task.StartNewest(m.queue, &m.checking, func(context.Context) (o outcome, _ error) {
		o.scenario, o.remarks, o.err = m.apply(s, match, source)
		o.groups = t.Groups(match.Time)
		return o, nil
	}, func(o outcome, _ error) {
		if m.outcome = o; len(o.groups) != len(m.groups) { // the time is in another column now
			m.groups = o.groups
			m.makeRows()
		}
		m.showOutcome()
		if waiting := m.waiting; waiting != nil {
			m.waiting = nil
			waiting()
		}
	})
}

func (m *matcher) whenChecked(act func()) {
	if m.checking.Busy() {
		m.waiting = act
	} else {
		act()
	}
}

func (m *matcher) showOutcome() {
	o := m.outcome
	date, asksDate := errors.AsType[*datatable.UnclearDateError](o.err)
	number, asksNumber := errors.AsType[*datatable.UnclearNumberError](o.err)
	mixed, asksRows := errors.AsType[*datatable.MixedRowsError](o.err)
	switch {
	case asksDate:
		m.askAboutDates(date)
		look.Tell(m.verdict, widget.WarningImportance, "The dates can be read in two ways. Choose the right one above.")
	case asksNumber:
		m.askAboutMarks(number)
		look.Tell(m.verdict, widget.WarningImportance, "The numbers can be read in two ways. Choose the right one above.")
	case asksRows:
		look.Tell(m.verdict, widget.WarningImportance, "The table has several series, which differ in “"+mixed.Heading+"”. Choose above which rows to take.")
	case errors.Is(o.err, datatable.ErrNoMatch):
		look.Tell(m.verdict, widget.WarningImportance, m.noMatch)
	case o.err != nil:
		look.Tell(m.verdict, widget.DangerImportance, desk.Sentence(o.err))
	default:
		count := look.Plural(o.scenario.UsedData().Count(), "point", "points") + "."
		look.Tell(m.verdict, widget.MediumImportance, strings.Join(slices.Concat([]string{count}, o.remarks, o.scenario.DataRemarks()), " "))
	}
}

func (m *matcher) askAboutMarks(unclear *datatable.UnclearNumberError) {
	var options look.Options[datatable.Mark]
	options.Add(unclear.Decimal, datatable.DecimalMark)
	options.Add(unclear.Thousands, datatable.ThousandsMark)
	m.marks.List(options)
	m.marksLabel.SetText(fmt.Sprintf("Line %d has", unclear.Line))
	look.Show(true, m.marksLabel, m.marks)
	m.rows.Refresh()
}

func (m *matcher) askAboutDates(unclear *datatable.UnclearDateError) {
	var options look.Options[datatable.DateOrder]
	options.Add(unclear.DayFirst, datatable.DayFirst)
	options.Add(unclear.MonthFirst, datatable.MonthFirst)
	m.dates.List(options)
	m.datesLabel.SetText("“" + unclear.Text + "” is")
	look.Show(true, m.datesLabel, m.dates)
	m.rows.Refresh()
}
