package edit

import (
	"context"
	"fmt"
	"image"

	"petrilab/gridops/growth"
)

// Future is what becomes of a dish, as far as that has been worked out.
type Future struct {
	Course   growth.Course
	Colonies *growth.Colonies // if they were asked for, and the rule spreads
	Ending   string           // what to say from cycle EndsAt on
	EndsAt   int
}

// LookAhead is how many cycles of a birth and survival rule are worked out before they are asked for.
func LookAhead(d growth.Dish) int {
	const cellsAndCycles, fewest, most = 1 << 28, 100, 1600
	return min(max(cellsAndCycles/(d.Bounds().Dx()*d.Bounds().Dy()), fewest), most)
}

// Foresee works out a future that reaches the state's cycle, if the dish does. It fails only if ctx ends.
func Foresee(ctx context.Context, s State, withColonies bool) (Future, error) {
	if !s.Rule.Life.IsZero() {
		return foreseeLife(ctx, s)
	}
	g, err := growth.Grow(ctx, s.Dish, s.Rule)
	if err != nil {
		return Future{}, err
	}
	f := Future{Course: g, Ending: Ending(s.Dish, s.Rule, g), EndsAt: g.Cycles()}
	if withColonies {
		f.Colonies = g.Colonies()
	}
	return f, nil
}

// foreseeLife doubles its reach, so that a dish which settles early has a short timeline.
func foreseeLife(ctx context.Context, s State) (Future, error) {
	const shortest = 25
	h, err := growth.Evolve(ctx, s.Dish, s.Rule, shortest)
	for err == nil && h.Cycles() < h.Limit() && (h.Cycles() < s.Cycle || h.Fate.Period == 0 && h.Cycles() < LookAhead(s.Dish)) {
		h, err = h.Extend(ctx, h.Cycles()+stride(h))
	}
	if err != nil {
		return Future{}, err
	}
	return futureOf(h), nil
}

func stride(h *growth.History) int { return min(h.Cycles(), 2*LookAhead(h.At(0))) }

// IsOpen reports whether there are more cycles than the course has.
func (f Future) IsOpen() bool {
	h, ok := f.Course.(*growth.History)
	return ok && h.Cycles() < h.Limit()
}

// Extended returns the future, which must be open, with more cycles. It fails only if ctx ends.
func (f Future) Extended(ctx context.Context) (Future, error) {
	h := f.Course.(*growth.History)
	h, err := h.Extend(ctx, h.Cycles()+stride(h))
	if err != nil {
		return Future{}, err
	}
	return futureOf(h), nil
}

func futureOf(h *growth.History) Future {
	fate := h.Fate
	f := Future{Course: h, EndsAt: fate.Since}
	switch {
	case h.Population(0) == 0:
		f.Ending = nothingToGrow
	case fate.Period == 1 && h.Population(fate.Since) == 0:
		f.Ending = fmt.Sprintf("The dish has died out: nothing is alive from cycle %d on.", fate.Since)
	case fate.Period == 1:
		f.Ending = fmt.Sprintf("The dish has stopped: nothing is born and nothing dies after cycle %d.", fate.Since)
	case fate.Period > 1:
		f.EndsAt += fate.Period
		f.Ending = fmt.Sprintf("The dish repeats with a period of %d: cycle %d is the same as cycle %d.", fate.Period, f.EndsAt, fate.Since)
	case f.IsOpen():
		f.EndsAt = h.Cycles()
		f.Ending = fmt.Sprintf("The dish has not settled by cycle %d. Press Run or End to go further.", h.Cycles())
	default:
		f.EndsAt = h.Cycles()
		f.Ending = "The dish has not settled, but this is the longest timeline for a dish of its size. Draw on it to start a new one from here."
	}
	return f
}

const nothingToGrow = "There is nothing to grow. Draw a bacterium."

// Ending says when growth finishes, and why any cells stay empty.
func Ending(d growth.Dish, rule growth.Rule, g *growth.Growth) string {
	if g.Population(0) == 0 {
		return nothingToGrow
	}
	var empty int
	var aliveOn [2]int // each colour of the checkerboard
	for y := range d.Bounds().Dy() {
		for x, born := range g.Arrivals(y) {
			if born >= 0 {
				aliveOn[(x+y)%2]++
			} else if d.Row(y)[x] == growth.Empty {
				empty++
			}
		}
	}
	finished := fmt.Sprintf("Growth has finished: nothing is born after cycle %d.", g.Cycles())
	if g.Cycles() == 0 {
		finished = "Nothing is ever born."
	}
	switch oneColour := aliveOn[0] == 0 || aliveOn[1] == 0; {
	case empty == 0:
		return finished + " The dish is full."
	case rule.Spread != 0 && rule.Spread&growth.Orthogonal == 0 && oneColour:
		return finished + " Like a bishop in chess, a diagonal step keeps to one colour of the checkerboard, so the other half stays empty."
	case empty == 1:
		return finished + " One empty cell is out of reach."
	}
	return fmt.Sprintf("%s %d empty cells are out of reach.", finished, empty)
}

// Outlook says what a birth and survival rule does next with a cell that is no wall, and why.
func Outlook(d growth.Dish, rule growth.Rule, at image.Point) string {
	neighbours, isAlive := rule.LiveNeighbours(d, at), d.At(at).Alive()
	counted := fmt.Sprintf("with %d live neighbours", neighbours)
	if neighbours == 1 {
		counted = "with 1 live neighbour"
	}
	switch lives := rule.Life.Lives(isAlive, neighbours); {
	case isAlive && lives:
		return "alive " + counted + ", so it survives"
	case isAlive:
		return "alive " + counted + ", so it dies"
	case lives:
		return "empty " + counted + ", so one is born"
	}
	return "empty " + counted + ", so it stays empty"
}
