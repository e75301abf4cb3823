package sim

import "math"

// Dish is a picture of the dish at one moment. Cell (x, y) is number y·Side + x.
type Dish struct {
	Side int
	Food []uint32 // in each cell
	// Bacteria holds each bacterium's species, as an index into the record's,
	// cell after cell. Cell i's run from Starts[i] to Starts[i+1].
	Bacteria []uint8
	Starts   []uint32
}

// Cell returns a cell's food and the species of each of its occupants.
func (d *Dish) Cell(x, y int) (food int, occupants []uint8) {
	i := y*d.Side + x
	return int(d.Food[i]), d.Bacteria[d.Starts[i]:d.Starts[i+1]]
}

func (w *World) dish() Dish {
	food, starts := make([]uint32, len(w.cells)), make([]uint32, len(w.cells)+1)
	bacteria := make([]uint8, w.bacteria.alive+inlineOccupants)
	n := uint32(0)
	for i := range w.cells {
		c := &w.cells[i]
		food[i] = uint32(min(w.pantry.food(c.larder), math.MaxInt32))
		if c.count > inlineOccupants {
			w.crowds[c.inline[0]].listSpecies(bacteria[n:])
		} else {
			// Copying all five is faster than a loop of unpredictable length.
			// The next cell overwrites the surplus.
			out, in := (*[inlineOccupants]uint8)(bacteria[n:]), &c.inline
			out[0], out[1], out[2], out[3], out[4] = in[0].species(), in[1].species(), in[2].species(), in[3].species(), in[4].species()
		}
		n += c.count
		starts[i+1] = n
	}
	return Dish{Side: w.model.side, Food: food, Bacteria: bacteria[:n], Starts: starts}
}

func (c crowd) listSpecies(out []uint8) {
	for species, list := range c {
		for i := range list {
			out[i] = uint8(species)
		}
		out = out[len(list):]
	}
}
