package sim

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"petrilab/sim/internal/rulekind"
	"petrilab/sim/internal/spelling"
)

// A use is a place in a model where a named parameter stands for a number.
type use struct {
	species string
	key     string
	domain  domain
	role    rulekind.Role
}

func useAsCount(species string) use {
	role := rulekind.Role{Label: species + " at the start", Meaning: "Bacteria at the start"}
	return use{species: species, key: "count", domain: anyCount, role: role}
}

func useAsFood(species string) use {
	role := rulekind.Role{Label: "Stored food", Meaning: "Food stored in each new bacterium"}
	return use{species: species, key: "food", domain: anyAmount, role: role}
}

func useInRule(species string, kind *rulekind.Kind, key *rulekind.Key) use {
	u := use{species: species, key: key.Name, domain: anyAmount, role: kind.RoleOf(key)}
	if key.Type == rulekind.MeanTime {
		u.domain = meanTime
	}
	return u
}

var parameterName = regexp.MustCompile(`^[\pL_][\pL\d_-]{0,23}$`)

// IsParameterName reports whether a [Model] can give a parameter this name: a
// word of up to 24 letters, digits, - and _, that means nothing else.
func IsParameterName(text string) bool {
	return parameterName.MatchString(text) && !slices.Contains(inherited, text) &&
		!slices.Contains([]string{"never", "unlimited", "seed", "timing", "reproduction"}, strings.ToLower(text))
}

func checkParameterName(name string, taken []string) error {
	switch {
	case name == "timing":
		return errors.New("a scenario with its own species always has events timing, so leave timing out")
	case name == "reproduction":
		return errors.New("with your own species, leave reproduction out, and write partner = true in a rule that needs one")
	case !IsParameterName(name):
		return fmt.Errorf("%s cannot name a parameter; use one word of up to 24 letters, digits, - and _, that means nothing else", spelling.Quote(name))
	case slices.Contains(taken, name):
		return fmt.Errorf("there are two parameters called %s", name)
	case len(taken) == maxNamedParameters:
		return fmt.Errorf("a model can name up to %d parameters", maxNamedParameters)
	}
	return nil
}

// namedParameter describes a parameter by its uses, and allows the values that suit them all.
func namedParameter(name string, uses []use) (Parameter, error) {
	if uses == nil {
		known := spelling.Nearest(name, inherited)
		return Parameter{}, fmt.Errorf("nothing uses the parameter %s; remove it, or write its name in a species or rule (the nearest that needs no use is %s)", name, known)
	}
	p := Parameter{Symbol: name, Group: "Model", domain: uses[0].domain, Effect: "Raising it makes that rarer."}
	var roles []string
	speciesIn := map[string][]string{}
	for _, u := range uses {
		if d := u.domain; d != p.domain {
			p.domain = domain{whole: true, min: max(p.domain.min, d.min), max: min(p.domain.max, d.max)}
			if p.domain.min > 0 {
				p.domain.min = 1
			}
		}
		role := u.role.Meaning
		if speciesIn[role] == nil {
			roles = append(roles, role)
		}
		if !slices.Contains(speciesIn[role], u.species) {
			speciesIn[role] = append(speciesIn[role], u.species)
		}
	}
	for _, role := range roles {
		p.Meaning += fmt.Sprintf(" %s, for %s.", role, strings.Join(speciesIn[role], ", "))
	}
	p.Meaning = p.Meaning[1:]
	p.Label = uses[0].role.Label
	if len(roles) > 1 || len(name) > len("TRP") {
		p.Label = name
	}
	if !p.IsMeanTime() {
		p.Effect = ""
	}
	return p, nil
}
