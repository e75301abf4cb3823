package trace

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// Items returns those of a list after a step, as far as they were followed.
func (r *Recording) Items(number, step int) []Value {
	l := r.list(number)
	items := make([]Value, min(max(l.length.at(step).value, 0), len(l.items)))
	for i := range items {
		items[i] = l.items[i].at(step).value
	}
	return items
}

// shownDepth is how many lists deep a value is written.
const shownDepth = 3

// Text writes a value as Python would after a step, cut short if it is long.
func (r *Recording) Text(v Value, step int) string { return shortened(r.text(v, step, shownDepth)) }

// shortened fits a text into a sentence.
func shortened(text string) string {
	const longest = 100
	if utf8.RuneCountInString(text) <= longest {
		return text
	}
	return fmt.Sprintf("%.*s…", longest, text)
}

func (r *Recording) text(v Value, step, depth int) string {
	const longest = 60
	number, isList := v.List()
	if !isList {
		return v.text
	}
	var texts []string
	length := 0
	for _, item := range r.Items(number, step) {
		if depth == 0 || length > longest {
			texts = append(texts, "…")
			break
		}
		texts = append(texts, r.text(item, step, depth-1))
		length += len(texts[len(texts)-1]) + len(", ")
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// Result returns what the outermost call returned, at which step and how. It is not ok if the recording ends before that.
func (r *Recording) Result() (v Value, step int, how Ending, ok bool) {
	if len(r.steps) == 0 {
		return Value{}, 0, "", false
	}
	c := r.steps[len(r.steps)-1].call
	return c.returned.value, int(c.returned.step), c.ending, c.depth == 1 && c.returned.step >= 0
}

// Made returns the step at which a list was first seen. That is 0 for one that the function was given.
func (r *Recording) Made(number int) int {
	if lengths := r.list(number).length; len(lengths) > 0 {
		return int(lengths[0].step)
	}
	return 0
}

// LastWrite returns the last step that wrote an item of a list, even with the value that it had.
// It is not ok if none has since the list was made.
func (r *Recording) LastWrite(number, index int) (step int, ok bool) {
	made := r.Made(number)
	if l := r.list(number); index < len(l.items) {
		step = int(l.items[index].at(len(r.steps)).step)
	}
	for later := len(r.steps) - 1; later > step; later-- {
		if slices.ContainsFunc(r.touchesOf(later), func(t touch) bool { return t.writes && int(t.list) == number && t.lands() == index }) {
			return later, true
		}
	}
	return step, step > made
}

// Spoiled returns the last step that set a variable of the outermost call to None, if that held a list until then.
func (r *Recording) Spoiled(name string) (step int, ok bool) {
	for _, v := range r.steps[len(r.steps)-1].call.variables {
		if last := len(v.values) - 1; v.name == name && last > 0 {
			_, wasList := v.values[last-1].value.List()
			return int(v.values[last].step), wasList && v.values[last].value.text == "None"
		}
	}
	return 0, false
}

// LastChange returns the last step after the first that changed a variable of the outermost call.
func (r *Recording) LastChange(name string) (step int, ok bool) {
	for _, v := range r.steps[len(r.steps)-1].call.variables {
		if v.name == name && len(v.values) > 0 {
			step = int(v.values[len(v.values)-1].step)
		}
	}
	return step, step > 0
}

// Printed returns all that was printed up to the end of a step.
func (r *Recording) Printed(step int) string { return r.printed.String()[:r.steps[step].printed] }

// Printer returns the step that printed a byte, or the last that printed if there were fewer. It is not ok if none did.
func (r *Recording) Printer(offset int) (step int, ok bool) {
	offset = min(offset, r.printed.Len()-1)
	return sort.Search(len(r.steps), func(i int) bool { return int(r.steps[i].printed) > offset }), offset >= 0
}

// EndlessLoop returns a step of the outermost loop that was still going round when the recording ended.
func (r *Recording) EndlessLoop() (step int, ok bool) {
	for i := len(r.steps) / 2; i < len(r.steps); i++ {
		s, best := r.steps[i], r.steps[step]
		if s.isLoop && (!ok || s.call.depth < best.call.depth || s.call.depth == best.call.depth && s.line < best.line) {
			step, ok = i, true
		}
	}
	return step, ok
}

// LastLine returns the last step on the lowest line that the outermost call reached.
func (r *Recording) LastLine() (step int) {
	for i, s := range r.steps {
		if s.call.depth == 1 && s.line >= r.steps[step].line {
			step = i
		}
	}
	return step
}

// NegativeIndex returns an index below 0 by which a step reached a list, if there was one.
func (r *Recording) NegativeIndex(step int) (index int, ok bool) {
	for _, t := range r.touchesOf(step) {
		if t.index < 0 && !t.isOutside() {
			return int(t.index), true
		}
	}
	return 0, false
}
