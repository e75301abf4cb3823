package growth

import (
	"image"
	"slices"
)

// Colonies says which founder reaches each cell of a [Growth]. Bacteria that touch
// at the start are one founder. Colonies count from 0, in reading order.
type Colonies struct {
	Founders  []image.Point // the first cell of each colony
	growth    *Growth
	colony    []int32 // for each place in the growth's map
	byArrival []int32 // the colony of each bacterium, oldest first
}

// Colonies gives each cell the colony of its [Growth.Parent].
func (g *Growth) Colonies() *Colonies {
	c := &Colonies{growth: g, colony: slices.Repeat([]int32{-1}, len(g.arrival)), byArrival: g.placesByArrival()}
	steps := g.rule.Spread.Steps()
	for i, place := range c.byArrival {
		at := image.Pt(int(place)%g.stride-1, int(place)/g.stride-1)
		if parent, isBorn := g.parentBy(at, steps); isBorn {
			c.colony[place] = c.colony[g.index(parent)]
		} else if c.colony[place] < 0 {
			c.found(at)
		}
		c.byArrival[i] = c.colony[place]
	}
	return c
}

// placesByArrival is a counting sort.
func (g *Growth) placesByArrival() []int32 {
	places, next := make([]int32, g.Population(g.Cycles())), slices.Concat([]int32{0}, g.population)
	for place, born := range g.arrival {
		if born >= 0 {
			places[next[born]] = int32(place)
			next[born]++
		}
	}
	return places
}

// found gives a new colony to a bacterium, and to all that are joined to it at the start.
func (c *Colonies) found(founder image.Point) {
	g, number, steps := c.growth, int32(len(c.Founders)), All.Steps()
	c.Founders = append(c.Founders, founder)
	c.colony[g.index(founder)] = number
	for waiting := []image.Point{founder}; len(waiting) > 0; {
		at := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		for _, step := range steps {
			if p, inside := g.rule.neighbour(at, step, g.start.Bounds()); inside && g.arrival[g.index(p)] == 0 && c.colony[g.index(p)] < 0 {
				c.colony[g.index(p)] = number
				waiting = append(waiting, p)
			}
		}
	}
}

// Row returns the colony that reaches each cell of a row, or -1 if none does. The caller must not change it.
func (c *Colonies) Row(y int) []int32 {
	return c.colony[c.growth.index(image.Pt(0, y)):][:c.growth.stride-2]
}

// Areas returns how many cells each colony has after a cycle.
func (c *Colonies) Areas(cycle int) []int {
	areas := make([]int, len(c.Founders))
	for _, colony := range c.byArrival[:c.growth.Population(cycle)] {
		areas[colony]++
	}
	return areas
}

// Largest returns the colonies with the largest areas, in order, and at most so many.
func Largest(areas []int, most int) (colonies []int) {
	for colony, area := range areas {
		place := len(colonies)
		for place > 0 && areas[colonies[place-1]] < area {
			place--
		}
		if place < most {
			colonies = slices.Insert(colonies, place, colony)[:min(len(colonies)+1, most)]
		}
	}
	return colonies
}
