// Package trace holds the recording of calls of a learner's functions, and
// shows any moment of it. It serves only the app.
//
// Nothing is stored for a step but what it changed. Each variable, and each item
// of each list, keeps its own history, so any step is found by binary search.
package trace

import (
	"encoding/json"
	"errors"
	"slices"
	"sort"
	"strings"
	"unique"
)

// Value is a list, which is known by its number, or else the text of any other value.
type Value struct {
	text string
	list int32 // its number plus 1, or 0 for none
}

// List returns the number of the list, if it is one.
func (v Value) List() (number int, ok bool) { return int(v.list) - 1, v.list > 0 }

// UnmarshalJSON reads a number as a list, and a string as a text.
func (v *Value) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		err := json.Unmarshal(data, &v.text)
		v.text = unique.Make(v.text).Value() // so that equal ones share their memory
		return err
	}
	err := json.Unmarshal(data, &v.list)
	v.list++
	return err
}

// Message is one step as the harness sends it.
type Message struct {
	Line      int32        `json:"line"`
	Depth     int          `json:"depth"`
	Function  string       `json:"function"` // on the first step of a call
	Typed     string       `json:"typed"`    // a statement from outside the file, which has just run
	IsLoop    bool         `json:"loop"`
	Variables []assignment `json:"variables"`
	Globals   []assignment `json:"globals"`
	Lists     []listChange `json:"lists"`
	Touches   [][5]int32   `json:"touches"` // each has the fields of a touch, in order
	Printed   string       `json:"printed"`
	Returned  *Value       `json:"returned"`
	Ending    Ending       `json:"ending"`
}

type assignment struct {
	Name  string `json:"name"`
	Value Value  `json:"value"` // the zero Value once the variable is gone
}

type listChange struct {
	List   int     `json:"list"`
	Length int     `json:"length"`
	At     []int   `json:"at"`
	Values []Value `json:"values"`
}

// Ending is how a call came to its end.
type Ending string

// The endings.
const (
	Return       Ending = "return"
	ReturnInLoop Ending = "loop"
	NoReturn     Ending = "end"
)

// A history is the values that something has had, each with the step that gave it.
type history[T any] []change[T]

type change[T any] struct {
	step  int32
	value T
}

// at returns the last change up to a step. Its own step is -1 if there is none.
func (h history[T]) at(step int) change[T] {
	after := sort.Search(len(h), func(i int) bool { return int(h[i].step) > step })
	if after == 0 {
		return change[T]{step: -1}
	}
	return h[after-1]
}

type list struct {
	length history[int]
	items  []history[Value]
}

type variable struct {
	name   string
	values history[Value]
}

// A call is one of a function, a statement that was typed, or the scope outside them all.
type call struct {
	function  string
	typed     string
	caller    *call
	calledAt  int32 // the caller's line
	depth     int
	variables []variable
	returned  change[Value]
	ending    Ending
}

// A touch is a read or a write by index.
type touch struct {
	list, index, length int32
	writes              bool
	// row counts from 1. If it is not 0, the index and length are those of the string that is this row of the list.
	row int32
}

// lands returns where a negative index really is.
func (t touch) lands() int {
	if t.index < 0 {
		return int(t.index + t.length)
	}
	return int(t.index)
}

func (t touch) isOutside() bool { return t.lands() < 0 || t.lands() >= int(t.length) }

type step struct {
	call       *call
	line       int32
	printed    int32 // bytes so far
	touchesEnd int32
	isLoop     bool
	isEntry    bool
}

// Recording is the steps of one call, or of several in a row. The zero Recording has none.
type Recording struct {
	// TakesBoard and GivesBoard mean that a list of strings which is given or returned is a grid, even with one row or column.
	TakesBoard, GivesBoard bool

	steps   []step
	touches []touch
	lists   []list
	globals call
	typed   call // has the variables of all the statements that were typed
	printed strings.Builder
}

var errDamaged = errors.New("the steps do not fit together")

