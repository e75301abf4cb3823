package sbml

import (
	"fmt"

	"petrilab/sim/expression"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// A translator turns a document into a flask. A flask counts amounts, so in its formulas the name of a species is always an amount.
type translator struct {
	mathReader
	flask model.Model

	names  map[string]string // in the flask, by id
	ids    map[string]string // by name, with "" for a name that was made up
	isUsed map[*element]bool
	locals map[*element]bindings         // by their reaction
	rules  map[*element]*expression.Expr // the assignment rules that have been read, by what they assign
	// ownParameters are those that SBML has inside reactions, and those that events need.
	ownParameters []model.Setting
}

func newTranslator(d *document) *translator {
	t := &translator{
		flask:  model.Model{Flask: &model.Flask{}},
		names:  map[string]string{},
		ids:    map[string]string{},
		isUsed: map[*element]bool{},
		locals: map[*element]bindings{},
		rules:  map[*element]*expression.Expr{},
	}
	t.mathReader = mathReader{document: d, meaningOf: t.symbol}
	return t
}

// isReserved reports whether a word means something else under [parameters].
func isReserved(name string) bool { return name == duration || name == "seed" || name == "notes" }

// nameOf returns an element's id, unless a flask keeps that word for itself.
func (t *translator) nameOf(e *element) string {
	id := e.id()
	if t.names[id] == "" {
		name := id
		if isReserved(id) && !e.is("species") {
			name = t.newName(id)
		}
		t.names[id], t.ids[name] = name, id
	}
	return t.names[id]
}

// newName returns one that nothing else has.
func (t *translator) newName(wanted string) string {
	name := wanted
	for n := 2; isReserved(name) || t.hasName(name); n++ {
		name = fmt.Sprint(wanted, "_", n)
	}
	t.ids[name] = ""
	return name
}

func (t *translator) hasName(name string) bool {
	_, isGiven := t.ids[name]
	return isGiven || t.byID[name] != nil
}

// newParameter adds one that SBML has no id for.
func (t *translator) newParameter(wanted string, value float64) *expression.Expr {
	name := t.newName(wanted)
	t.ownParameters = append(t.ownParameters, model.Setting{Name: name, Value: expression.Numeral(value).Format(t.hasName)})
	return expression.Named(name)
}

// elementOf returns what a part of a formula names, or nil.
func (t *translator) elementOf(part *expression.Expr) *element {
	if part.Op != expression.Name {
		return nil
	}
	return t.byID[t.ids[part.Name]]
}

func (t *translator) isAssigned(e *element) bool {
	id := e.id()
	return t.byID[id] == e &&
		(t.initialAssignments[id] != nil || t.assignmentRules[id] != nil || t.rateRules[id] != nil || t.eventAssignments[id] != nil)
}

// symbol returns what an id means in a formula of SBML.
func (t *translator) symbol(id string, at *element) *expression.Expr {
	switch e := t.byID[id]; {
	case e == nil || e.is("functionDefinition"):
		t.fail(at, "a formula uses %s, which is no species, parameter, compartment or reaction", spelling.Quote(id))
		return zero
	case e.is("reaction"):
		return t.rateOf(e)
	case e.is("speciesReference"):
		return t.stoichiometryOf(e)
	case t.isConcentration(e):
		return over(t.use(e), t.sizeAround(e))
	default:
		return t.use(e)
	}
}

func (t *translator) use(e *element) *expression.Expr {
	t.isUsed[e] = true
	return expression.Named(t.nameOf(e))
}

// isConcentration reports whether this is a species that the formulas of SBML take as a concentration.
func (t *translator) isConcentration(e *element) bool {
	if !e.is("species") || isTrue(e.get("hasOnlySubstanceUnits")) {
		return false
	}
	compartment := t.find(e, "compartment", "compartment")
	dimensions := compartment.get("spatialDimensions")
	return dimensions == "" || t.number(compartment, dimensions) != 0
}

func (t *translator) sizeAround(species *element) *expression.Expr {
	return t.use(t.find(species, "compartment", "compartment"))
}

// assigned reads the formula of a rule or an assignment. For a species it gives an amount.
func (t *translator) assigned(target, assignment *element) *expression.Expr {
	value := t.formula(assignment, nil)
	if t.isConcentration(target) {
		return times(value, t.sizeAround(target))
	}
	return value
}

// stated returns the value that an element's attributes give it, or nil.
func (t *translator) stated(e *element) *expression.Expr {
	if concentration := e.get("initialConcentration"); concentration != "" {
		if value := expression.Numeral(t.number(e, concentration)); !isNumber(value, 0) {
			return times(value, t.sizeAround(e))
		}
		return zero
	}
	for _, attribute := range []string{"initialAmount", "value", "size", "stoichiometry"} {
		if text := e.get(attribute); text != "" {
			return expression.Numeral(t.number(e, text))
		}
	}
	return nil
}

// ruleOf returns the formula of an element's assignment rule, or nil.
func (t *translator) ruleOf(e *element) *expression.Expr {
	if rule := t.assignmentRules[e.id()]; rule != nil && t.rules[e] == nil {
		t.rules[e] = t.assigned(e, rule)
	}
	return t.rules[e]
}

// startOf returns an element's value at time 0, or nil if nothing gives it one.
func (t *translator) startOf(e *element) *expression.Expr {
	if assignment := t.initialAssignments[e.id()]; assignment != nil {
		return t.assigned(e, assignment)
	}
	return t.stated(e)
}

// hasPart reports whether any part of a formula matches, or of an assignment rule that it leads to.
func (t *translator) hasPart(formula *expression.Expr, owner *element, matches func(*expression.Expr) bool) bool {
	isSeen := map[*expression.Expr]bool{nil: true}
	for queue := []*expression.Expr{formula}; len(queue) > 0; queue = queue[1:] {
		for part := range queue[0].Parts {
			if !t.spend(owner) || matches(part) {
				return true
			}
			if rule := t.ruleOf(t.elementOf(part)); !isSeen[rule] {
				isSeen[rule] = true
				queue = append(queue, rule)
			}
		}
	}
	return false
}

// varies reports whether an element's value may change during a run.
func (t *translator) varies(e *element) bool {
	return t.hasPart(expression.Named(t.nameOf(e)), e, func(part *expression.Expr) bool {
		named := t.elementOf(part)
		return part.Op == expression.Time || t.rateRules[named.id()] != nil || t.eventAssignments[named.id()] != nil ||
			named.is("species") && !isTrue(named.get("constant"))
	})
}

// text writes a formula out, unless it is too large. Until then its parts are shared, and may stand for far more.
func (t *translator) text(formula *expression.Expr, owner *element) string {
	size := 0
	for range formula.Parts {
		if size++; size > expression.MaxLength {
			t.fail(owner, "written out in full, a formula of %v has over %s characters", owner, spelling.Grouped(expression.MaxLength))
		}
		if !t.spend(owner) {
			return ""
		}
	}
	return formula.Format(t.hasName)
}

// addQuantity adds a species, a parameter, a compartment or a stoichiometry.
func (t *translator) addQuantity(e *element) {
	name, rateRule := t.nameOf(e), t.rateRules[e.id()]
	switch rule := t.ruleOf(e); {
	case e.is("compartment") && t.varies(e):
		t.refuse(e, "a compartment whose size changes, such as %s", spelling.Quote(e.id()))
	case rule != nil && (rateRule != nil || t.eventAssignments[e.id()] != nil):
		t.fail(e, "%v has an assignment rule, so nothing else may change it", e)
	case rule != nil:
		t.flask.Derived = append(t.flask.Derived, model.Setting{Name: name, Value: t.text(rule, e)})
	case t.startOf(e) == nil:
		t.fail(e, "%v has no value to start from", e)
	case e.is("species") || rateRule != nil:
		t.flask.Species = append(t.flask.Species, model.SpeciesRules{Name: name, Count: t.text(t.startOf(e), e)})
	default:
		t.flask.Parameters = append(t.flask.Parameters, model.Setting{Name: name, Value: t.text(t.startOf(e), e)})
	}
	if rateRule != nil {
		t.flask.Flask.Reactions = append(t.flask.Flask.Reactions, t.flow(e, t.assigned(e, rateRule)))
	}
	t.addLabel(e)
}

// addLabel keeps an element's name, which often says more than its id.
func (t *translator) addLabel(e *element) {
	name, sentence := t.nameOf(e), plainText(e.get("name"), model.MaxSentenceLabel)
	if sentence != "" && sentence != name && name != "time" && name != "individuals" { // those two labels mean something else
		t.flask.Labels.Sentences = append(t.flask.Labels.Sentences, model.Setting{Name: name, Value: sentence})
	}
}
