package edit

import (
	"fmt"
	"image"

	"petrilab/gridops/growth"
)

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
