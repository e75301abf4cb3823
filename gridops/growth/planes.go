package growth

import (
	"context"

	"petrilab/gridops/growth/internal/automaton"
)

// These tables spare the loops over a random dish a branch that could not be foreseen.
var (
	aliveBit   = [256]uint8{Bacterium: 1, Newborn: 1}
	wallBit    = [256]uint8{Wall: 1}
	cellOfBits = [8]Cell{0b000: Wall, 0b100: Empty, 0b101: Empty, 0b110: Newborn, 0b111: Bacterium} // open, alive, was alive
)

func (d Dish) planes() (alive, open automaton.Plane) {
	alive, open = automaton.NewPlane(d.Bounds().Size()), automaton.NewPlane(d.Bounds().Size())
	for y, row := range d.rows {
		for strip := range alive.Strips() {
			cells := row[64*strip : min(64*strip+64, len(row))]
			var living, walls uint64
			for x := len(cells) - 1; x >= 0; x-- {
				living = living<<1 | uint64(aliveBit[cells[x]])
				walls = walls<<1 | uint64(wallBit[cells[x]])
			}
			alive.SetWord(strip, y, living)
			open.SetWord(strip, y, ^walls&(1<<len(cells)-1))
		}
	}
	return alive, open
}

// withCells returns a dish of the same size.
func (d Dish) withCells(a *automaton.Automaton, open automaton.Plane) Dish {
	rows, now, before := make([][]Cell, len(d.rows)), a.Now, a.Before
	for y := range rows {
		row := make([]Cell, len(d.rows[y]))
		for strip := range now.Strips() {
			isOpen, is, was := open.Word(strip, y), now.Word(strip, y), before.Word(strip, y)
			cells := row[64*strip : min(64*strip+64, len(row))]
			for x := range cells {
				cells[x] = cellOfBits[isOpen&1<<2|is&1<<1|was&1]
				isOpen, is, was = isOpen>>1, is>>1, was>>1
			}
		}
		rows[y] = row
	}
	return Dish{rows}
}

func (r Rule) forAutomaton() automaton.Rule {
	return automaton.Rule{Birth: r.Life.birth, Survival: r.Life.survival, Wrap: r.Wrap}
}

// After returns a dish after some cycles of any rule, and keeps none of those between. It fails only if ctx ends.
func After(ctx context.Context, d Dish, rule Rule, cycles int) (Dish, error) {
	if rule.Life.IsZero() {
		g, err := Grow(ctx, d, rule)
		if err != nil {
			return Dish{}, err
		}
		return g.At(cycles), nil
	}
	if cycles <= 0 {
		return d, nil
	}
	alive, open := d.planes()
	a := automaton.New(alive, open, rule.forAutomaton())
	// Brent's method finds a repeat by keeping one earlier cycle. Whole periods are then skipped.
	kept, keptAt := alive, 0
	for cycle := 1; cycle <= cycles; cycle++ {
		if err := ctx.Err(); err != nil {
			return Dish{}, err
		}
		if a.Step(); a.Now.Equal(kept) && cycles > cycle {
			cycles = cycle + 1 + (cycles-cycle-1)%(cycle-keptAt)
		} else if cycle > 2*keptAt {
			kept, keptAt = a.Now.Clone(), cycle
		}
	}
	return d.withCells(a, open), nil
}
