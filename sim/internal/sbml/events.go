package sbml

import (
	"slices"

	"petrilab/sim/expression"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

// addEvents makes each a rule that sets several things.
//
// Rules that are due together act in the order of their list, and each sees what those before it did. That is one of the orders
// that SBML allows, but an event may ask for the values that it had when it was set off. So rules at the head of the list note those.
func (t *translator) addEvents() {
	var noting, acting []model.FlaskRule
	for _, event := range t.events {
		trigger := event.child("trigger")
		if mathOf(trigger) == nil { // nothing sets it off
			continue
		}
		condition := t.formula(trigger, nil)
		notes, actions := t.actionsOf(event, condition)
		when, skipsStart := t.text(condition, event), !isFalse(trigger.get("initialValue"))
		noting = appendRule(noting, notes, when, skipsStart)
		acting = appendRule(acting, actions, when, skipsStart)
	}
	t.flask.Flask.Rules = slices.Concat(noting, acting)
}

func (t *translator) actionsOf(event *element, condition *expression.Expr) (notes, actions []rulekind.Rule) {
	set := func(name string, value *expression.Expr) rulekind.Rule {
		return rulekind.Rule{Do: rulekind.Set, Parameter: name, Value: t.text(value, event)}
	}
	isSetByAnother := t.setByOthersThan(event)
	mayBeCalledOff := isFalse(event.child("trigger").get("persistent")) && t.hasPart(condition, event, isSetByAnother)
	for _, assignment := range assignmentsOf(event) {
		if mathOf(assignment) == nil {
			continue
		}
		target := t.byID[assignment.get("variable")]
		name, value := t.use(target), t.assigned(target, assignment)
		if !isFalse(event.get("useValuesFromTriggerTime")) && t.hasPart(value, event, isSetByAnother) {
			note := t.newParameter("next_"+name.Name, 0)
			notes = append(notes, set(note.Name, value))
			value = note
		}
		if mayBeCalledOff {
			value = expression.Of(expression.If, condition, value, name)
		}
		actions = append(actions, set(name.Name, value))
	}
	return notes, actions
}

// setByOthersThan returns a test of whether a part of a formula names something that another event sets.
func (t *translator) setByOthersThan(event *element) func(*expression.Expr) bool {
	isOwn := map[*element]bool{}
	for _, assignment := range assignmentsOf(event) {
		isOwn[assignment] = true
	}
	return func(part *expression.Expr) bool {
		return slices.ContainsFunc(t.eventAssignments[t.elementOf(part).id()], func(assignment *element) bool { return !isOwn[assignment] })
	}
}

func appendRule(rules []model.FlaskRule, actions []rulekind.Rule, when string, skipsStart bool) []model.FlaskRule {
	if actions == nil {
		return rules
	}
	rule := model.FlaskRule{Rule: actions[0], SkipsStart: skipsStart}
	rule.When, rule.Then = when, actions[1:]
	return append(rules, rule)
}
