// Package reaction reads and writes one line of a flask, such as "infection: S + I -> 2 I; beta * S * I".
// The spelling is that of Antimony. Package model gives the names their meaning.
package reaction

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"petrilab/gridops/util/lists"
	"petrilab/sim/expression"
	"petrilab/sim/internal/spelling"
)

// Reaction is what a line says.
type Reaction struct {
	Name                string // or empty
	Reactants, Products []Term // each has a species once
	Rate                string // a formula, for [expression.Parse]
}

// Term is so many of a species.
type Term struct {
	Species    string
	Count      float64
	IsBoundary bool // it is written with $, and no reaction changes it
}

// MaxTerms is how many a side can have.
const MaxTerms = 200

var (
	arrow       = regexp.MustCompile(`[-–—−=]+>|[→⟶⇒➝➔]`)
	twoWayArrow = regexp.MustCompile(`<[-–—−=]+>|[↔⇌⇄⇋⇆⇔⟷]`)
	// term takes a number with an exponent only before a space, as 2E1 is two of E1.
	term    = regexp.MustCompile(`^(?:([\d.]+[eE]-?\d+)\s|([\d.]+))?\s*([*×·]?)\s*(\$?)([\pL_][\pL\p{Nd}_]*)$`)
	nothing = []string{"", "0", "∅", "Ø", "ø", "⌀"}
	// equation matches the start of dN/dt = or N' =.
	equation = regexp.MustCompile(`^\s*(?:d\s*([\pL_][\pL\p{Nd}_]*)\s*/\s*d\s*t|([\pL_][\pL\p{Nd}_]*)['’′])\s*=`)
)

const example = "S + I -> 2 I; beta * S * I"

// IsBlank reports whether a line has nothing but perhaps a comment, which begins with # or //.
func IsBlank(line string) bool { return WithoutComment(line) == "" }

// WithoutComment returns a line up to any comment.
func WithoutComment(line string) string {
	line, _, _ = strings.Cut(line, "#")
	line, _, _ = strings.Cut(line, "//")
	return strings.TrimSpace(line)
}

// Parse reads a line that is not blank. It leaves the rate as text.
func Parse(line string) (r Reaction, err error) {
	scheme, rate, _ := strings.Cut(WithoutComment(line), ";")
	r.Rate = strings.TrimFunc(rate, func(r rune) bool { return r == ';' || unicode.IsSpace(r) })
	if name, rest, isNamed := strings.Cut(scheme, ":"); isNamed && !arrow.MatchString(name) {
		if r.Name, scheme = strings.TrimSpace(name), rest; !expression.IsName(r.Name) {
			return r, fmt.Errorf("the name of a reaction is one word, not %s", spelling.Quote(r.Name))
		}
	}
	sides := arrow.Split(scheme, 3)
	switch {
	case twoWayArrow.MatchString(scheme):
		return r, errors.New("a reaction goes one way; write the way back on a line of its own, with its own rate")
	case len(sides) < 2:
		return r, explainNoArrow(scheme)
	case len(sides) > 2 || arrow.MatchString(r.Rate):
		return r, errors.New("a reaction has one arrow; write each reaction on a line of its own")
	}
	if r.Reactants, err = parseSide(sides[0]); err != nil {
		return r, err
	}
	r.Products, err = parseSide(sides[1])
	switch {
	case r.Rate == "" && err != nil:
		return r, errors.New("a semicolon goes between the products and the rate, as in " + example)
	case r.Rate == "":
		return r, fmt.Errorf("it needs a rate after a semicolon, as in %s; %v", r.Scheme(), r.MassAction(expression.Named("k")))
	}
	return r, err
}