// longestList is more than the harness follows of any.
const longestList = 1 << 12

// Add appends a step.
func (r *Recording) Add(m Message) error {
	current := r.callFor(m)
	if current == nil {
		return errDamaged
	}
	now := int32(len(r.steps))
	for _, c := range m.Lists {
		if err := r.changeList(now, c); err != nil {
			return err
		}
	}
	r.scopeOf(current).assign(now, m.Variables)
	r.globals.assign(now, m.Globals)
	for _, t := range m.Touches {
		r.touches = append(r.touches, touch{list: t[0], index: t[1], length: t[2], writes: t[3] == 1, row: t[4]})
	}
	if m.Returned != nil {
		current.returned = change[Value]{step: now, value: *m.Returned}
		current.ending = m.Ending
	}
	r.printed.WriteString(m.Printed)
	r.steps = append(r.steps, step{
		call:       current,
		line:       m.Line,
		printed:    int32(r.printed.Len()),
		touchesEnd: int32(len(r.touches)),
		isLoop:     m.IsLoop,
		isEntry:    m.Function != "",
	})
	return nil
}

// callFor returns the call that a step is in, or nil if there can be none.
func (r *Recording) callFor(m Message) *call {
	if m.Typed != "" {
		return &call{typed: m.Typed, returned: change[Value]{step: -1}}
	}
	depth := m.Depth
	if m.Function != "" {
		depth--
	}
	var current *call
	var line int32
	if last := len(r.steps) - 1; last >= 0 {
		current, line = r.steps[last].call, r.steps[last].line
	}
	for current != nil && (current.depth > depth || current.typed != "") {
		current, line = current.caller, current.calledAt
	}
	if m.Function == "" {
		return current
	}
	return &call{function: m.Function, caller: current, calledAt: line, depth: m.Depth, returned: change[Value]{step: -1}}
}

// scopeOf returns where the variables of a call are kept.
func (r *Recording) scopeOf(c *call) *call {
	if c.typed != "" {
		return &r.typed
	}
	return c
}

func (r *Recording) changeList(now int32, c listChange) error {
	if c.List < 0 || c.List > len(r.lists)+1<<16 || len(c.At) != len(c.Values) {
		return errDamaged
	}
	for len(r.lists) <= c.List {
		r.lists = append(r.lists, list{})
	}
	l := &r.lists[c.List]
	if len(l.length) == 0 || l.length[len(l.length)-1].value != c.Length {
		l.length = append(l.length, change[int]{step: now, value: c.Length})
	}
	for i, at := range c.At {
		if at < 0 || at > min(len(l.items), longestList) {
			return errDamaged
		}
		if at == len(l.items) {
			l.items = append(l.items, nil)
		}
		l.items[at] = append(l.items[at], change[Value]{step: now, value: c.Values[i]})
	}
	return nil
}

func (c *call) assign(now int32, assignments []assignment) {
	for _, a := range assignments {
		i := slices.IndexFunc(c.variables, func(v variable) bool { return v.name == a.Name })
		if i < 0 {
			i = len(c.variables)
			c.variables = append(c.variables, variable{name: a.Name})
		}
		c.variables[i].values = append(c.variables[i].values, change[Value]{step: now, value: a.Value})
	}
}

// Len returns how many steps there are.
func (r *Recording) Len() int { return len(r.steps) }

// Line returns the line of a step, from 1. That of a statement that was typed is 0.
func (r *Recording) Line(step int) int { return int(r.steps[step].line) }

// HasLists reports whether any step has cells to show.
func (r *Recording) HasLists() bool { return len(r.lists) > 0 }

func (r *Recording) touchesOf(step int) []touch {
	var start int32
	if step > 0 {
		start = r.steps[step-1].touchesEnd
	}
	return r.touches[start:r.steps[step].touchesEnd]
}

// list returns an empty one for a number that is unknown.
func (r *Recording) list(number int) *list {
	if number < 0 || number >= len(r.lists) {
		return &list{}
	}
	return &r.lists[number]
}
