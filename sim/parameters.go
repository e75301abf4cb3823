package sim

import (
	"strings"

	"petrilab/sim/internal/engine"
)

// The limits of a scenario.
const (
	maxSide     = 2048
	maxBacteria = 10_000_000
	maxAmount   = 1_000_000 // of F, K and food_max
	maxLitter   = 10_000    // children in one event
	maxPace     = 1e9       // of diffusion or decay
	maxNumber   = 1e12
	minTime     = engine.LeastMeanTime
	maxTime     = 1e9
)

// Parameter describes one setting of a scenario. The table of them drives
// forms, flags, files, validation and help.
type Parameter struct {
	Symbol  string
	Group   string // the heading it goes under
	Label   string // two or three words
	Meaning string
	Effect  string   // what raising it does, or what each choice does
	Choices []string // for a switch, with the default first

	standard float64
	domain   domain
}

// String names the parameter for a list, as "TR · To reproduce".
func (p Parameter) String() string {
	if strings.EqualFold(p.Symbol, p.Label) {
		return p.Symbol
	}
	return p.Symbol + " · " + p.Label
}

// IsMeanTime reports whether the parameter is the mean time of some clock.
// [Scenario.CanChange] says whether it can be changed during a run.
func (p Parameter) IsMeanTime() bool { return p.domain == meanTime }

var (
	anyCount  = domain{whole: true, max: maxBacteria}
	anySide   = domain{whole: true, min: 1, max: maxSide}
	anyAmount = domain{whole: true, max: maxAmount}
	meanTime  = domain{min: minTime, max: maxTime, infinity: "never"}
	anyRate   = domain{max: engine.MostRate}
	anyLitter = domain{whole: true, max: maxLitter}
	anyLevel  = domain{max: engine.MostAmount}
	anyPace   = domain{max: maxPace}
	anyStep   = domain{min: minTime, max: maxTime}
	anyShare  = domain{max: 1}
	anyMoment = domain{max: maxTime, infinity: "never"}
	anyNumber = domain{min: -maxNumber, max: maxNumber}
	anyValue  = domain{min: -maxNumber, max: maxNumber, infinity: "never"}
)

var parameters = []Parameter{
	{
		Symbol: "N", Group: "Dish", Label: "Side", standard: 10, domain: anySide,
		Meaning: "Side of the dish, in cells. Its edges wrap around.",
		Effect:  "Raising it means fewer meetings.",
	},
	{
		Symbol: "Q", Group: "Dish", Label: "Room per cell", standard: 4, domain: domain{whole: true, min: 1, max: maxBacteria},
		Meaning: "Most bacteria in one cell.",
		Effect:  "Raising it gives more room to reproduce.",
	},
	{
		Symbol: "TS", Group: "Dish", Label: "Length of run", standard: 20, domain: domain{min: minTime, max: maxTime},
		Meaning: "Simulated time.",
		Effect:  "Raising it makes a longer run.",
	},
	{
		Symbol: "NA", Group: "Bacteria", Label: "A at the start", standard: 30, domain: anyCount,
		Meaning: "Bacteria of A at the start. A eats B and C.",
		Effect:  "Raising it means more early competition.",
	},
	{
		Symbol: "NB", Group: "Bacteria", Label: "B at the start", standard: 50, domain: anyCount,
		Meaning: "Bacteria of B at the start. B eats food and fuses with C.",
		Effect:  "Raising it means more early competition.",
	},
	{
		Symbol: "NC", Group: "Bacteria", Label: "C at the start", standard: 50, domain: anyCount,
		Meaning: "Bacteria of C at the start. C eats food and fuses with B.",
		Effect:  "Raising it means more early competition.",
	},
	{
		Symbol: "F", Group: "Bacteria", Label: "Stored food", standard: 2, domain: anyAmount,
		Meaning: "Food stored in each new bacterium.",
		Effect:  "Raising it lets each survive more missed meals.",
	},
	{
		Symbol: "K", Group: "Bacteria", Label: "Farthest move", standard: 5, domain: anyAmount,
		Meaning: "Farthest move along each axis, in cells.",
		Effect:  "Raising it gives better mixing and fewer clusters.",
	},
	{
		Symbol: "TD", Group: "Mean times", Label: "Between moves", standard: 2, domain: meanTime,
		Meaning: "Mean time between moves.",
		Effect:  "Raising it slows the spread.",
	},
	{
		Symbol: "TR", Group: "Mean times", Label: "To reproduce", standard: 1, domain: meanTime,
		Meaning: "Mean time between attempts to reproduce.",
		Effect:  "Raising it slows growth.",
	},
	{
		Symbol: "TF", Group: "Mean times", Label: "To fuse", standard: 1, domain: meanTime,
		Meaning: "Mean time between attempts of B and C to fuse into BC.",
		Effect:  "Raising it gives fewer BC.",
	},
	{
		Symbol: "TA", Group: "Mean times", Label: "Between meals", standard: 5, domain: meanTime,
		Meaning: "Mean time between meals.",
		Effect:  "Raising it means less predation and less starvation.",
	},
	{
		Symbol: "TRP", Group: "Mean times", Label: "To replenish", standard: 2, domain: meanTime,
		Meaning: "Mean time between food replenishments.",
		Effect:  "Raising it makes food scarcer.",
	},
	{
		Symbol: "TM", Group: "Mean times", Label: "Lifespan", standard: 5, domain: meanTime,
		Meaning: "Mean lifespan.",
		Effect:  "Raising it gives longer lives.",
	},
	{
		Symbol: "reproduction", Group: "Rules", Label: "Reproduction", Choices: []string{"paired", "solo"},
		Meaning: "Whether reproducing takes two.",
		Effect:  "With paired, another of the species must share the cell; with solo, no partner is needed.",
	},
	{
		Symbol: "replenish", Group: "Rules", Label: "Replenish", Choices: []string{"dish", "each-cell", "one-cell"},
		Meaning: "Where new food arrives.",
		Effect:  "With dish, one clock feeds every cell; with each-cell, every cell has its own; with one-cell, one clock feeds one random cell.",
	},
	{
		Symbol: "food_max", Group: "Rules", Label: "Food cap", standard: 1,
		domain:  domain{whole: true, min: 1, max: maxAmount, infinity: "unlimited"},
		Meaning: "Most food in one cell.",
		Effect:  "Raising it lets unvisited cells build up reserves.",
	},
	{
		Symbol: "timing", Group: "Rules", Label: "Timing", Choices: []string{"events", "rounds"},
		Meaning: "How time passes.",
		Effect:  "With events, every bacterium has its own random clocks; with rounds, all take turns and events grow likelier as time goes on.",
	},
}
