package simtab

import (
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"petrilab/gui/internal/look"
	"petrilab/gui/internal/runstate"
	"petrilab/sim/model"
)

// formView shows a [runstate.Form], and passes on what is typed.
type formView struct {
	form               *runstate.Form
	onChange, onSubmit func()

	fields  []*field
	widest  *field // of those, by its label and symbol
	seed    *field
	reseed  *widget.Check
	focused *field
	search  *look.Entry // among the parameters, if they are too many to have a field each

	rows            *fyne.Container
	scroll          *container.Scroll
	helpTitle, help *widget.Label
	sections        map[string]fyne.CanvasObject // the headings, by group
	content         *fyne.Container
}

func newFormView(form *runstate.Form, onChange, onSearch, onSubmit func()) *formView {
	v := &formView{form: form, onChange: onChange, onSubmit: onSubmit}
	v.seed = newField(v, runstate.SeedParameter)
	v.reseed = widget.NewCheck("New random seed for each run", func(random bool) {
		form.Seed.Choose(random)
		onChange()
	})
	v.search = look.NewEntry()
	v.search.OnChanged = func(string) {
		v.show()
		onSearch()
	}
	v.search.Hide()
	v.rows = container.New(layout.NewCustomPaddedVBoxLayout(2))
	v.scroll = container.NewVScroll(container.New(layout.NewCustomPaddedLayout(0, 4, 0, 8), v.rows))
	v.helpTitle = look.Heading("")
	v.help = look.Paragraph("")
	v.help.SizeName = theme.SizeNameCaptionText
	// Without a least width, Fyne would first wrap long notes a letter to a line, which is very slow.
	help := container.NewVScroll(look.Wide(12, look.Lines(v.helpTitle, v.help)))
	fields := look.Followed(look.WheelOver(v.scroll), v.scroll.Content, 8, help)
	v.content = look.Column(fields, v.search, fields)
	return v
}

// show makes every widget agree with the form.
func (v *formView) show() {
	wanted, all := v.form.Find(v.search.Text)
	if look.Show(all > runstate.MostFields, v.search); v.search.Visible() {
		v.search.SetPlaceHolder("Find among " + look.Plural(all, "parameter", "parameters"))
	}
	v.makeFields(wanted)
	inUse := map[string]bool{}
	for _, field := range v.allFields() {
		field.input.SetQuietly(v.form.Text(field.Symbol))
		field.setProblem(v.form.Problem(field.Symbol))
		look.Show(v.form.Shows(field.Symbol) || field == v.focused, field)
		inUse[field.Group] = inUse[field.Group] || field.Visible()
	}
	for group, heading := range v.sections {
		look.Show(inUse[group], heading)
	}
	look.SetChecked(v.reseed, v.form.Seed.Random)
	v.rows.Layout.Layout(v.rows.Objects, v.rows.Size())
	look.LayOut(v.content)
	v.scroll.Refresh()
	v.explain(v.focused)
}

func (v *formView) allFields() []*field { return append([]*field{v.seed}, v.fields...) }

// makeFields keeps the fields that there are, if they are the right ones.
func (v *formView) makeFields(wanted []model.Parameter) {
	if slices.EqualFunc(v.fields, wanted, func(field *field, p model.Parameter) bool { return reflect.DeepEqual(field.Parameter, p) }) {
		return
	}
	if v.focused != v.seed && v.focused != nil {
		look.Unfocus()
	}
	v.fields = nil
	v.rows.Objects = nil
	v.sections = map[string]fyne.CanvasObject{}
	for i, p := range wanted {
		if i == 0 || p.Group != wanted[i-1].Group {
			v.sections[p.Group] = look.Section(p.Group)
			v.rows.Objects = append(v.rows.Objects, v.sections[p.Group])
		}
		v.fields = append(v.fields, newField(v, p))
		v.rows.Objects = append(v.rows.Objects, v.fields[i])
		if i == 0 || v.fields[i].wordsWidth() > v.widest.wordsWidth() {
			v.widest = v.fields[i]
		}
	}
}

func (v *formView) focusFirst() {
	if first := slices.IndexFunc(v.fields, (*field).Visible); first >= 0 {
		v.fields[first].focus()
	}
}

// showProblem takes the user to the first field with an error.
func (v *formView) showProblem() {
	for _, field := range v.allFields() {
		if v.form.Problem(field.Symbol) != nil {
			field.focus()
			v.reveal(field)
			return
		}
	}
}

func (v *formView) focusChanged(field *field, focused bool) {
	v.focused = nil
	if focused {
		v.focused = field
		v.reveal(field)
	}
	v.explain(v.focused)
}

func (v *formView) reveal(field *field) {
	if field == v.seed {
		return
	}
	margin := look.Em(2)
	top := field.Position().Y - margin
	bottom := field.Position().Y + field.Size().Height + margin
	v.scroll.ScrollToOffset(fyne.NewPos(0, max(min(v.scroll.Offset.Y, top), bottom-v.scroll.Size().Height, 0)))
}

// explain shows a field's help, or with nil the scenario's.
func (v *formView) explain(field *field) {
	var parameter *model.Parameter
	if field != nil {
		parameter = &field.Parameter
	}
	title, text := v.form.Help(parameter)
	look.SetText(v.helpTitle, title)
	look.SetText(v.help, text)
}
