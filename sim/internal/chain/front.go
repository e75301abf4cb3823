package chain

import "slices"

// longestList bounds the work of keeping a list in order.
const longestList = 256

// front holds the first entries. They are a short list, or else a heap, which
// keeps every operation logarithmic when the ticks are badly chosen.
// The heap's entries pass through the list, one at a time.
type front struct {
	list  []Entry // in order
	taken uint    // from the start of the list
	heap  heap
}

func (f *front) clear() { *f = front{list: f.list[:0], heap: f.heap[:0]} }

func (f *front) len() int { return len(f.list) - int(f.taken) + len(f.heap) }

// fill gives an empty front a batch from [wheel.take], and returns its last time.
func (f *front) fill(batch []Entry) float64 {
	f.list, f.taken = batch, 0
	if len(batch) <= longestList {
		return batch[len(batch)-1].Time
	}
	f.becomeHeap()
	return slices.MaxFunc(batch, compare).Time
}

func (f *front) becomeHeap() {
	for _, e := range f.list[f.taken:] {
		f.heap.push(e)
	}
	f.list, f.taken = f.list[:0], 0
}

func (f *front) add(e Entry) {
	if len(f.heap) == 0 && len(f.list) < longestList {
		f.list = insert(f.list, int(f.taken), e)
		return
	}
	f.becomeHeap()
	f.heap.push(e)
}

// insert keeps list[from:] in order.
func insert(list []Entry, from int, e Entry) []Entry {
	list = append(list, e)
	i := len(list) - 1
	for ; i > from && e.before(list[i-1]); i-- {
		list[i] = list[i-1]
	}
	list[i] = e
	return list
}

func (f *front) isListEmpty() bool { return f.taken >= uint(len(f.list)) }

func (f *front) first() Entry {
	if f.isListEmpty() {
		return f.heap[0]
	}
	return f.list[f.taken]
}

// listFirst moves the heap's first entry to the empty list.
func (f *front) listFirst() { f.list, f.taken = append(f.list[:0], f.heap.pop()), 0 }

func (f *front) appendAll(entries []Entry) []Entry {
	return append(append(entries, f.list[f.taken:]...), f.heap...)
}

func (f *front) clone() front {
	return front{list: slices.Clone(f.list[f.taken:]), heap: slices.Clone(f.heap)}
}
