package chain

import "petrilab/gridops/util/memory"

// Buckets are lists of recycled chunks of one arena, not slices, because every
// slice would keep the capacity of its fullest moment. Chunk 0 stands for none.
const chunkSize = 64

// A bucket is where its last entry went. Each chunk fills from its end, so the
// bucket's newest chunk is full when that is a multiple of chunkSize. Adding an
// entry then reads nothing from the arena, and need not wait for memory.
type bucket uint32

// ring holds the buckets after the current one. Those a lap apart share a place.
type ring struct {
	buckets []bucket // a power of two of them
	arena   []Entry
	older   []uint32 // for each chunk, the next of its bucket or of the spare ones
	spare   uint32
}

func (r *ring) clear(buckets int) {
	r.buckets = append(r.buckets[:0], make([]bucket, buckets)...)
	r.arena, r.older, r.spare = memory.Grow(r.arena[:0], buckets*(chunkSize+perBucket/waitsPerLap))[:chunkSize], append(r.older[:0], 0), 0
}

func (r *ring) at(number int64) *bucket { return &r.buckets[int(number)&(len(r.buckets)-1)] }

// addFrom adds the entries from a tick onwards, and returns the others in the same memory.
func (r *ring) addFrom(start float64, clock clock, entries []Entry) []Entry {
	buckets, others := r.buckets, 0
	for _, e := range entries {
		ticks := clock.ticks(e.Time)
		if ticks < start {
			entries[others] = e
			others++
			continue
		}
		b := &buckets[int(bucketOf(ticks))&(len(buckets)-1)]
		place := *b
		if place%chunkSize == 0 {
			place = r.extend(place)
		}
		*b = place - 1
		r.arena[place-1] = e
	}
	return entries[:others]
}

// extend returns a full bucket with one more chunk.
func (r *ring) extend(b bucket) bucket {
	chunk := r.spare
	if chunk == 0 {
		chunk = uint32(len(r.older))
		r.arena, r.older = memory.Grow(r.arena, chunkSize)[:len(r.arena)+chunkSize], append(r.older, 0)
	}
	r.spare, r.older[chunk] = r.older[chunk], uint32(b/chunkSize)
	return bucket((chunk + 1) * chunkSize)
}

// take moves a bucket's entries to the end of a slice.
func (r *ring) take(number int64, entries []Entry) []Entry {
	b := r.at(number)
	entries = r.appendBucket(entries, *b)
	for chunk := uint32(*b / chunkSize); chunk != 0; {
		chunk, r.older[chunk], r.spare = r.older[chunk], r.spare, chunk
	}
	*b = 0
	return entries
}

func (r *ring) appendBucket(entries []Entry, b bucket) []Entry {
	for ; b != 0; b = bucket(r.older[b/chunkSize] * chunkSize) {
		entries = append(entries, r.arena[b:(b/chunkSize+1)*chunkSize]...)
	}
	return entries
}
