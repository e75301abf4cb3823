package engine

import "petrilab/sim/internal/chain"

// DishAction is what a [Clock] of the dish does when it rings.
type DishAction uint8

// The actions of the dish.
const (
	RefillEveryCell DishAction = iota
	RefillRandomCell
)

// isClock tells a clock's key from a bacterium's. It is the clock's index in the model, under an ID of 0.
func isClock(k key) bool { return k <= slotMask }

func (w *World) scheduleClock(index int) {
	if every := w.model.Clocks[index].Every; !isNever(every) {
		w.chain.Add(chain.Entry{Time: w.after(every), Key: key(index)})
	}
}

// ring is the event of one of the dish's clocks.
func (w *World) ring(index int) {
	w.last = Event{Kind: Replenish}
	switch w.model.Clocks[index].Action {
	case RefillEveryCell:
		w.food.refillAll()
		w.last.Outcome = RefilledDish
	case RefillRandomCell:
		w.last.Actor.X, w.last.Actor.Y = w.model.randomCell(&w.random)
		w.last.Outcome = w.refillCell(w.cellOf(&w.last.Actor))
	}
	w.scheduleClock(index)
}

func (w *World) refillCell(c *cell) Outcome {
	if w.food.add(&c.food, 1) {
		return RefilledCell
	}
	return FoodFull
}
