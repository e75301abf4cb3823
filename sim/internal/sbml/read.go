// Package sbml reads SBML of Level 2 or 3 as a flask, and writes a flask as SBML. What a flask
// cannot express is refused by name, and is never read as something else. docs/sbml.md lists both.
package sbml

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"petrilab/sim/expression"
	"petrilab/sim/internal/modelfile"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// duration is the parameter that has the length of a run.
const duration = "TS"

// Is reports whether a text is XML, and so is for [Parse]. No model file begins as XML does.
func Is(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "<") }

// Parse reads SBML that has been decoded to UTF-8.
func Parse(text string) (model.Scenario, error) {
	flask, source, err := translate(text)
	if err != nil {
		return model.Scenario{}, err
	}
	original, err := modelfile.Parse(source.child("annotation").child(originalTag).content())
	isOurs := err == nil && original.Scenario.IsFlask()
	if isOurs && isWrittenAs(original.Scenario, flask) {
		return original.Scenario, nil
	}
	s, err := model.Scenario{}.WithModel(flask)
	if err != nil {
		return s, fmt.Errorf("this SBML cannot be made a flask: %w", err)
	}
	s = s.WithName(cmp.Or(source.get("name"), source.id()))
	if s, err = s.WithNotes(notesOf(source.child("notes"))); err != nil {
		return s, err
	}
	if isOurs {
		return s.With(duration, original.Scenario.Value(duration))
	}
	return s.With(duration, expression.FormatNumber(durationOf(s)))
}

// isWrittenAs reports whether SBML still says what the model in its annotation does. Another program may have changed the one, and kept the other.
func isWrittenAs(original model.Scenario, flask model.Model) bool {
	text, err := Text(original)
	if err != nil {
		return false
	}
	unchanged, _, err := translate(text)
	return err == nil && reflect.DeepEqual(unchanged, flask)
}

// translate returns a flask that is still to be checked, and the element that it came from.
func translate(text string) (model.Model, *element, error) {
	root, err := parseXML(text)
	if err != nil {
		return model.Model{}, nil, err
	}
	d := readDocument(root)
	if d.checkSize(); d.err != nil {
		return model.Model{}, nil, d.err
	}
	t := newTranslator(d)
	for _, r := range d.reactions {
		t.addReaction(r)
	}
	t.addEvents()
	t.addQuantities()
	if t.flask.Species == nil && t.flask.Derived == nil && t.flask.Flask.Rules == nil {
		t.fail(d.model, "the model has no species and no rules, so there is nothing to run")
	}
	return t.flask, d.model, t.err
}

// checkSize refuses what is plainly too large for a flask, before the work of translating it.
func (d *document) checkSize() {
	for _, kind := range []struct {
		name        string
		count, most int
	}{
		{"species", len(d.species), model.MaxFlaskSpecies + len(d.assignmentRules)},
		{"reactions", len(d.reactions), model.MaxReactions},
		{"events", len(d.events), model.MaxFlaskRules},
	} {
		if kind.count > kind.most {
			d.fail(d.model, "the model has %s %s, and a flask can have up to %s", spelling.Grouped(kind.count), kind.name, spelling.Grouped(kind.most))
		}
	}
}

// addQuantities leaves out what plays no part, such as a compartment whose size no formula needs. So it comes last.
func (t *translator) addQuantities() {
	var spare []*element
	for _, e := range slices.Concat(t.species, t.parameters, t.stoichiometries, t.compartments) {
		if e.is("species") || t.isAssigned(e) || e.is("parameter") && t.stated(e) != nil {
			t.addQuantity(e)
		} else {
			spare = append(spare, e)
		}
	}
	for _, e := range spare {
		if t.isUsed[e] {
			t.addQuantity(e)
		}
	}
	t.flask.Parameters = append(t.flask.Parameters, t.ownParameters...)
}

// notesOf gives each paragraph a line.
func notesOf(notes *element) string {
	var paragraphs []string
	for paragraph := range strings.SplitSeq(notes.content(), paragraphBreak) {
		if line := plainText(paragraph, model.MaxNotes); line != "" {
			paragraphs = append(paragraphs, line)
		}
	}
	return shortened(strings.Join(paragraphs, "\n"), model.MaxNotes)
}

// plainText makes one line of up to so many characters.
func plainText(text string, longest int) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return shortened(strings.Join(words, " "), longest)
}

func shortened(text string, longest int) string {
	line := []rune(text)
	if len(line) > longest {
		line = append(line[:longest-1], '…')
	}
	return string(line)
}
