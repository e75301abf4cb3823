package chain

// heap is a binary min-heap. container/heap would allocate for every entry.
type heap []Entry

func (h *heap) push(e Entry) {
	*h = append(*h, e)
	entries, i := *h, len(*h)-1
	for ; i > 0 && e.before(entries[(i-1)/2]); i = (i - 1) / 2 {
		entries[i] = entries[(i-1)/2]
	}
	entries[i] = e
}

func (h *heap) pop() Entry {
	entries, n := *h, len(*h)-1
	first, last := entries[0], entries[n]
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && entries[child+1].before(entries[child]) {
			child++
		}
		if !entries[child].before(last) {
			break
		}
		entries[i], i = entries[child], child
	}
	entries[i] = last
	*h = entries[:n]
	return first
}
