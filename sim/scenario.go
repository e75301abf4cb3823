package sim

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"petrilab/sim/internal/modelfile"
	"petrilab/sim/internal/spelling"
)

// Scenario is a named set of parameter values, perhaps with a seed and a
// [Model] of its own. It is immutable, and the zero Scenario has the classic defaults.
type Scenario struct {
	name     string
	seed     int64
	seeded   bool
	values   map[string]float64
	own      *ownModel // nil for the classic species
	dish     []Rule    // checked and tidied
	notes    string
	comments []modelfile.Comment
	formulas formulas
	layout   Layout // checked and tidied
	surveyed *lastSurvey

	substances []SubstanceRules // checked and tidied
	step       string
	goodStarts *atomic.Value // the settings under which their starting levels were last found to be in range
}

// Name returns the scenario's name.
func (s Scenario) Name() string {
	if s.name == "" {
		return "Untitled"
	}
	return s.name
}

// WithName returns s under another name, as one line of at most 120 characters.
func (s Scenario) WithName(name string) Scenario {
	words := strings.FieldsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	s.name = strings.TrimSpace(fmt.Sprintf("%.120s", strings.ToValidUTF8(strings.Join(words, " "), "\ufffd")))
	return s
}

// AsEdited marks the name, so that a changed preset is not taken for the original.
func (s Scenario) AsEdited() Scenario {
	const mark = " (edited)"
	return s.WithName(strings.TrimSuffix(s.Name(), mark) + mark)
}

// Notes returns what the scenario's author says about it.
func (s Scenario) Notes() string { return s.notes }

// WithNotes returns s with notes, of up to [MaxNotes] characters. It drops any
// control characters but line ends and tabs.
func (s Scenario) WithNotes(notes string) (Scenario, error) {
	if n := utf8.RuneCountInString(notes); n > MaxNotes {
		return s, fmt.Errorf("a model's notes can have up to %d characters, not %s", MaxNotes, spelling.Grouped(n))
	}
	s.notes = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff {
			return -1
		}
		return r
	}, notes))
	return s, nil
}

// Seed returns the scenario's seed, if it has one.
func (s Scenario) Seed() (seed int64, ok bool) { return s.seed, s.seeded }

// WithSeed returns s with a seed, which must not be negative.
func (s Scenario) WithSeed(seed int64) Scenario {
	s.seed, s.seeded = seed, true
	return s
}

// WithoutSeed returns s with its seed left to chance.
func (s Scenario) WithoutSeed() Scenario {
	s.seed, s.seeded = 0, false
	return s
}

// RandomSeed returns a seed that is short enough to read out in class.
func RandomSeed() int64 { return rand.Int64N(1_000_000) }

// Parameters describes the scenario's settings, in the order of a form.
func (s Scenario) Parameters() []Parameter {
	list := slices.Clone(s.table())
	for i := range list {
		list[i].Choices = slices.Clone(list[i].Choices)
	}
	return list
}

// With returns s with one parameter set from text as a person types it:
// "2", "0,5", "never", "solo". A refused value is a [*ParameterError].
func (s Scenario) With(symbol, text string) (Scenario, error) {
	p, err := s.lookUp(symbol)
	if err != nil {
		return s, err
	}
	value, err := p.parse(text)
	if err != nil {
		return s, err
	}
	values := make(map[string]float64, len(s.values)+1)
	maps.Copy(values, s.values)
	values[symbol] = value
	s.values = values
	return s, nil
}

// Value returns a parameter as text that [Scenario.With] reads, or "" if there is no such symbol.
func (s Scenario) Value(symbol string) string {
	p, err := s.lookUp(symbol)
	if err != nil {
		return ""
	}
	return p.format(s.number(symbol))
}

// Duration returns TS, the simulated time of a run.
func (s Scenario) Duration() float64 { return s.number("TS") }

// SpeciesNames lists the species in the order of every count.
func (s Scenario) SpeciesNames() []string {
	var names []string
	for _, species := range s.species() {
		names = append(names, species.Name)
	}
	return names
}

