package trace

import (
	"fmt"
	"slices"
	"strings"
)

// Moment is how things stand after one step.
type Moment struct {
	Line int
	// Scopes has the variables outside any function, if it uses some, and then those
	// of each call, outermost first. Of many calls, those in the middle are left out.
	Scopes   []Scope
	Printed  string
	Sentence string // what the step did
}

// Scope is the variables of one call.
type Scope struct {
	Title     string // "inside, called from line 7"
	Variables []Variable
}

// Variable is a name and its value. What a call returns is one too.
type Variable struct {
	Name       string
	Text       string // its whole value, or which other variable is the same list
	Grid       *Grid  // if it is a list that no earlier variable is
	Changed    bool   // by this step
	IsResult   bool   // it is what the outermost call returned, or will
	IsReturned bool   // it is no variable of the code, but what its call has just returned
}

// Grid is a list of lists, a list of strings of one length, or a flat list as one row.
type Grid struct {
	IsFlat    bool
	IsStrings bool // each row is a string, and each cell a character without quotes
	Rows      []Row
	// Outside has the reads and writes of rows that are not there.
	Outside []Mark
	Removed string // the rows that the step took out, in words
	Remark  string // it follows the name, as in "is row 0 of grid"
}

// Row is one list.
type Row struct {
	Cells   []string
	Text    string // in place of cells, if it is no list
	More    int    // items that were not followed
	Same    int    // the first row that is the same list, which may be itself
	Marks   []Mark
	Removed string // the items that the step took out, in words
	Reach   *Mark  // if the step reached it by its index in the grid
}

// Mark is a read or a write.
type Mark struct {
	Index  int // as the code gave it
	At     int // where it lands; just before the first or after the last if it is outside
	Writes bool
}

// At returns how things stand after a step.
func (r *Recording) At(step int) Moment {
	const mostCalls = 3
	v := viewer{Recording: r, step: step, names: map[int]string{}, rowNames: map[int]string{}}
	v.result, _, _, _ = r.Result()
	m := Moment{Line: r.Line(step), Printed: r.Printed(step)}
	if globals := v.variables(&r.globals); globals != nil {
		m.Scopes = append(m.Scopes, Scope{Title: "Outside any function", Variables: globals})
	}
	if c := r.steps[step].call; c.typed != "" {
		variables := append(v.variables(&r.typed), v.variables(c)...)
		m.Scopes = []Scope{{Title: "After " + shortened(c.typed), Variables: variables}}
		m.Sentence = v.sentenceOnTyped(c)
		return m
	}
	var calls []*call
	for c := r.steps[step].call; c != nil; c = c.caller {
		if len(calls) < mostCalls-1 || c.caller == nil {
			calls = append(calls, c)
		}
	}
	for _, c := range slices.Backward(calls) {
		m.Scopes = append(m.Scopes, Scope{Title: c.title(), Variables: v.variables(c)})
	}
	m.Sentence = v.sentence(m.Scopes)
	return m
}

func (c *call) title() string {
	switch {
	case c.caller == nil:
		return c.function
	case c.depth > 2:
		return fmt.Sprintf("%s, called from line %d, %d calls deep", c.function, c.calledAt, c.depth)
	}
	return fmt.Sprintf("%s, called from line %d", c.function, c.calledAt)
}

// A viewer builds one moment.
type viewer struct {
	*Recording
	step     int
	result   Value
	names    map[int]string // of the lists that are drawn already
	rowNames map[int]string // and of their rows
}

func (v *viewer) variables(c *call) (variables []Variable) {
	for _, each := range c.variables {
		if now := each.values.at(v.step); now.value != (Value{}) {
			variables = append(variables, v.variable(each.name, now))
		}
	}
	if c.ending != "" && int(c.returned.step) == v.step {
		returned := v.variable("returns", c.returned)
		returned.IsReturned = true
		variables = append(variables, returned)
	}
	return variables
}

