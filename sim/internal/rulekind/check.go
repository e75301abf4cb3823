package rulekind

import (
	"fmt"
	"slices"
	"strings"

	"petrilab/sim/internal/spelling"
)

// Context is the model that a rule is in.
type Context struct {
	Species []string
	// Number checks the text of a number or parameter, and returns it tidied.
	Number func(key *Key, text string) (string, error)
}

// Check tidies a rule's values in place. If something is wrong, it returns the key and why.
func (k *Kind) Check(v Values, c Context) (*Key, error) {
	for _, key := range Keys {
		if err := k.checkPresence(key, v); err != nil {
			return key, err
		}
	}
	for _, key := range Keys {
		if err := checkValue(key, v[key.Name], c); err != nil {
			return key, err
		}
	}
	return nil, nil
}

func (k *Kind) checkPresence(key *Key, v Values) error {
	takes := k.Takes(key, v)
	if v.Has(key) && !takes {
		return fmt.Errorf("%s makes no sense here, as it goes with %s", key.Name, goesWith(key))
	}
	if needs := k.needs(key); takes && !v.Has(key) && needs != "" {
		return fmt.Errorf("%s needs %s, %s", k.Name, key.Name, needs)
	}
	return nil
}

func (k *Kind) needs(key *Key) string {
	switch part := k.Part(key); {
	case key == Every:
		return "the mean time between attempts"
	case key == Reach:
		return "how many cells its box goes each way"
	case part != nil:
		return part.Needs
	}
	return ""
}

// goesWith names the kinds that take a key, as "feed and kill" or "any rule but die".
func goesWith(key *Key) string {
	if key == Reach {
		return `where = "box"`
	}
	var with, without []string
	for _, k := range Rules {
		if k.Part(key) != nil {
			with = append(with, k.Name)
		} else {
			without = append(without, k.Name)
		}
	}
	if len(without) < len(with) {
		return "any rule but " + strings.Join(without, " or ")
	}
	return strings.Join(with, " and ")
}

func checkValue(key *Key, values []string, c Context) (err error) {
	for i, text := range values {
		switch {
		case key.IsNumber():
			values[i], err = c.Number(key, text)
		case key.NamesSpecies():
			values[i] = strings.TrimSpace(text)
			err = checkMention(key, values[i], values[:i], c.Species)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkMention(key *Key, name string, earlier, species []string) error {
	if !slices.Contains(species, name) {
		return spelling.Unknown("species", name, species)
	}
	if slices.Contains(earlier, name) {
		return fmt.Errorf("%s has %s twice", key.Name, spelling.Quote(name))
	}
	return nil
}