// SpeciesColours lists each species' colour, as "#rrggbb".
func (s Scenario) SpeciesColours() []string {
	var colours []string
	for _, species := range s.species() {
		colours = append(colours, species.Colour)
	}
	return colours
}

// Same reports whether two scenarios differ in nothing but name and seed.
func (s Scenario) Same(other Scenario) bool {
	sameSpecies := s.own == other.own || reflect.DeepEqual(s.species(), other.species())
	sameDish := reflect.DeepEqual(s.dish, other.dish) && s.layout == other.layout && slices.Equal(s.substances, other.substances) && s.step == other.step
	return s.String() == other.String() && sameSpecies && sameDish && s.notes == other.notes
}

// Summary says in a line what sets the scenario apart from the classic one.
func (s Scenario) Summary() string {
	if dish := s.DescribeDish(); dish != "" {
		s.layout = Layout{}
		return s.Summary() + ", on " + dish
	}
	if names := s.SubstanceNames(); names != nil {
		s.substances = nil
		return s.Summary() + ", with " + strings.Join(names, " and ")
	}
	if s.own != nil {
		return fmt.Sprintf("A model of %d species: %s", len(s.own.species), strings.Join(s.SpeciesNames(), ", "))
	}
	var changes []string
	for _, p := range s.Parameters() {
		if value := s.Value(p.Symbol); value != (Scenario{}).Value(p.Symbol) {
			changes = append(changes, p.Symbol+"="+value)
		}
	}
	if s.dish != nil {
		changes = append(changes, "rules of the dish")
	}
	if changes == nil {
		return "The classic parameters"
	}
	return "The classic parameters with " + strings.Join(changes, ", ")
}

// Uses reports whether a parameter plays any part, given the switches and rules.
func (s Scenario) Uses(symbol string) bool {
	if symbol == "N" {
		return s.layout.sideFollowsN() || s.InFormula(symbol)
	}
	if s.own != nil && (symbol == "TRP" || symbol == "replenish" || symbol == "food_max") {
		return s.InFormula(symbol) || slices.ContainsFunc(s.own.species, SpeciesRules.eatsFood)
	}
	return !s.inRounds() || symbol != "TD" && symbol != "replenish"
}

// String lists the parameters, as "N=10, Q=4, …".
func (s Scenario) String() string {
	var settings []string
	for _, p := range s.table() {
		settings = append(settings, p.Symbol+"="+s.Value(p.Symbol))
	}
	return strings.Join(settings, ", ")
}

// Validate checks what no single value shows. Its error is a [*ParameterError],
// which a [*ModelError] wraps if a formula's value is at fault.
func (s Scenario) Validate() error {
	if s.seed < 0 {
		_, err := ParseSeed(fmt.Sprint(s.seed))
		return err
	}
	if s.dish != nil && s.inRounds() {
		return &ParameterError{"timing", "must be events, as the dish has rules"}
	}
	if s.layout != (Layout{}) && s.inRounds() {
		return &ParameterError{"timing", "must be events, as the dish has a shape of its own"}
	}
	if s.substances != nil && s.inRounds() {
		return &ParameterError{"timing", "must be events, as the dish has substances"}
	}
	b := s.binder()
	for _, check := range []func() error{b.checkFormulas, b.checkSizeOfMap, b.checkSteps, b.checkStarts, b.checkRoom} {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (s Scenario) inRounds() bool { return s.own == nil && s.Value("timing") == "rounds" }

func (s Scenario) table() []Parameter {
	if s.own != nil {
		return s.own.parameters
	}
	return parameters
}

func (s Scenario) number(symbol string) float64 {
	if value, ok := s.values[symbol]; ok {
		return value
	}
	p, _ := s.lookUp(symbol)
	return p.standard
}

func (s Scenario) lookUp(symbol string) (Parameter, error) {
	for _, p := range s.table() {
		if p.Symbol == symbol {
			return p, nil
		}
	}
	var symbols []string
	for _, p := range s.table() {
		symbols = append(symbols, p.Symbol)
	}
	return Parameter{}, spelling.Unknown("parameter", symbol, symbols)
}
