package chain

// A chunk is 512 bytes of a bucket. Buckets are lists of recycled chunks, not
// slices, because every slice would keep the capacity of its fullest moment.
type chunk struct {
	next    *chunk
	used    int
	entries [31]Entry
}

// ring holds the entries of the buckets after the current one.
type ring struct {
	buckets []*chunk // a power of two of them
	spare   *chunk
	origin  float64 // when bucket 0 starts
	perTime float64 // buckets per unit of time
	current int64
}

// farthestBucket keeps a distant time from overflowing a bucket number.
const farthestBucket = 1 << 52

func (r *ring) reset(buckets int, origin, lap float64) {
	*r = ring{buckets: make([]*chunk, buckets), origin: origin, perTime: float64(buckets) / lap}
}

func (r *ring) clear() {
	for i, c := range r.buckets {
		for c != nil {
			c = r.recycle(c)
		}
		r.buckets[i] = nil
	}
	r.origin, r.current = 0, 0
}

// recycle returns the chunk after c.
func (r *ring) recycle(c *chunk) *chunk {
	next := c.next
	c.next, r.spare = r.spare, c
	return next
}

func (r *ring) lap() float64     { return float64(len(r.buckets)) / r.perTime }
func (r *ring) start() float64   { return r.origin + float64(r.current)/r.perTime }
func (r *ring) atLapStart() bool { return r.slot(r.current) == 0 }

func (r *ring) slot(bucket int64) int { return int(bucket) & (len(r.buckets) - 1) }

func (r *ring) bucketOf(time float64) int64 {
	position := (time - r.origin) * r.perTime
	switch {
	case position > farthestBucket:
		return farthestBucket
	case position < 0:
		return 0
	}
	return int64(position)
}

// addIfAhead stores e unless its bucket is already due.
func (r *ring) addIfAhead(e Entry) bool {
	bucket := r.bucketOf(e.Time)
	if bucket <= r.current {
		return false
	}
	head := &r.buckets[r.slot(bucket)]
	if *head == nil || (*head).used == len((*head).entries) {
		*head = r.newChunk(*head)
	}
	c := *head
	c.entries[c.used] = e
	c.used++
	return true
}

func (r *ring) newChunk(next *chunk) *chunk {
	c := r.spare
	if c == nil {
		return &chunk{next: next}
	}
	r.spare, c.next, c.used = c.next, next, 0
	return c
}

// advance makes the next bucket current and moves its entries to due.
func (r *ring) advance(due []Entry) []Entry {
	r.current++
	c := r.buckets[r.slot(r.current)]
	r.buckets[r.slot(r.current)] = nil
	for c != nil {
		for _, e := range c.entries[:c.used] {
			if r.bucketOf(e.Time) == r.current {
				due = append(due, e)
			} else {
				r.addIfAhead(e)
			}
		}
		c = r.recycle(c)
	}
	return due
}

// appendAll appends the entries of c and of the chunks after it.
func (c *chunk) appendAll(entries []Entry) []Entry {
	for ; c != nil; c = c.next {
		entries = append(entries, c.entries[:c.used]...)
	}
	return entries
}
