// Package flask is the exact engine of well-mixed models.
//
// It uses Gillespie's direct method (1977). After an event it works out only the rates that the event can have changed
// (Gibson and Bruck, 2000), and it looks among the highest rates first (Cao, Li and Petzold, 2004). A rate that
// uses the time is thinned (Lewis and Shedler, 1979), under a bound from interval arithmetic.
package flask

import (
	"fmt"
	"math"
	"slices"

	"petrilab/sim/expression"
	"petrilab/sim/internal/bytecode"
	"petrilab/sim/internal/network"
	"petrilab/sim/internal/spelling"
	"petrilab/sim/model"
	"petrilab/sim/record"
)

// Program is a flask that has an exact run. It is immutable.
type Program struct {
	*wiring
	values []float64 // of the parameters
}

// Compile checks a flask's values. It shares all else with an earlier program of the same model, which may be nil.
func Compile(s model.Scenario, earlier *Program) (*Program, error) {
	isWired := earlier != nil && s.SharesModelWith(earlier.scenario)
	p := &Program{}
	if isWired {
		p.wiring = earlier.wiring
	} else {
		p.wiring = &wiring{Network: network.New(s), scenario: s}
	}
	p.values = p.ValuesOf(s)
	if err := p.checkStart(); err != nil || isWired {
		return p, err
	}
	return p, p.wire()
}

func needsEquations(format string, args ...any) error {
	return fmt.Errorf("%s; %w", fmt.Sprintf(format, args...), model.ErrNeedsEquations)
}

var wholeCounts = "an exact run needs whole numbers from 0 to " + spelling.Grouped(model.MaxCount)

// asCount forgives the rounding of a formula such as 0.1 * 30.
func asCount(value float64) (count float64, ok bool) {
	count = math.Abs(math.Round(value))
	return count, count <= model.MaxCount && math.Abs(value-count) <= 1e-12*count
}

func (p *Program) checkStart() error {
	state := p.NewState()
	if err := state.Start(p.values); err != nil {
		return err
	}
	for i, name := range p.Species {
		if _, ok := asCount(state.Values[i]); !ok {
			return &model.Error{Species: i + 1, Name: name, Key: "count", Err: needsEquations("it starts at %v, and %s", state.Values[i], wholeCounts)}
		}
	}
	if len(p.Species) == 0 {
		return needsEquations("the flask has no species for an exact run to count")
	}
	return nil
}

// MostBytes estimates the most memory that a run could take.
func (p *Program) MostBytes() int64 {
	return int64(bytesPerPart * (p.size + len(p.Species) + len(p.Symbols)))
}

const bytesPerPart = 32

// IsLifeless is false, as a reaction may need no reactant.
func (p *Program) IsLifeless() bool { return false }

// Corrections lists none, as no release has run a flask wrongly.
func (p *Program) Corrections() []record.Correction { return nil }

// LikelyCauses lists none either.
func (p *Program) LikelyCauses() []record.Correction { return nil }

// wiring is all that does not depend on the values of the parameters.
type wiring struct {
	*network.Network
	scenario model.Scenario // with any values
	channels []channel      // the reactions, and then the rules that have random clocks
	// reactions is how many of the channels are.
	reactions       int
	timedChannels   []int32
	timedConditions []int   // rules
	largestChange   float64 // that a reaction makes to a count
	hasFormulas     bool    // some rate that changes is no product
	size            int     // the steps of all the rates' code, and one for each channel
}

// A channel is something that happens at a rate.
type channel struct {
	changes []change
	// After it has happened, these rates must be worked out again.
	products []product
	formulas []int32

	needs   []change
	rate    bytecode.Formula
	product *product          // if that is all that the rate is
	factor  bytecode.Register // of the product
	isTimed bool
	isBirth bool // it uses up nothing
	isDeath bool // it makes nothing
	rule    int  // if it is no reaction
	place   model.Error
}

type change struct {
	species bytecode.Register
	by      float64
}

// A product is a rate that is a factor times two registers. Either may hold the number 1.
type product struct {
	channel int32
	a, b    bytecode.Register
}