func (v *viewer) variable(name string, now change[Value]) Variable {
	shown := Variable{Name: name, Text: v.text(now.value, v.step, shownDepth), Changed: int(now.step) == v.step && v.step > 0}
	number, isList := now.value.List()
	switch {
	case !isList:
	case v.names[number] == name:
		shown.Text = "the same list as above"
	case v.names[number] != "":
		shown.Text = "the same list as " + v.names[number]
	default:
		v.names[number] = name
		shown.Grid = v.grid(name, number)
		shown.IsResult = now.value == v.result
	}
	return shown
}

func (v *viewer) grid(name string, number int) *Grid {
	items := v.Items(number, v.step)
	if g := v.gridOfStrings(number, items); g != nil {
		return g
	}
	if !slices.ContainsFunc(items, func(item Value) bool { return item.list > 0 }) {
		flat := &Grid{IsFlat: true, Rows: []Row{v.row(number)}}
		if row := v.rowNames[number]; row != "" {
			flat.Remark = "is " + row
		}
		return flat
	}
	g := &Grid{Removed: v.removed(number)}
	first := map[int]int{}
	for y, item := range items {
		row := Row{Text: item.text, Same: y}
		if inner, isList := item.List(); isList {
			if _, seen := first[inner]; !seen {
				first[inner] = y
				g.noteShared(y, v.rowNames[inner])
				v.rowNames[inner] = fmt.Sprintf("row %d of %s", y, name)
			}
			row = v.row(inner)
			row.Same = first[inner]
		}
		g.Rows = append(g.Rows, row)
	}
	g.markRows(v.marks(number, len(items)))
	return g
}

func (g *Grid) markRows(marks []Mark) {
	for _, mark := range marks {
		if mark.At < 0 || mark.At >= len(g.Rows) {
			g.Outside = append(g.Outside, mark)
		} else {
			g.Rows[mark.At].Reach = &mark
		}
	}
}

// noteShared tells of the first row that is also a row of another grid, as after a shallow copy.
func (g *Grid) noteShared(y int, other string) {
	if other != "" && g.Remark == "" {
		g.Remark = fmt.Sprintf("row %d is also %s", y, other)
	}
}

func (v *viewer) row(number int) Row {
	items := v.Items(number, v.step)
	row := Row{More: v.list(number).length.at(v.step).value - len(items), Marks: v.marks(number, len(items))}
	row.Removed = v.removed(number)
	for _, item := range items {
		row.Cells = append(row.Cells, v.text(item, v.step, shownDepth))
	}
	return row
}

func (t touch) mark(length int) Mark {
	return Mark{Index: int(t.index), At: min(max(t.lands(), -1), length), Writes: t.writes}
}

// marks lists what the step did to a list. A write comes after any read.
func (v *viewer) marks(number, length int) (marks []Mark) {
	for _, t := range v.touchesOf(v.step) {
		if int(t.list) != number || t.row > 0 || t.lands() >= length && !t.isOutside() {
			continue
		}
		marks = append(marks, t.mark(length))
	}
	if v.Made(number) == v.step || v.removed(number) != "" { // the items that have moved up were not written
		return marks
	}
	for i, item := range v.list(number).items[:length] {
		isMarked := slices.ContainsFunc(marks, func(m Mark) bool { return m.At == i && m.Writes })
		if int(item.at(v.step).step) == v.step && !isMarked {
			marks = append(marks, Mark{Index: i, At: i, Writes: true})
		}
	}
	return marks
}

// removed words what the step took out of a list. It is empty unless the other items are as they were.
func (v *viewer) removed(number int) string {
	if length := v.list(number).length; length.at(v.step).value >= length.at(v.step-1).value {
		return ""
	}
	var gone []Value
	kept := v.Items(number, v.step)
	for _, item := range v.Items(number, v.step-1) {
		if len(kept) > 0 && kept[0] == item {
			kept = kept[1:]
		} else {
			gone = append(gone, item)
		}
	}
	switch {
	case len(kept) > 0 || len(gone) == 0:
		return ""
	case len(gone) == 1:
		return v.Text(gone[0], v.step)
	}
	return fmt.Sprintf("%d items", len(gone))
}

