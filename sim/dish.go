package sim

import (
	"math"
	"math/bits"

	"petrilab/gridops/memory"
)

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

// dish takes one cell in every stride, along each axis.
func (w *World) dish(stride int) Dish {
	side := (w.model.side + stride - 1) / stride
	food, starts := memory.Make[uint32](side*side), memory.Make[uint32](side*side+1)
	bacteria := make([]uint8, min(w.bacteria.alive, side*side*w.model.capacity)+places)
	n, x, y := uint32(0), 0, 0
	for i := range food {
		c := &w.cells[y*w.model.side+x]
		if x += stride; x >= w.model.side {
			x, y = 0, y+stride
		}
		food[i] = uint32(min(w.pantry.food(c.larder), math.MaxInt32))
		if c.lanes == crowded {
			n += w.crowds[c.slots[0]].listSpecies(bacteria[n:])
		} else {
			// Writing all four is faster than a loop of unpredictable length.
			// The next cell overwrites the surplus.
			out, l := (*[places]uint8)(bacteria[n:]), c.lanes
			out[0], l = l.firstSpecies(), l&(l-1)
			out[1], l = l.firstSpecies(), l&(l-1)
			out[2], l = l.firstSpecies(), l&(l-1)
			out[3], n = l.firstSpecies(), n+uint32(c.lanes.count())
		}
		starts[i+1] = n
	}
	return Dish{Side: side, Food: food, Bacteria: bacteria[:n], Starts: starts}
}

func (l lanes) firstSpecies() uint8 { return uint8(bits.TrailingZeros64(uint64(l)) % laneBits) }

func (c *crowd) listSpecies(out []uint8) uint32 {
	for species, list := range c.lists {
		for i := range list {
			out[i] = uint8(species)
		}
		out = out[len(list):]
	}
	return uint32(c.count)
}
