package exercise

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"petrilab/gridops"
	"petrilab/gridops/teaching/internal/datum"
)

// Known is a case of a teacher's set. It is one call, or else a script.
type Known struct {
	Arguments []datum.Datum
	JSON      json.RawMessage // of the arguments
	Names     []string        // of the parameter that takes each argument
	Keywords  []string        // the last of the names, whose arguments are passed by name
	View      View

	// Script is examples that are run as they are written, as those of a class are. The answer is that of its last step.
	Script []Doctest

	Answer datum.Datum // what is returned, printed or left in an argument
	Raises string      // the type of an exception, in place of an answer

	// IsLarge means that it is far beyond the examples. A wrong answer to it fails, but a right program may be too slow to give one.
	IsLarge bool

	whole *Known // of which this is the start, or else itself
}

// View is what an example has around its call, such as "sorted(" and ")".
type View struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

var (
	plainBefore = regexp.MustCompile(`^((sorted|set|frozenset|list|tuple|dict|round|len|sum|min|max|str|repr|int|float|bool)\()*$`)
	plainAfter  = regexp.MustCompile(`^((, ?\d{1,2})?\)|\.(items|keys|values|tolist)\(\)|\[[-\d:]{1,9}\])*$`)
)

// Around puts the view around some Python.
func (v View) Around(code string) string { return v.Before + code + v.After }

// isCode reports whether the view could do more than look at a result.
func (v View) isCode() bool {
	return !plainBefore.MatchString(v.Before) || !plainAfter.MatchString(v.After)
}

// Doctest is one step of a script.
type Doctest struct {
	Source string `json:"source"`
	Want   string `json:"want,omitempty"`
	Raises string `json:"raises,omitempty"`
	// Prints means that it wants more than its value to be shown, so that all that it prints counts.
	Prints     bool  `json:"prints,omitempty"`
	IsAbridged bool  `json:"abridged,omitempty"` // ... stands for any text
	AnySpacing bool  `json:"anySpacing,omitempty"`
	Unchecked  bool  `json:"unchecked,omitempty"` // it is there only for the steps that follow
	After      []int `json:"after,omitempty"`     // the earlier steps that touch its variables
}

var directive = regexp.MustCompile(`(?m)\s*#\s*doctest:[^\n'"]*$`)

// shownSource leaves out doctest's directives, which mean nothing to a learner.
func (d Doctest) shownSource() string { return directive.ReplaceAllString(d.Source, "") }

// IsLarge is [Known.IsLarge].
func (c Case) IsLarge() bool { return c.known != nil && c.known.IsLarge }

// Known returns nil unless the case is from a teacher's set.
func (c Case) Known() *Known { return c.known }

// IsScript reports whether the case is some of a teacher's examples, to be run as they are written.
func (c Case) IsScript() bool { return c.known != nil && c.known.Script != nil }

// Raises returns the type of the exception that is the right outcome, or "".
func (c Case) Raises() string {
	if c.known == nil {
		return ""
	}
	return c.known.Raises
}

// View returns what the result is seen through, which is usually nothing.
func (c Case) View() View {
	if c.known == nil {
		return View{}
	}
	return c.known.View
}

// IsPlain reports whether the case is one call, whose result is compared as it is.
func (c Case) IsPlain() bool {
	return c.known == nil || !c.IsScript() && c.known.Raises == "" && c.known.View == View{}
}

// UpTo returns a script's case, without the steps that follow one.
func (c Case) UpTo(step int) Case {
	known, last := *c.known, c.known.Script[step]
	known.Script = known.Script[:step+1]
	known.Answer = datum.Datum{Value: gridops.Text(strings.TrimRight(last.Want, "\n"))}
	known.Raises = last.Raises
	return Case{known: &known}
}

// Argument returns the one that a parameter takes, if the case gives it.
func (k *Known) Argument(name string) (argument datum.Datum, ok bool) {
	if i := slices.Index(k.Names, name); i >= 0 {
		return k.Arguments[i], true
	}
	return datum.Datum{}, false
}

// Text writes the case as Python, on one line.
func (k *Known) Text(function string) string {
	if k.Script != nil {
		return k.scriptText()
	}
	var arguments []string
	for i, argument := range k.Arguments {
		if slices.Contains(k.Keywords, k.Names[i]) {
			arguments = append(arguments, k.Names[i]+"="+argument.String())
		} else {
			arguments = append(arguments, argument.String())
		}
	}
	return k.View.Around(fmt.Sprintf("%s(%s)", function, strings.Join(arguments, ", ")))
}

// scriptText has the last step, and those that lead up to it. Of many, it leaves out the middle.
func (k *Known) scriptText() string {
	const most = 10
	last := len(k.Script) - 1
	var steps []string
	for _, i := range append(slices.Clone(k.Script[last].After), last) {
		steps = append(steps, strings.Join(strings.Fields(k.Script[i].shownSource()), " "))
	}
	if len(steps) > most {
		steps = slices.Replace(steps, 1, len(steps)-most+2, "…")
	}
	return strings.Join(steps, "; ")
}

// Transcript writes a script as its teacher did, with the right outcome under each step.
func (k *Known) Transcript() string {
	var steps []string
	for _, step := range k.Script {
		steps = append(steps, step.String())
	}
	return strings.Join(steps, "\n")
}

// String writes the step as its teacher did, with the right outcome under it.
func (d Doctest) String() string {
	text := ">>> " + strings.ReplaceAll(d.shownSource(), "\n", "\n... ") + "\n" + d.Want
	if d.Raises != "" {
		text += "(it raises " + d.Raises + ")"
	}
	return strings.TrimRight(text, "\n")
}
