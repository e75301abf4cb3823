package experimenttab

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gridops/util/userfile"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
	"petrilab/gui/internal/task"
	"petrilab/sim/crosscheck"
	"petrilab/sim/experiment"
)

// program is the panel that sets a student's own run against the experiment.
type program struct {
	desk    *desk.Desk
	changed func() // the run to draw
	reveal  func() // brings the panel forward

	file    programFile
	lost    []string // why the last file could not be read again
	table   crosscheck.Table
	how     string          // it was read, with the chosen columns
	model   string          // in the form, as [modelKey] gives it
	species []string        // of its results, or nil if there are none on show
	run     *crosscheck.Run // nil unless the chosen columns make sense

	reopening, picking task.Slot

	columns []*look.Select // time, then each species
	choices *fyne.Container
	remove  *widget.Button
	verdict *table.Table
	content *fyne.Container
}

// programFile is what is remembered. The file is read afresh, since the program may have run again.
type programFile struct {
	Path    string   `json:"path"`    // empty if there is none
	Model   string   `json:"model"`   // that it belongs to
	Species []string `json:"species"` // for which the user corrected the columns
	Columns []string `json:"columns"`
}

func (f programFile) name() string { return filepath.Base(f.Path) }

const (
	programKey = "simulator's output"
	noColumn   = "(none)"
	invitation = "Is your own simulator wrong, or just unlucky?"
	howTo      = "Have it print a row for each time or event, with the time and each species' count. Open that file here, and its run is drawn over the band."
)

func newProgram(d *desk.Desk, changed, reveal func()) *program {
	p := &program{desk: d, changed: changed, reveal: reveal, choices: container.NewHBox(), verdict: table.New()}
	p.remove = widget.NewButton("Remove", func() { p.take("", crosscheck.Table{}) })
	open := widget.NewButtonWithIcon("Open its output…", theme.FolderOpenIcon(), func() { d.ChooseFile(p.open) })
	p.content = look.Column(p.verdict, look.Row([]float32{0, 0, 1}, container.NewVBox(open), container.NewVBox(p.remove), container.NewHScroll(p.choices)), p.verdict)
	p.offerColumns()
	return p
}

// OpenFile reads the output of a student's program.
func (t *Tab) OpenFile(path string) { t.view.program.open(path) }

func (p *program) open(path string) {
	desk.LoadFile(p.desk, path, crosscheck.Read, func(table crosscheck.Table) {
		p.reveal()
		p.take(path, table)
	})
}

func (p *program) reopenLast() {
	var last programFile
	if p.desk.Recall(programKey, &last); last.Path == "" {
		return
	}
	read := func(context.Context) (crosscheck.Table, error) { return userfile.Read(last.Path, crosscheck.Read) }
	task.Start(p.desk.Queue, &p.reopening, read, func(table crosscheck.Table, err error) {
		if err != nil {
			p.lost = []string{desk.Sentence(err)}
			p.offerColumns()
			p.desk.Keep(programKey, programFile{})
			return
		}
		p.file, p.table = last, table
		p.file.Model = cmp.Or(last.Model, p.model) // release 0.2 did not store it
		p.offerColumns()
		p.changed()
	})
}

func (p *program) take(path string, table crosscheck.Table) {
	if p.reopening.Cancel(); path != p.file.Path || p.file.Model != p.model {
		p.file = programFile{Path: path, Model: p.model}
		p.desk.Keep(programKey, p.file)
	}
	p.table, p.lost = table, nil
	p.offerColumns()
	p.changed()
}

// follow puts the file aside while another model is in the form, and matches its columns to the species of any results.
func (p *program) follow(model string, species []string) {
	if model == p.model && slices.Equal(species, p.species) {
		return
	}
	wasDrawn := p.run != nil
	p.model, p.species = model, species
	p.offerColumns()
	if wasDrawn {
		p.changed()
	}
}

func (p *program) hasFile() bool { return p.file.Path != "" && p.file.Model == p.model }

func (p *program) offerColumns() {
	p.run, p.columns, p.choices.Objects = nil, nil, nil
	p.picking.Cancel()
	look.Show(p.hasFile(), p.remove)
	defer p.content.Refresh()
	if p.say(append([]string{invitation, howTo}, p.lost...)...); !p.hasFile() {
		return
	}
	if p.species == nil {
		p.say("Read "+p.file.name()+". Now press Run, to have something to compare it with.", p.table.Describe(p.table.Guess(nil)))
		return
	}
	guess := p.table.Guess(p.species)
	for i, column := range append([]int{guess.Time}, guess.Species...) {
		label, options := "Time", p.table.Names
		if i > 0 {
			label, options, column = p.species[i-1], append([]string{noColumn}, options...), column+1
		}
		if slices.Equal(p.file.Species, p.species) && i < len(p.file.Columns) && slices.Contains(options, p.file.Columns[i]) {
			column = slices.Index(options, p.file.Columns[i])
		}
		choice := look.NewSelect(options, func(string) { p.correctColumns() })
		choice.Selected, p.columns = options[column], append(p.columns, choice)
		p.choices.Objects = append(p.choices.Objects, widget.NewLabel(label), look.Wide(7.2, choice))
	}
	p.pickColumns()
}

func (p *program) correctColumns() {
	p.file.Species, p.file.Columns = p.species, nil
	for _, choice := range p.columns {
		p.file.Columns = append(p.file.Columns, choice.Selected)
	}
	p.desk.Keep(programKey, p.file)
	p.pickColumns()
}

func (p *program) pickColumns() {
	chosen, table := crosscheck.Columns{Time: p.columns[0].SelectedIndex()}, p.table
	for _, choice := range p.columns[1:] {
		chosen.Species = append(chosen.Species, choice.SelectedIndex()-1)
	}
	p.how = table.Describe(chosen)
	task.Start(p.desk.Queue, &p.picking, func(context.Context) (crosscheck.Run, error) { return table.Run(chosen) }, func(run crosscheck.Run, err error) {
		if p.run = &run; err != nil {
			p.run = nil
			p.say("Cannot use " + p.file.name() + ". " + desk.Sentence(err))
		}
		p.changed()
	})
}

func verdict(run crosscheck.Run, r experiment.Results, point int) string {
	v, err := crosscheck.Judge(run, r, point)
	if err != nil {
		return desk.Sentence(err)
	}
	return v.String()
}

func (p *program) showVerdict(verdict string) {
	if p.run != nil && verdict != "" {
		p.say(verdict, p.file.name()+" is the dashed run. Correct its columns above if they are matched wrongly.", p.how)
	}
}

func (p *program) say(notes ...string) { p.verdict.SetData(table.Data{Notes: notes}) }