func (v *viewer) sentence(scopes []Scope) string {
	s := v.steps[v.step]
	if s.isEntry {
		return fmt.Sprintf("%s is called.", s.call.function)
	}
	var did []string
	for _, scope := range scopes {
		for _, variable := range scope.Variables {
			did = append(did, variable.say()...)
		}
	}
	if printed := strings.TrimPrefix(v.Printed(v.step), v.Printed(max(v.step-1, 0))); printed != "" {
		did = append(did, fmt.Sprintf("printed %.40q", printed))
	}
	switch result := v.Text(s.call.returned.value, v.step); {
	case s.call.ending == "" || int(s.call.returned.step) != v.step:
	case s.call.ending == NoReturn && result == "None":
		did = append(did, "was the last to run, so "+s.call.function+" returns None")
	default:
		did = append(did, "returned "+result)
	}
	if next := v.step + 1; next < len(v.steps) && v.steps[next].isEntry {
		did = append(did, "called "+v.steps[next].call.function)
	}
	const mostSaid = 4
	if len(did) > mostSaid {
		// The last one stays, as it is what the line came to.
		unsaid := did[mostSaid-2 : len(did)-1]
		did = slices.Replace(did, mostSaid-2, len(did)-1, fmt.Sprintf("did %d more things", len(unsaid)))
	}
	switch last := len(did) - 1; {
	case last < 0:
		return fmt.Sprintf("Line %d ran, and changed nothing.", s.line)
	case last == 0:
		return fmt.Sprintf("Line %d %s.", s.line, did[0])
	default:
		return fmt.Sprintf("Line %d %s, and %s.", s.line, strings.Join(did[:last], ", "), did[last])
	}
}

func (v *viewer) sentenceOnTyped(c *call) string {
	if c.ending == "" {
		return shortened(c.typed) + " has run."
	}
	return fmt.Sprintf("%s gave %s.", shortened(c.typed), v.Text(c.returned.value, v.step))
}

// say words what the step did to a variable.
func (v Variable) say() (did []string) {
	if v.IsReturned {
		return nil
	}
	if v.Changed {
		return []string{fmt.Sprintf("set %s to %s", v.Name, shortened(v.Text))}
	}
	if v.Grid == nil || v.Grid.IsFlat && v.Grid.Remark != "" {
		return nil
	}
	if v.Grid.Removed != "" {
		did = append(did, fmt.Sprintf("removed %s from %s", v.Grid.Removed, v.Name))
	}
	for _, mark := range v.Grid.Outside {
		did = append(did, fmt.Sprintf("asked for %s[%d], which is outside it", v.Name, mark.Index))
	}
	for y, row := range v.Grid.Rows {
		name := fmt.Sprintf("%s[%d]", v.Name, y)
		if v.Grid.IsFlat {
			name = v.Name
		}
		if row.Reach != nil && row.Reach.Writes {
			did = append(did, "wrote "+name)
		} else if row.Reach != nil && v.Grid.IsStrings && len(row.Marks) == 0 {
			did = append(did, "read "+name)
		}
		for _, mark := range row.Marks {
			if row.Same == y {
				did = append(did, mark.say(name, row))
			}
		}
		if row.Removed != "" && row.Same == y {
			did = append(did, fmt.Sprintf("removed %s from %s", row.Removed, name))
		}
	}
	return did
}

func (m Mark) say(list string, row Row) string {
	switch {
	case m.At < 0 || m.At >= len(row.Cells):
		return fmt.Sprintf("asked for %s[%d], which is outside it", list, m.Index)
	case m.Writes:
		return fmt.Sprintf("wrote %s into %s[%d]", shortened(row.Cells[m.At]), list, m.At)
	}
	return fmt.Sprintf("read %s[%d]", list, m.At)
}
