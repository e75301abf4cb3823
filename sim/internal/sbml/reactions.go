package sbml

import (
	"cmp"
	"slices"

	"petrilab/sim/expression"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/reaction"
)

// rateOf returns a reaction's kinetic law, which is an amount in each unit of time.
func (t *translator) rateOf(r *element) *expression.Expr {
	law := r.child("kineticLaw")
	if mathOf(law) == nil {
		t.refuse(r, "a reaction that has no kinetic law, such as %s", spelling.Quote(r.id()))
		return zero
	}
	if t.locals[r] == nil {
		t.locals[r] = t.declareLocals(r)
	}
	return t.formula(law, t.locals[r])
}

// declareLocals makes a reaction's own parameters those of the flask, under names such as R1_k.
func (t *translator) declareLocals(r *element) bindings {
	law, locals := r.child("kineticLaw"), bindings{}
	for _, p := range slices.Concat(law.child("listOfParameters").all("parameter"), law.child("listOfLocalParameters").all("localParameter")) {
		if !isID(p.id()) || locals[p.id()] != nil || p.get("value") == "" {
			t.fail(p, "each parameter of %v needs an id of its own, and a value", r)
			break
		}
		locals[p.id()] = t.newParameter(r.id()+"_"+p.id(), t.number(p, p.get("value")))
	}
	return locals
}

func (t *translator) stoichiometryOf(reference *element) *expression.Expr {
	switch {
	case reference.child("stoichiometryMath") != nil:
		return t.formula(reference.child("stoichiometryMath"), nil)
	case t.isAssigned(reference):
		return t.use(reference)
	case t.stated(reference) != nil:
		return t.stated(reference)
	case t.level >= 3:
		t.fail(reference, "the stoichiometry of %s is missing", spelling.Quote(reference.get("species")))
	}
	return one
}

// factorOf returns the conversion factor of a species: how much of it one unit of a reaction stands for.
func (t *translator) factorOf(species *element) *expression.Expr {
	for _, owner := range []*element{species, t.model} {
		if owner.get("conversionFactor") != "" {
			return t.use(t.find(owner, "conversionFactor", "parameter"))
		}
	}
	return one
}

// addReaction adds a line, and one more for each species that has a formula for its
// stoichiometry or a conversion factor, as a line counts its species with plain numbers.
func (t *translator) addReaction(r *element) {
	if isTrue(r.get("fast")) {
		t.refuse(r, "a fast reaction, such as %s", spelling.Quote(r.id()))
	}
	rate := t.rateOf(r)
	reactants, taken := t.side(reactantsOf(r), expression.Of(expression.Negate, rate))
	products, given := t.side(productsOf(r), rate)
	line := reaction.Reaction{Name: r.id(), Reactants: reactants, Products: products}
	switch {
	case !isFalse(r.get("reversible")) && t.hasPart(rate, r, isMinus):
		rate = expression.Apply(expression.Net, rate)
	case !t.namesReactant(rate, r, reactants):
		rate = expression.Apply(expression.Constant, rate)
	}
	lines := &t.flask.Flask.Reactions
	if line.Rate = t.text(rate, r); line.Terms() != nil {
		*lines = append(*lines, line.String())
	}
	*lines = append(*lines, slices.Concat(taken, given)...)
}

// isMinus tells the reactions that can really go backwards. In Level 2 each is reversible unless it says otherwise.
func isMinus(part *expression.Expr) bool {
	return part.Op == expression.Subtract || part.Op == expression.Negate || part.Number < 0
}

// side returns the terms of one side of a reaction, and the lines for what cannot be a term. One of each species changes at the rate.
func (t *translator) side(references []*element, rate *expression.Expr) (terms []reaction.Term, lines []string) {
	for _, reference := range references {
		species := t.find(reference, "species", "species")
		count := t.stoichiometryOf(reference)
		isBoundary := isTrue(species.get("boundaryCondition"))
		if !isBoundary {
			count = times(count, t.factorOf(species))
		}
		switch hasRule := cmp.Or(t.assignmentRules[species.id()], t.rateRules[species.id()]) != nil; {
		case !isBoundary && (hasRule || isTrue(species.get("constant"))):
			t.fail(reference, "%v is constant or has a rule, so a reaction can have it only as a boundary species", species)
		case hasRule || isNumber(count, 0):
		case count.Op == expression.Number && count.Number > 0:
			terms = append(terms, reaction.Term{Species: t.nameOf(species), Count: count.Number, IsBoundary: isBoundary})
		case !isBoundary:
			lines = append(lines, t.flow(species, times(count, rate)))
		}
	}
	return terms, lines
}

// namesReactant is also true if there is none to name.
func (t *translator) namesReactant(rate *expression.Expr, r *element, reactants []reaction.Term) bool {
	isReactant := map[string]bool{}
	for _, term := range reactants {
		isReactant[term.Species] = true
	}
	return !slices.ContainsFunc(reactants, func(term reaction.Term) bool { return !term.IsBoundary }) ||
		t.hasPart(rate, r, func(part *expression.Expr) bool { return part.Op == expression.Name && isReactant[part.Name] })
}

// flow returns the line that changes one quantity smoothly, at some rate.
func (t *translator) flow(e *element, rate *expression.Expr) string {
	return reaction.Reaction{
		Products: []reaction.Term{{Species: t.nameOf(e), Count: 1}},
		Rate:     t.text(expression.Apply(expression.Net, rate), e),
	}.String()
}