// mostSteps bounds the memory of the rates' code. Each repeats that of the derived quantities which it uses.
const mostSteps = 4 << 20

func (w *wiring) wire() error {
	for _, r := range w.scenario.Reactions() {
		if r.IsNet() {
			return r.Place().With("", needsEquations("its rate is a net rate, and an exact run needs each direction as a reaction of its own"))
		}
		c, err := w.channelOf(r)
		if err != nil {
			return err
		}
		if w.addChannel(c, r.Formula); w.size > mostSteps {
			return needsEquations("the rates are too long for an exact run")
		}
	}
	w.reactions = len(w.channels)
	for i, r := range w.Rules {
		if r.Rate != nil {
			w.addChannel(channel{rule: i, place: r.Actions[0].Place}, r.Rate)
		}
		if r.Condition != nil && w.UsesTime(r.Condition.Result) {
			w.timedConditions = append(w.timedConditions, i)
		}
	}
	w.link()
	return nil
}

func (w *wiring) channelOf(r model.Reaction) (channel, error) {
	c := channel{place: r.Place(), isBirth: true, isDeath: true}
	for _, term := range slices.Concat(r.Needs, r.Changes) {
		if size := math.Abs(term.Count); size != math.Trunc(size) || size > model.MaxCount {
			return c, c.place.With("", needsEquations("it takes or makes %v of %s, and %s", size, term.Species, wholeCounts))
		}
	}
	for _, term := range r.Needs {
		c.needs = append(c.needs, change{w.Register(term.Species), term.Count})
	}
	for _, term := range r.Changes {
		c.changes = append(c.changes, change{w.Register(term.Species), term.Count})
		w.largestChange = max(w.largestChange, term.Count)
		c.isBirth = c.isBirth && term.Count > 0
		c.isDeath = c.isDeath && term.Count < 0
	}
	return c, nil
}

func (w *wiring) addChannel(c channel, rate *expression.Expr) {
	index := int32(len(w.channels))
	c.rate = w.Formula(w.Add(rate))
	if c.isTimed = w.UsesTime(c.rate.Result); c.isTimed {
		w.timedChannels = append(w.timedChannels, index)
	}
	if p, ok := w.AsProduct(c.rate.Result); ok && w.vanishesByItself(p, c.needs) {
		factors := append(slices.Clip(p.Variables), w.Constant(1), w.Constant(1))
		c.product, c.factor = &product{index, factors[0], factors[1]}, p.Factor
	}
	w.channels = append(w.channels, c)
	w.size += len(c.rate.Code) + 1
}

// vanishesByItself reports whether a product is one of counts, and is 0 whenever a reactant is lacking.
func (w *wiring) vanishesByItself(p bytecode.Product, needs []change) bool {
	return !slices.ContainsFunc(p.Variables, func(r bytecode.Register) bool { return !w.IsSpecies(r) }) &&
		!slices.ContainsFunc(needs, func(need change) bool { return need.by > 1 || !slices.Contains(p.Variables, need.species) })
}

// link tells each reaction which rates it can change.
func (w *wiring) link() {
	readersOf := make([][]int32, len(w.Species))
	var readersOfThePast []int32 // they use a peak or a tally
	for i, c := range w.channels {
		reads := w.Variables(c.rate.Result)
		for _, need := range c.needs {
			reads = append(reads, need.species)
		}
		for _, r := range reads {
			if w.IsSpecies(r) {
				readersOf[r] = append(readersOf[r], int32(i))
			} else {
				readersOfThePast = append(readersOfThePast, int32(i))
			}
		}
	}
	lastLinked := slices.Repeat([]int{-1}, len(w.channels))
	for i := range w.reactions {
		c := &w.channels[i]
		linkTo := func(readers []int32) {
			for _, reader := range readers {
				switch p := w.channels[reader].product; {
				case lastLinked[reader] == i:
				case p != nil:
					c.products = append(c.products, *p)
				default:
					c.formulas = append(c.formulas, reader)
					w.hasFormulas = true
				}
				lastLinked[reader] = i
			}
		}
		linkTo(readersOfThePast)
		for _, change := range c.changes {
			linkTo(readersOf[change.species])
		}
	}
}
