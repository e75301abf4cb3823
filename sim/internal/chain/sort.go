package chain

import "slices"

// sorter sorts one bucket at a time, reusing its buffers.
type sorter struct {
	unsorted, sorted []Entry
	starts           []int32
}

// fewEntries is the most that insertion sort handles well.
const fewEntries = 16

// sort orders the bucket that begins at start. Times are spread evenly within
// a bucket, so a counting sort into as many bins as entries leaves insertion
// sort almost nothing to do.
func (s *sorter) sort(start, bucketsPerTime float64) []Entry {
	n := len(s.unsorted)
	if n <= fewEntries {
		return insertionSort(s.unsorted)
	}
	binsPerTime := bucketsPerTime * float64(n)
	binOf := func(e Entry) int { return min(max(int((e.Time-start)*binsPerTime), 0), n-1) }

	s.starts = append(s.starts[:0], make([]int32, n+1)...)
	for _, e := range s.unsorted {
		s.starts[binOf(e)+1]++
	}
	if slices.Max(s.starts) > fewEntries {
		slices.SortFunc(s.unsorted, compare)
		return s.unsorted
	}
	for bin := range n {
		s.starts[bin+1] += s.starts[bin]
	}
	s.sorted = slices.Grow(s.sorted[:0], n)[:n]
	for _, e := range s.unsorted {
		next := &s.starts[binOf(e)]
		s.sorted[*next] = e
		*next++
	}
	return insertionSort(s.sorted)
}

func insertionSort(entries []Entry) []Entry {
	for i := 1; i < len(entries); i++ {
		e, j := entries[i], i
		for ; j > 0 && e.before(entries[j-1]); j-- {
			entries[j] = entries[j-1]
		}
		entries[j] = e
	}
	return entries
}
