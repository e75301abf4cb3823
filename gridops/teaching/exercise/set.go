package exercise

import (
	"bytes"
	"embed"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Set is some exercises that belong together.
type Set struct {
	Title     string
	About     string
	Exercises []*Exercise

	key      string
	document setDocument
}

// Key tells the set's saved work from that of other sets. It is empty for [Lab].
func (s *Set) Key() string { return s.key }

// Key is the name under which a learner's code and progress are saved.
func (e *Exercise) Key() string { return e.keyPrefix + e.Function }

// Name is that of the teacher's file, without its extension.
func (s *Set) Name() string { return s.document.Name }

// WithKey returns a copy whose work is saved under another key.
func (s *Set) WithKey(key string) *Set {
	renamed := *s
	renamed.key, renamed.Exercises = key, nil
	for _, e := range s.Exercises {
		each := *e
		each.keyPrefix = key + "/"
		renamed.Exercises = append(renamed.Exercises, &each)
	}
	return &renamed
}

// Resembles reports whether the set may be another version of an earlier one: it has the same
// title or comes from a file of the same name, and it has one of the same functions.
func (s *Set) Resembles(earlier *Set) bool {
	isShared := func(e *Exercise) bool { return earlier.Find(e.Function) != nil }
	return (s.Name() == earlier.Name() || strings.EqualFold(s.Title, earlier.Title)) && slices.ContainsFunc(s.Exercises, isShared)
}

// Corrects reports whether the set is clearly another version of an earlier one, so that nothing is lost by replacing that.
// It must resemble it, and still have every one of its exercises.
func (s *Set) Corrects(earlier *Set) bool {
	for _, before := range earlier.Exercises {
		if !slices.ContainsFunc(s.Exercises, before.livesOnIn) {
			return false
		}
	}
	return s.Resembles(earlier)
}

// livesOnIn allows for a change of the words or of the cases. With both changed, a new exercise may have taken the function's name.
func (e *Exercise) livesOnIn(later *Exercise) bool {
	sameWords := e.Title == later.Title && e.Statement == later.Statement
	sameCases := slices.EqualFunc(e.taught.cases, later.taught.cases, func(a, b Case) bool {
		return a.known.Text(e.Function) == b.known.Text(e.Function) && reflect.DeepEqual(a.known.Answer, b.known.Answer)
	})
	return e.Function == later.Function && (sameWords || sameCases)
}

// TeachersCode returns all the code of the teacher's that checking the set runs, or "".
func (s *Set) TeachersCode() string {
	var parts []string
	for _, e := range s.Exercises {
		if code := e.TeachersCode(); code != "" {
			parts = append(parts, "# For "+e.Function+"\n"+strings.TrimRight(code, "\n")+"\n")
		}
	}
	return strings.Join(parts, "\n")
}

// IsMarkdown says how About is written. Otherwise it is plain text.
func (s *Set) IsMarkdown() bool { return s.document.IsMarkdown }

// Find returns the exercise with this function, or nil.
func (s *Set) Find(function string) *Exercise {
	if i := slices.IndexFunc(s.Exercises, func(e *Exercise) bool { return e.Function == function }); i >= 0 {
		return s.Exercises[i]
	}
	return nil
}

// Only returns the exercises with these functions, in the order given, or with none all of them.
func (s *Set) Only(functions []string) ([]*Exercise, error) {
	if len(functions) == 0 {
		return s.Exercises, nil
	}
	var chosen []*Exercise
	for _, name := range functions {
		e := s.Find(strings.TrimSpace(name))
		if e == nil {
			return nil, fmt.Errorf("“%s” has no exercise called %.60q; it has %s", s.Title, name, strings.Join(FunctionsOf(s.Exercises), ", "))
		}
		if !slices.Contains(chosen, e) {
			chosen = append(chosen, e)
		}
	}
	return chosen, nil
}

// FunctionsOf lists the names of their functions.
func FunctionsOf(exercises []*Exercise) []string {
	names := make([]string, len(exercises))
	for i, e := range exercises {
		names[i] = e.Function
	}
	return names
}

// Lab returns the seven exercises of [All], as a set.
func Lab() *Set { return &Set{Title: "First steps with grids", Exercises: All()} }

// The handouts are kept beside their sets, so that Try and Practise need no Python.
//
//go:generate go run petrilab handout sets/grid-basics.py --out sets/grid-basics.handout
//go:generate go run petrilab handout sets/grids-that-change.py --out sets/grids-that-change.handout
//go:embed sets/*.py sets/*.handout
var shippedFiles embed.FS

// ShippedNames are the sets that come with Petrilab, besides [Lab].
func ShippedNames() []string { return []string{"grid-basics", "grids-that-change"} }

// ShippedSource returns the Python file of a set that comes with Petrilab, or of the "starter" for a teacher's own.
func ShippedSource(name string) (source string, ok bool) {
	data, err := shippedFiles.ReadFile("sets/" + name + ".py")
	return string(data), err == nil
}

// Shipped returns [Lab] and the other sets that come with Petrilab, as students get them.
func Shipped() []*Set { return slices.Clone(shipped()) }

var shipped = sync.OnceValue(func() []*Set {
	sets := []*Set{Lab()}
	for _, name := range ShippedNames() {
		data, _ := shippedFiles.ReadFile("sets/" + name + ".handout")
		if set, err := ReadHandout(bytes.NewReader(data)); err == nil { // a test sees that they are sound
			sets = append(sets, set.WithKey("petrilab "+name))
		}
	}
	return sets
})
