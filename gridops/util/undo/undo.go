// Package undo is the history of every editor. It serves only the app, and is
// exported because the window and the dish editor both use it.
//
// An editor keeps its own current state. The history keeps the states before
// and after that one, which nobody may change in place.
package undo

import "slices"

// History holds the states that Undo and Redo bring back. The zero History has no limits.
type History[T any] struct {
	// MostSteps limits the steps that can be undone, unless it is 0.
	MostSteps int
	// Budget limits the total cost of those steps, unless Cost is nil. The newest is always kept.
	Budget int
	// Cost measures what a state holds that the state next to it does not.
	Cost func(state, neighbour T) int

	past, future []step[T]
}

type step[T any] struct {
	state T
	cost  int
}

func (h *History[T]) step(state, neighbour T) step[T] {
	if h.Cost == nil {
		return step[T]{state: state}
	}
	return step[T]{state: state, cost: h.Cost(state, neighbour)}
}

// Record makes a change one step, and drops the oldest steps that are past a limit.
func (h *History[T]) Record(before, after T) {
	h.future = nil
	h.past = append(h.past, h.step(before, after))
	oldest := len(h.past) - 1
	cost := h.past[oldest].cost
	for oldest > 0 && len(h.past)-oldest != h.MostSteps && cost+h.past[oldest-1].cost <= h.Budget {
		oldest--
		cost += h.past[oldest].cost
	}
	h.past = slices.Delete(h.past, 0, oldest)
}

// Extend notes a change that belongs to the last step, such as the next letter of a word.
func (h *History[T]) Extend() { h.future = nil }

// Steps returns how many steps can be undone, and how many redone.
func (h *History[T]) Steps() (undo, redo int) { return len(h.past), len(h.future) }

// Undo returns the state before the current one. If there is none, it returns the current one and false.
func (h *History[T]) Undo(current T) (T, bool) { return h.travel(current, &h.past, &h.future) }

// Redo returns the state after the current one. If there is none, it returns the current one and false.
func (h *History[T]) Redo(current T) (T, bool) { return h.travel(current, &h.future, &h.past) }

func (h *History[T]) travel(current T, from, to *[]step[T]) (T, bool) {
	last := len(*from) - 1
	if last < 0 {
		return current, false
	}
	target := (*from)[last].state
	*from = slices.Delete(*from, last, last+1)
	*to = append(*to, h.step(current, target))
	return target, true
}

// Amend changes kept states without making a step. It goes back from the
// current state until change returns false, and then forwards likewise.
func (h *History[T]) Amend(change func(state *T) bool) {
	for _, steps := range [][]step[T]{h.past, h.future} {
		for i := range slices.Backward(steps) {
			if !change(&steps[i].state) {
				break
			}
		}
	}
}
