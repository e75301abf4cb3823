package sbml

import (
	"cmp"
	"fmt"
	"strconv"

	"petrilab/sim/expression"
	"petrilab/sim/internal/network"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

// changes are the new values that one event gives, in the order of first mention.
type changes struct {
	names  []string
	values map[string]*expression.Expr
}

// of returns a name's value after the changes so far.
func (c *changes) of(name string) *expression.Expr {
	return cmp.Or(c.values[name], expression.Named(name))
}

func (c *changes) set(name string, value *expression.Expr) {
	if c.values[name] == nil {
		c.names = append(c.names, name)
	}
	c.values[name] = value
}

func (w *writer) addEvents() {
	for i, rule := range w.scenario.FlaskRules() {
		place := model.Error{Table: model.FlaskTable, Rule: i + 1}
		if rule.When == "" && rule.At == "" {
			w.fail(place, "SBML has no event at a random time; write this rule as a reaction")
			return
		}
		id, c := w.newID(fmt.Sprint("rule", i+1)), w.changesOf(rule.Rule, place)
		condition := w.scenario.Expression(rule.When)
		if condition == nil {
			condition = expression.Of(expression.AtLeast, expression.Of(expression.Time), w.nextTime(id, rule.Rule, c, place))
		}
		trigger := tag("trigger", inMath(w.condition(w.checked(condition, place))))
		trigger.with("initialValue", strconv.FormatBool(rule.SkipsStart)).with("persistent", "true")
		var assignments []*node
		for _, name := range c.names {
			w.isSet[name] = true
			assignments = append(assignments, tag("eventAssignment", inMath(w.number(w.checked(c.of(name), place)))).with("variable", w.ids[name]))
		}
		event := tag("event", trigger, listOf("listOfEventAssignments", assignments))
		w.events = append(w.events, event.with("id", id).with("useValuesFromTriggerTime", "false"))
	}
}

// changesOf joins a rule's actions, as an event assigns to each thing only once.
func (w *writer) changesOf(rule rulekind.Rule, place model.Error) *changes {
	c := &changes{values: map[string]*expression.Expr{}}
	for _, action := range rule.Actions() {
		if action.Do == rulekind.Stop {
			w.fail(place, "SBML cannot stop a run; take this rule out")
		}
		amount := cmp.Or(w.scenario.Expression(cmp.Or(action.Count, action.Share, action.Value)), one)
		for _, name := range network.TargetsOf(w.scenario, action) {
			switch {
			case action.Do == rulekind.Add:
				c.set(name, expression.Of(expression.Add, c.of(name), amount))
			case action.Do == rulekind.Remove && isNumber(amount, 1):
				c.set(name, zero)
			case action.Do == rulekind.Remove:
				c.set(name, times(c.of(name), expression.Of(expression.Subtract, one, amount)))
			default:
				c.set(name, amount)
			}
		}
	}
	return c
}

// nextTime returns when a rule with a timetable is due. One that repeats keeps that in a parameter, which it moves on.
func (w *writer) nextTime(event string, rule rulekind.Rule, c *changes, place model.Error) *expression.Expr {
	at, repeat := w.scenario.Expression(rule.At), w.scenario.Expression(rule.Repeat)
	if repeat == nil && at.Op == expression.Number {
		return at
	}
	newParameter := func(suffix string, start *expression.Expr, isSet bool) *expression.Expr {
		name := w.newID(event + suffix)
		w.ids[name], w.isSet[name] = name, isSet
		w.addParameter(name, w.checked(start, place))
		return expression.Named(name)
	}
	next := newParameter("_at", at, repeat != nil)
	if repeat != nil {
		c.set(next.Name, expression.Of(expression.Add, next, newParameter("_repeat", repeat, false)))
	}
	return next
}
