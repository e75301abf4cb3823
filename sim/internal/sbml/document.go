package sbml

import (
	"path"
	"slices"
	"strings"

	"petrilab/sim/expression"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// A document is a model's elements, sorted by kind and found by id. It has only those that a flask can express.
type document struct {
	problem
	level int
	model *element

	compartments, species, parameters, stoichiometries, reactions, events []*element

	byID map[string]*element

	// These have, by the id of what they give a value to, the rules and assignments that have a formula.
	initialAssignments, assignmentRules, rateRules map[string]*element
	eventAssignments                               map[string][]*element
}

// parts has the children that each kind of element may have, besides notes and an annotation.
// Units and types describe a model, and play no part in running it.
var parts = map[string][]string{
	"sbml": {"model"},
	"model": {
		"listOfFunctionDefinitions", "listOfUnitDefinitions", "listOfCompartmentTypes", "listOfSpeciesTypes", "listOfCompartments",
		"listOfSpecies", "listOfParameters", "listOfInitialAssignments", "listOfRules", "listOfConstraints", "listOfReactions", "listOfEvents",
	},
	"listOfFunctionDefinitions": {"functionDefinition"},
	"listOfUnitDefinitions":     {"unitDefinition"},
	"listOfUnits":               {"unit"},
	"listOfCompartmentTypes":    {"compartmentType"},
	"listOfSpeciesTypes":        {"speciesType"},
	"listOfCompartments":        {"compartment"},
	"listOfSpecies":             {"species"},
	"listOfParameters":          {"parameter"},
	"listOfLocalParameters":     {"localParameter"},
	"listOfInitialAssignments":  {"initialAssignment"},
	"listOfRules":               {"assignmentRule", "rateRule"},
	"listOfReactions":           {"reaction"},
	"listOfReactants":           {"speciesReference"},
	"listOfProducts":            {"speciesReference"},
	"listOfModifiers":           {"modifierSpeciesReference"},
	"listOfEvents":              {"event"},
	"listOfEventAssignments":    {"eventAssignment"},
	"unitDefinition":            {"listOfUnits"},
	"reaction":                  {"listOfReactants", "listOfProducts", "listOfModifiers", "kineticLaw"},
	"speciesReference":          {"stoichiometryMath"},
	"kineticLaw":                {"listOfParameters", "listOfLocalParameters"},
	"event":                     {"trigger", "listOfEventAssignments"},
}

// refusals words the elements of SBML that a flask cannot express.
var refusals = map[string]string{
	"algebraicRule": "an algebraic rule",
	"constraint":    "a constraint",
	"delay":         "an event that has a delay",
	"priority":      "an event that has a priority",
}

func readDocument(root *element) *document {
	d := &document{model: root.child("model"), byID: map[string]*element{}}
	if d.checkRoot(root); d.err != nil {
		return d
	}
	d.checkParts(root)
	d.declare(d.list("listOfFunctionDefinitions", "functionDefinition"))
	d.compartments = d.declare(d.list("listOfCompartments", "compartment"))
	d.species = d.declare(d.list("listOfSpecies", "species"))
	d.parameters = d.declare(d.list("listOfParameters", "parameter"))
	d.reactions = d.declare(d.list("listOfReactions", "reaction"))
	d.events = d.list("listOfEvents", "event")
	for _, r := range d.reactions {
		d.declareStoichiometries(r)
	}
	d.initialAssignments = d.byTarget(d.list("listOfInitialAssignments", "initialAssignment"), "symbol")
	d.assignmentRules = d.byTarget(d.list("listOfRules", "assignmentRule"), "variable")
	d.rateRules = d.byTarget(d.list("listOfRules", "rateRule"), "variable")
	d.eventAssignments = map[string][]*element{}
	for _, event := range d.events {
		for id, assignment := range d.byTarget(assignmentsOf(event), "variable") {
			d.eventAssignments[id] = append(d.eventAssignments[id], assignment)
		}
	}
	return d
}

func (d *document) list(list, kind string) []*element { return d.model.child(list).all(kind) }

func assignmentsOf(event *element) []*element {
	return event.child("listOfEventAssignments").all("eventAssignment")
}

func reactantsOf(r *element) []*element { return r.child("listOfReactants").all("speciesReference") }
func productsOf(r *element) []*element  { return r.child("listOfProducts").all("speciesReference") }

func (d *document) checkRoot(root *element) {
	switch level := root.get("level"); level {
	case "2":
		d.level = 2
	case "3":
		d.level = 3
	default:
		d.fail(root, "Petrilab reads SBML of Level 2 or 3, and this file's level is %s", spelling.Quote(level))
	}
	for _, a := range root.attributes {
		if a.Name.Local == "required" && isTrue(strings.TrimSpace(a.Value)) {
			d.refuse(root, "the package %s", spelling.Quote(path.Base(path.Dir(a.Name.Space)))) // of …/comp/version1
		}
	}
	if d.model == nil {
		d.fail(root, "the SBML file has no model")
	}
}

// checkParts sees that nothing would be passed over that could change the model's meaning.
func (d *document) checkParts(e *element) {
	seen := map[string]bool{}
	for _, child := range e.children {
		switch kind := child.name.Local; {
		case kind == "notes" || kind == "annotation":
		case child.name.Space != e.name.Space && kind != "math" && !slices.Contains(parts[e.name.Local], kind) && refusals[kind] == "":
			// It belongs to a package that is not required, such as a layout.
		case refusals[kind] != "":
			d.refuse(child, "%s", refusals[kind])
		case seen[kind] && !strings.HasPrefix(e.name.Local, "listOf"):
			d.fail(child, "%v has <%.40s> twice", e, kind)
		case kind == "math":
			seen[kind] = true
		case !slices.Contains(parts[e.name.Local], kind):
			d.refuse(child, "<%.40s> inside <%.40s>", kind, e.name.Local)
		default:
			seen[kind] = true
			d.checkParts(child)
		}
	}
}

func isID(text string) bool { return expression.IsName(text) && len(text) <= model.MaxFlaskName }

func (d *document) declare(elements []*element) []*element {
	for _, e := range elements {
		switch id := e.id(); {
		case !isID(id):
			d.fail(e, "%v needs an id that is one word of up to %d letters, digits and _", e, model.MaxFlaskName)
		case d.byID[id] != nil:
			d.fail(e, "the id %s is used twice", spelling.Quote(id))
		default:
			d.byID[id] = e
		}
	}
	return elements
}

// declareStoichiometries is for those that have an id. From Level 3 on, formulas can read and change them.
func (d *document) declareStoichiometries(r *element) {
	for _, reference := range slices.Concat(reactantsOf(r), productsOf(r)) {
		if reference.id() != "" && d.level >= 3 {
			d.stoichiometries = append(d.stoichiometries, d.declare([]*element{reference})...)
		}
	}
}

// byTarget leaves out an assignment with no formula, which SBML says has no effect.
func (d *document) byTarget(assignments []*element, attribute string) map[string]*element {
	found := map[string]*element{}
	for _, assignment := range assignments {
		switch id := assignment.get(attribute); {
		case d.byID[id] == nil || d.byID[id].is("reaction") || d.byID[id].is("functionDefinition"):
			d.fail(assignment, "%v is for %s, which is no species, parameter or compartment", assignment, spelling.Quote(id))
		case found[id] != nil:
			d.fail(assignment, "%v is the second for %s", assignment, spelling.Quote(id))
		case mathOf(assignment) != nil:
			found[id] = assignment
		}
	}
	return found
}

// mathOf returns the outermost element of an element's formula, or nil.
func mathOf(e *element) *element {
	if math := e.child("math"); math != nil && math.children != nil {
		return math.children[0]
	}
	return nil
}

// find returns the element of some kind that an attribute names.
func (d *document) find(e *element, attribute, kind string) *element {
	found := d.byID[e.get(attribute)]
	if !found.is(kind) {
		d.fail(e, "%v names the %s %s, which the model does not have", e, kind, spelling.Quote(e.get(attribute)))
		return e
	}
	return found
}
