package fit

import (
	"context"
	"fmt"
	"math"
	"slices"

	"petrilab/gridops/util/lists"
	"petrilab/sim"
	"petrilab/sim/equations"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
)

// Without a range, the search begins within nearby times the model's own value, either way. Least squares may go on to far times.
const (
	nearby = 30.0
	far    = 1e4
)

// An unknown is sought along a line. A place on it is the logarithm of its size, unless its range has 0.
type unknown struct {
	name    string // as the user gave it
	symbol  string // the parameter that holds it
	sign    float64
	isWhole bool    // in an exact run
	scale   float64 // of a line without logarithms, or 0

	start             float64
	low, high         float64 // of the whole line
	nearLow, nearHigh float64 // of the part that is tried first
	hasRange          bool
}

func (u unknown) value(place float64) float64 {
	if u.scale != 0 {
		return place * u.scale
	}
	return u.sign * math.Exp(place)
}

// valueInARun is rounded, if it must be.
func (u unknown) valueInARun(place float64) float64 {
	if u.isWhole {
		return math.Round(u.value(place))
	}
	return u.value(place)
}

func (u unknown) clamp(place float64) float64 { return min(max(place, u.low), u.high) }

// placeOfOne is the nearest to that of the value 1.
func (u unknown) placeOfOne() float64 {
	if u.scale != 0 {
		return u.clamp(1 / u.scale)
	}
	return u.clamp(0)
}

// Candidate is something that can be fitted.
type Candidate struct {
	Name  string
	Label string // such as "beta", "TM · Lifespan" or "I at the start"
}

// Candidates lists the numbers that play a part in a model, and then each starting count that is no parameter already.
func Candidates(s sim.Scenario) (candidates []Candidate) {
	for _, p := range s.Parameters() {
		isSize := !s.IsFlask() && p.Symbol == "N" // which would be another dish
		if p.Choices == nil && p.Symbol != "TS" && !isSize && s.Uses(p.Symbol) {
			candidates = append(candidates, Candidate{p.Symbol, p.String()})
		}
	}
	for _, species := range s.Species() {
		if _, isParameter := s.Parameter(species.Count); !isParameter && hasOwnCount(s, species) {
			candidates = append(candidates, Candidate{species.Name, LabelOf(s, species.Name)})
		}
	}
	return candidates
}

func hasOwnCount(s sim.Scenario, species model.SpeciesRules) bool {
	_, isShadowed := s.Parameter(species.Name)
	return !isShadowed && !species.FillsItsRegion() && !species.TakesTheRest()
}

// LabelOf words a name that is fitted.
func LabelOf(s sim.Scenario, name string) string {
	if _, isParameter := s.Parameter(name); isParameter {
		return name
	}
	return name + " at the start"
}

func (p *Problem) findUnknowns(ctx context.Context) (err error) {
	if p.model, err = p.Scenario.With("TS", model.FormatValue(max(p.data.end(), p.Scenario.Duration()))); err != nil {
		return err
	}
	for _, name := range p.Names {
		symbol := name
		if _, isParameter := p.Scenario.Parameter(name); !isParameter {
			if symbol, err = p.parameterForCount(ctx, name); err != nil {
				return err
			}
		}
		u, err := p.newUnknown(name, symbol)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(p.unknowns, func(other unknown) bool { return other.symbol == symbol }) {
			return fmt.Errorf("%s is the same number as another that is to be fitted", name)
		}
		p.unknowns = append(p.unknowns, u)
	}
	return nil
}

// parameterForCount returns the one that holds a species' count at the start. If there is none, the problem's model gets one.
func (p *Problem) parameterForCount(ctx context.Context, name string) (symbol string, err error) {
	place := slices.Index(p.model.SpeciesNames(), name)
	if place < 0 {
		return "", p.notAParameter(name)
	}
	m := p.model.Model()
	species := &m.Species[place]
	if _, isParameter := p.model.Parameter(species.Count); isParameter {
		return species.Count, nil
	}
	if !hasOwnCount(p.model, *species) {
		return "", fmt.Errorf("%s has no count of its own at the start, so that cannot be fitted", name)
	}
	count, err := countAtTheStart(ctx, p.model, place)
	if err != nil {
		return "", err
	}
	symbol = fmt.Sprint("fitted_count_", place+1)
	species.Count = symbol
	m.Parameters = append(m.Parameters, model.Setting{Name: symbol, Value: model.FormatValue(count)})
	p.model, err = p.model.WithModel(m)
	return symbol, err
}

func (p *Problem) notAParameter(name string) error {
	if slices.ContainsFunc(p.Scenario.ComputedParameters(), func(s model.Setting) bool { return s.Name == name }) {
		return fmt.Errorf("%s is worked out from a formula, so fit the parameters of that formula", name)
	}
	known := lists.Map(Candidates(p.Scenario), func(c Candidate) string { return c.Name })
	if known == nil {
		return fmt.Errorf("the model has no parameter %s, and nothing else that could be fitted", spelling.Quote(name))
	}
	return spelling.Unknown("parameter", name, known)
}