// explainNoArrow shows the way from an equation, which is how a textbook gives a model.
func explainNoArrow(scheme string) error {
	match := equation.FindStringSubmatch(scheme)
	if match == nil {
		return errors.New("a reaction needs the arrow ->, as in " + example)
	}
	species := cmp.Or(match[1], match[2])
	return fmt.Errorf("write each term of this equation as a reaction, on a line of its own: "+
		"the term + a * %[1]s is “-> %[1]s; a * %[1]s”, and the term − b * %[1]s is “%[1]s -> ; b * %[1]s”", species)
}

func parseSide(text string) (terms []Term, err error) {
	if slices.Contains(nothing, strings.TrimSpace(text)) {
		return nil, nil
	}
	if strings.Count(text, "+") >= MaxTerms {
		return nil, fmt.Errorf("a side of a reaction can have up to %d terms", MaxTerms)
	}
	for written := range strings.SplitSeq(text, "+") {
		next, err := parseTerm(strings.TrimSpace(written))
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(terms, func(t Term) bool { return t.Species == next.Species }); i >= 0 {
			terms[i].Count += next.Count
			terms[i].IsBoundary = terms[i].IsBoundary || next.IsBoundary
		} else {
			terms = append(terms, next)
		}
	}
	return terms, nil
}

// mostOfOne keeps any sum of counts finite.
const mostOfOne = 1e100

func parseTerm(text string) (Term, error) {
	if text == "" {
		return Term{}, errors.New("a + needs a species on each side of it")
	}
	if slices.Contains(nothing, text) {
		return Term{}, fmt.Errorf("%s stands for nothing, so leave it out of a sum", text)
	}
	parts := term.FindStringSubmatch(strings.Join(strings.Fields(text), " "))
	if parts == nil || parts[1]+parts[2] == "" && parts[3] != "" {
		return Term{}, explainTerm(text)
	}
	count, err := strconv.ParseFloat(cmp.Or(parts[1], parts[2], "1"), 64)
	if err != nil || count > mostOfOne {
		return Term{}, fmt.Errorf("the number in %s is too large, or is not written as a number", spelling.Quote(text))
	}
	return Term{Species: parts[5], Count: count, IsBoundary: parts[4] != ""}, nil
}

func explainTerm(text string) error {
	words := strings.Fields(text)
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case len(words) == 2 && expression.IsName(words[0]) && expression.IsName(words[1]):
		return fmt.Errorf("%s is not one word; write %.40s + %.40s for two species, or %.80s for one",
			spelling.Quote(text), words[0], words[1], strings.Join(words, "_"))
	case unicode.IsDigit(first) && strings.Contains(text, ","):
		return fmt.Errorf("in %s, write the number with a point and without commas", spelling.Quote(text))
	}
	return fmt.Errorf("%s is not a species; write one word of letters, digits and _, with any number before it, as in 2 I", spelling.Quote(text))
}

// Terms lists the reactants, and then the products.
func (r Reaction) Terms() []Term { return slices.Concat(r.Reactants, r.Products) }

// MassAction returns a factor times each reactant.
func (r Reaction) MassAction(factor *expression.Expr) *expression.Expr {
	for _, t := range r.Reactants {
		power := expression.Named(t.Species)
		if t.Count != 1 {
			power = expression.Of(expression.Power, power, expression.Numeral(t.Count))
		}
		factor = expression.Of(expression.Multiply, factor, power)
	}
	return factor
}

// Scheme writes the two sides and the arrow, as "S + I -> 2 I".
func (r Reaction) Scheme() string {
	side := func(terms []Term) string { return strings.Join(lists.Map(terms, Term.String), " + ") }
	return strings.TrimSpace(side(r.Reactants) + " -> " + side(r.Products))
}

// String returns a line that [Parse] reads.
func (r Reaction) String() string {
	line := r.Scheme() + "; " + r.Rate
	if r.Name == "" {
		return line
	}
	return r.Name + ": " + line
}

func (t Term) String() string {
	text := t.Species
	if t.IsBoundary {
		text = "$" + text
	}
	if t.Count == 1 && !slices.Contains(nothing, text) {
		return text
	}
	return expression.FormatNumber(t.Count) + " " + text
}
