package sim

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"petrilab/sim/internal/spelling"
)

// A use is a place in a model where a named parameter stands for a number.
type use struct {
	species, key string
	do           EventKind
}

func (u use) domain() domain {
	return map[string]domain{"every": meanTime, "count": anyCount, "food": anyAmount, "reach": anyAmount}[u.key]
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
	p := Parameter{Symbol: name, Group: "Model", domain: uses[0].domain(), Effect: "Raising it makes that rarer."}
	var roles []string
	speciesIn := map[string][]string{}
	for _, u := range uses {
		if d := u.domain(); d != p.domain {
			p.domain = domain{whole: true, min: max(p.domain.min, d.min), max: min(p.domain.max, d.max)}
			if p.domain.min > 0 {
				p.domain.min = 1
			}
		}
		role := u.role()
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
	if p.Meaning, p.Label = p.Meaning[1:], uses[0].label(); len(roles) > 1 || len(name) > len("TRP") {
		p.Label = name
	}
	if !p.IsMeanTime() {
		p.Effect = ""
	}
	return p, nil
}

func (u use) role() string {
	switch {
	case u.key == "count":
		return "Bacteria at the start"
	case u.key == "food":
		return "Food stored in each new bacterium"
	case u.key == "reach":
		return "Farthest cell, along each axis, to " + u.do.String()
	case u.do == Die:
		return "Mean lifespan"
	}
	return "Mean time between attempts to " + u.do.String()
}

func (u use) label() string {
	switch {
	case u.key == "count":
		return u.species + " at the start"
	case u.key == "food":
		return "Stored food"
	case u.key == "reach":
		return "Reach"
	case u.do == Die:
		return "Lifespan"
	}
	return "To " + u.do.String()
}
