package model

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"petrilab/sim/expression"
	"petrilab/sim/internal/spelling"
)

type flaskFormula struct {
	tree    *expression.Expr
	place   Error
	isFixed bool // it is worked out once, at the start
}

// define is [flaskChecker.number] for the formula of a name.
func (c *flaskChecker) define(name, text string, place Error) (string, error) {
	text, err := c.number(text, place, c.roles[name] != aDerived)
	c.definitions[name] = flaskFormula{tree: c.expressions[text], place: place}
	return text, err
}

// number tidies a number or a formula, and keeps its tree.
func (c *flaskChecker) number(text string, place Error, isFixed bool) (string, error) {
	text, err := oneLine(text)
	if err != nil {
		return "", err
	}
	if _, isNumber := spelling.Number(text); isNumber {
		value, err := Parameter{Symbol: "“" + place.Key + "”", domain: anyReal}.parse(text)
		if err != nil {
			return "", err
		}
		text = expression.FormatNumber(value)
	}
	c.expressions[text], err = c.parse(text, place, isFixed)
	return text, err
}

func (c *flaskChecker) parse(text string, place Error, isFixed bool) (*expression.Expr, error) {
	tree, err := expression.Parse(text, c.isOwnName)
	if err != nil {
		return nil, fmt.Errorf("in the formula %s: %w", spelling.Quote(text), err)
	}
	for part := range tree.Parts {
		if part.Op == expression.Name && !c.isOwnName(part.Name) {
			return nil, c.unknownName(part.Name)
		}
	}
	c.formulas = append(c.formulas, flaskFormula{tree, place, isFixed})
	return tree, nil
}

func (c *flaskChecker) unknownName(name string) error {
	nearest := spelling.Nearest(name, append(slices.Clip(c.names), "time", "pi"))
	switch name {
	case "t":
		nearest = "time"
	case "π":
		nearest = "pi"
	}
	if factors := namesRunTogether(name, c.names); factors != nil {
		nearest = strings.Join(factors, " * ")
	}
	return fmt.Errorf("unknown name %s; did you mean %s? If it is a new parameter, give it a value under [parameters]", spelling.Quote(name), nearest)
}

// namesRunTogether returns the known names that make up a word, as S and I make up SI, or nil if they do not.
// It takes the longest name that fits each time.
func namesRunTogether(word string, known []string) []string {
	const mostFactors = 6
	var factors []string
	for word != "" {
		longest := ""
		for _, name := range known {
			if len(name) > len(longest) && strings.HasPrefix(word, name) {
				longest = name
			}
		}
		if longest == "" || len(factors) == mostFactors {
			return nil
		}
		factors = append(factors, longest)
		word = word[len(longest):]
	}
	return factors
}

// checkSpellingOfReactants explains a rate that has SI for S * I, or i for I. The editor takes those for new parameters.
func checkSpellingOfReactants(rate *expression.Expr, reactants []string) error {
	names := rate.Names()
	for _, name := range names {
		if factors := namesRunTogether(name, reactants); len(factors) > 1 {
			return fmt.Errorf("%s is read as one name; to multiply, write %.200s", spelling.Quote(name), strings.Join(factors, " * "))
		}
		for _, reactant := range reactants {
			// A name on its own, as in B -> C; b, is more likely a constant.
			if len(names) > 1 && strings.EqualFold(name, reactant) {
				return fmt.Errorf("the rate names no reactant, since capitals matter: %s is not %s", spelling.Quote(name), spelling.Quote(reactant))
			}
		}
	}
	return nil
}

// partsThroughDerived yields those of a formula, and of each derived quantity that it leads to and that has not been seen.
func (c *flaskChecker) partsThroughDerived(tree *expression.Expr, isSeen map[string]bool) iter.Seq[*expression.Expr] {
	return func(yield func(*expression.Expr) bool) {
		for queue := []*expression.Expr{tree}; len(queue) > 0; queue = queue[1:] {
			for part := range queue[0].Parts {
				if !yield(part) {
					return
				}
				if part.Op == expression.Name && c.roles[part.Name] == aDerived && !isSeen[part.Name] {
					isSeen[part.Name] = true
					queue = append(queue, c.definitions[part.Name].tree)
				}
			}
		}
	}
}

// checkTogether checks what no formula shows by itself, and notes what each parameter is used for.
func (c *flaskChecker) checkTogether(Model) error {
	isSound := map[string]bool{}
	for _, name := range c.names {
		if err := c.checkNoCircle(name, nil, isSound); err != nil {
			return err
		}
	}
	isTimeless, isFixed := map[string]bool{}, map[string]bool{}
	for _, f := range c.formulas {
		for part := range f.tree.Parts {
			if part.Op == expression.Name {
				c.isUsed[part.Name] = true
			}
			if err := c.checkLookBack(part, isTimeless); err != nil {
				return f.place.With(f.place.Key, err)
			}
		}
		if !f.isFixed {
			continue
		}
		for part := range c.partsThroughDerived(f.tree, isFixed) {
			if part.Op == expression.Name {
				c.fixedBy[part.Name] = f.place.Key
			}
		}
	}
	return nil
}

// checkNoCircle follows a name's formula, to which some others have led. isSound is false for those.
func (c *flaskChecker) checkNoCircle(name string, path []string, isSound map[string]bool) error {
	f, isDefined := c.definitions[name]
	sound, isSeen := isSound[name]
	if !isDefined || sound {
		return nil
	}
	path = append(path, name)
	if isSeen {
		circle := strings.Join(path[slices.Index(path, name):], " needs ")
		return f.place.With(f.place.Key, fmt.Errorf("its formula goes round in a circle: %.300s", circle))
	}
	isSound[name] = false
	for _, other := range f.tree.Names() {
		if err := c.checkNoCircle(other, path, isSound); err != nil {
			return err
		}
	}
	isSound[name] = true
	return nil
}

func (c *flaskChecker) checkLookBack(call *expression.Expr, isTimeless map[string]bool) error {
	if !call.LooksBack() {
		return nil
	}
	name := call.Args[0].Name
	switch takesDerived := call.Calls(expression.Peak) || call.Calls(expression.PeakTime); {
	case c.roles[name] == aSpecies:
		return nil
	case c.roles[name] != aDerived || !takesDerived:
		return fmt.Errorf("%s takes a species, and %s is a %s", call.Name, name, c.roles[name])
	}
	for part := range c.partsThroughDerived(call.Args[0], isTimeless) {
		if part.Op == expression.Time {
			return fmt.Errorf("%s looks only at the events, so it cannot take %s, which changes with time between them", call.Name, name)
		}
	}
	return nil
}