func countAtTheStart(ctx context.Context, s sim.Scenario, species int) (float64, error) {
	if !s.IsFlask() {
		return s.Bind().WholeNumber(s.Species()[species].Count), nil
	}
	m := s.Model()
	m.Flask.Rules = nil // which may act at time 0
	s, err := s.WithModel(m)
	if err != nil {
		return 0, err
	}
	solver, err := equations.NewSolver(s)
	if err != nil {
		return 0, err
	}
	solution, err := solver.Solve(ctx, []float64{0})
	if err != nil {
		return 0, err
	}
	return solution.Series[species][0], nil
}

func (p *Problem) newUnknown(name, symbol string) (unknown, error) {
	parameter, _ := p.model.Parameter(symbol)
	switch {
	case parameter.Choices != nil:
		return unknown{}, fmt.Errorf("%s is a switch, so it cannot be fitted; fit the model once for each choice, and compare the fits", name)
	case symbol == "TS":
		return unknown{}, fmt.Errorf("%s is only how long a run lasts, so it cannot be fitted", name)
	case !p.model.Uses(symbol):
		return unknown{}, fmt.Errorf("%s plays no part in this model, so the data say nothing about it", name)
	}
	u := unknown{name: name, symbol: symbol, sign: 1, isWhole: parameter.Domain().IsWhole()}
	value := p.model.Number(symbol)
	r, hasRange := p.model.Range(symbol)
	switch isCount := name != symbol; {
	case hasRange:
		u.span(value, r.Low, r.High)
		u.hasRange = true
	case value == 0 && isCount:
		u.span(value, 0, max(p.data.largest(), 1))
	case value == 0 || math.IsInf(value, 0):
		return u, fmt.Errorf("%s is %s, which says nothing of its size; give it a rough value to start from, or a range", name, p.model.Value(symbol))
	default:
		u.surround(value, parameter)
	}
	return u, nil
}

// span makes the line go from one value to another.
func (u *unknown) span(value, low, high float64) {
	if low > 0 {
		u.low, u.high, u.start = math.Log(low), math.Log(high), math.Log(max(value, low))
	} else {
		const length = 4 // so that a step along it is about as large as one along a logarithm
		u.scale = (high - low) / length
		u.low, u.high, u.start = low/u.scale, high/u.scale, value/u.scale
	}
	u.start, u.nearLow, u.nearHigh = u.clamp(u.start), u.low, u.high
}

// surround makes the line reach out from a value, as far as the parameter allows. The value keeps its sign.
func (u *unknown) surround(value float64, parameter model.Parameter) {
	lowest, highest := parameter.Domain().Ends()
	if value < 0 {
		u.sign, value, lowest, highest = -1, -value, -highest, -lowest
	}
	if parameter.IsChance {
		highest = min(highest, 1)
	}
	u.start = math.Log(value)
	u.low, u.high = math.Log(max(value/far, lowest)), math.Log(min(value*far, highest))
	u.nearLow, u.nearHigh = u.clamp(u.start-math.Log(nearby)), u.clamp(u.start+math.Log(nearby))
}

// roundFittedCounts lets a flask have exact runs though the guess at a starting count has a fraction, as that of an earlier fit does.
// The search still starts from the guess.
func (p *Problem) roundFittedCounts() (err error) {
	for _, u := range p.unknowns {
		isCount := slices.ContainsFunc(p.model.Species(), func(s model.SpeciesRules) bool { return s.Count == u.symbol })
		if guess := p.model.Number(u.symbol); isCount && guess != math.Ceil(guess) {
			if p.model, err = p.model.With(u.symbol, model.FormatValue(math.Ceil(guess))); err != nil {
				return err
			}
		}
	}
	return nil
}

// findWholeUnknowns finds those of a flask that make up a count, such as the N of N - 1.
func (p *Problem) findWholeUnknowns(ctx context.Context) {
	for i, u := range p.unknowns {
		if p.program != nil && p.model.IsFlask() {
			const fraction = 0.3701
			_, err := p.withValues(ctx, p.program, []unknown{u}, []float64{p.model.Number(u.symbol) + fraction})
			p.unknowns[i].isWhole = err != nil
		}
		if p.unknowns[i].isWhole && u.scale == 0 && p.Method == ByRuns { // anything less would be 0
			p.unknowns[i].nearLow = max(u.nearLow, math.Log(0.5))
		}
	}
}

// withValues compiles the model with other values.
func (p *Problem) withValues(ctx context.Context, earlier *sim.Program, unknowns []unknown, values []float64) (_ *sim.Program, err error) {
	s := p.model
	for i, u := range unknowns {
		if s, err = s.With(u.symbol, model.FormatValue(values[i])); err != nil {
			return nil, err
		}
	}
	return earlier.Recompile(ctx, s)
}

// valuesAt returns that of each unknown at a place.
func (p *Problem) valuesAt(place []float64, valueOf func(unknown, float64) float64) []float64 {
	values := make([]float64, len(place))
	for i, u := range p.unknowns {
		values[i] = valueOf(u, place[i])
	}
	return values
}
