package equations

import (
	"cmp"
	"fmt"

	"petrilab/sim/expression"
	"petrilab/sim/model"
	"petrilab/sim/record"
	"petrilab/sim/rulekind"
)

// WithChanges gives a flask a rule for each change that was made to a run by hand, so that its equations have the same past.
func WithChanges(s model.Scenario, changes []record.Intervention) (model.Scenario, error) {
	if len(changes) == 0 {
		return s, nil
	}
	m := s.Model()
	for _, change := range changes {
		rule := model.FlaskRule{Rule: rulekind.Rule{Do: rulekind.Set, Parameter: cmp.Or(change.Symbol, change.Species), At: expression.FormatNumber(change.Time)}}
		switch change.Action {
		case record.AddBacteria:
			rule.Value = fmt.Sprintf("%s + %d", change.Species, change.Affected)
		case record.RemoveBacteria:
			rule.Value = fmt.Sprintf("max(%s - %s, 0)", change.Species, amountRemoved(change))
		default:
			rule.Value = change.Value
		}
		m.Flask.Rules = append(m.Flask.Rules, rule)
	}
	return s.WithModel(m)
}

// amountRemoved is what was asked for, since the equations may have more to take than the run had.
func amountRemoved(change record.Intervention) string {
	if count, err := model.ParseCount(change.Value); err == nil {
		return expression.FormatNumber(count)
	}
	return change.Species
}
