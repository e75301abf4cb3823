package rulekind

import (
	"strings"

	"petrilab/sim/internal/engine"
	"petrilab/sim/internal/formula"
)

// SayClock words when a rule acts, as "every 2 on average".
func SayClock(v Values) string {
	switch v.Clock() {
	case Rate:
		return "at rate " + v.Text(Rate)
	case When:
		return "when " + v.Text(When)
	case At:
		if v.Has(Repeat) {
			return "at time " + v.Text(At) + " and then every " + v.Text(Repeat)
		}
		return "at time " + v.Text(At)
	}
	return "every " + v.Text(Every) + " on average"
}

// Say words what a rule does, as "kill B in one of the 4 neighbours".
func (k *Kind) Say(v Values) string {
	text := k.Name
	for _, part := range k.Sentence {
		switch values := v[part.Key.Name]; {
		case (part.Key.Type == Switch || part.Extra != "") && len(values) == 0:
		case part.Key.Type == Switch:
			text += part.Words
		case part.Key == Where && v.Place() == engine.Box:
			text += part.Words + PlacePhrases[engine.Box] + " " + v.Text(Reach)
		case part.Key == Where:
			text += part.Words + PlacePhrases[v.Place()]
		case len(values) == 0 && part.Needs == "":
			text += part.Words + part.Empty
		default:
			text += part.Words + strings.Join(values, " or ") + part.After
		}
	}
	if v.Has(Chance) {
		text += sayChance(v.Text(Chance))
	}
	return text
}

func sayChance(text string) string {
	if f, err := formula.Parse(text); err == nil && f.IsCondition() {
		return ", only if " + text
	}
	return ", with chance " + text
}
