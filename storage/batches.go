package storage

import (
	"context"
	"encoding/binary"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"petrilab/sim"
	"petrilab/sim/experiment"
	"petrilab/sim/record"
	"petrilab/storage/internal/document"
)

// A batch is a row of the table replicates.
type batch struct {
	first, count int
	body         []byte
}

// covered counts the replicates in batches that are in order, and may overlap or leave gaps.
func covered(batches []batch) (count int) {
	reached := 0
	for _, b := range batches {
		count += max(b.first+b.count-max(b.first, reached), 0)
		reached = max(reached, b.first+b.count)
	}
	return count
}

// batchDocument has a string of varints for each replicate: each count less
// the same species' count at the sample before.
type batchDocument struct {
	First   int      `json:"first"`
	Changes [][]byte `json:"changes"`
	// These are by the replicate's place in the batch.
	Halted     map[int]bool           `json:"halted,omitempty"`
	Troubles   map[int]record.Trouble `json:"troubles,omitempty"`
	AboveLimit map[int][]int          `json:"above_limit,omitempty"`
	Values     map[int][]byte         `json:"values,omitempty"` // of the quantities; those of a replicate that has none are unknown
	Peaks      map[int][]byte         `json:"peaks,omitempty"`  // the same for the species' peaks

	// Revision is 0 in a batch of release 0.2 or earlier, whose runs need [Store.checkOldRuns].
	Revision int `json:"revision,omitempty"`
}

const batchRevision = 1

// packBatches packs the replicates that an earlier copy of the results lacks. It
// uses every core, as the runs do, so that saving keeps up with them.
func packBatches(r, earlier experiment.Results) ([]batch, error) {
	const mostCounts = 1 << 20
	var (
		batches  []batch
		contents [][]experiment.Replicate
		counts   int // in the last batch
	)
	for point := range r.Points {
		replicates := r.At(point)
		for run := len(earlier.At(point)); run < len(replicates); run++ {
			index, last := point*r.Runs+run, len(batches)-1
			if last < 0 || counts >= mostCounts || batches[last].first+batches[last].count != index {
				batches = append(batches, batch{first: index})
				contents = append(contents, nil)
				last, counts = last+1, 0
			}
			batches[last].count++
			contents[last] = append(contents[last], replicates[run])
			counts += len(replicates[run].Counts) + 2*len(replicates[run].Values)
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range batches {
		group.Go(func() error { return batches[i].pack(contents[i], len(r.Species)) })
	}
	return batches, group.Wait()
}

func (b *batch) pack(replicates []experiment.Replicate, species int) (err error) {
	stored := batchDocument{
		First:      b.first,
		Halted:     map[int]bool{},
		Troubles:   map[int]record.Trouble{},
		AboveLimit: map[int][]int{},
		Values:     map[int][]byte{},
		Peaks:      map[int][]byte{},
		Revision:   batchRevision,
	}
	for i, replicate := range replicates {
		stored.Changes = append(stored.Changes, encodeCounts(replicate.Counts, species))
		if len(replicate.Values) > 0 {
			stored.Values[i] = encodeValues(replicate.Values)
		}
		if replicate.Peaks != nil {
			stored.Peaks[i] = encodeValues(replicate.Peaks)
		}
		if replicate.Halted {
			stored.Halted[i] = true
		}
		if replicate.AboveLimit != nil {
			stored.AboveLimit[i] = replicate.AboveLimit
		}
		if t := replicate.Trouble; t.Failure != "" || len(t.Warnings) > 0 {
			stored.Troubles[i] = t
		}
	}
	b.body, err = document.Pack(stored)
	return err
}

func encodeCounts(counts []int32, species int) []byte {
	changes := make([]byte, 0, len(counts))
	for i, count := range counts {
		if i >= species {
			count -= counts[i-species]
		}
		changes = binary.AppendVarint(changes, int64(count))
	}
	return changes
}

func decodeCounts(changes []byte, species, samples int) (counts []int32, ok bool) {
	counts = make([]int32, 0, species*samples)
	for len(changes) > 0 {
		count, size := binary.Varint(changes)
		if len(counts) >= species {
			count += int64(counts[len(counts)-species])
		}
		if size <= 0 || count < 0 || count != int64(int32(count)) || len(counts) == species*samples {
			return nil, false
		}
		counts, changes = append(counts, int32(count)), changes[size:]
	}
	return counts, len(counts)%species == 0
}

// replicates returns those of the batch that are sound, and whether release 0.2 or an earlier one made them.
func (b batch) replicates(p *experiment.Plan) (sound []experiment.Replicate, areOld bool) {
	var stored batchDocument
	if b.first < 0 || document.Read(document.Format, b.body, &stored) != nil || stored.First != b.first {
		return nil, false
	}
	for i, changes := range stored.Changes[:max(min(len(stored.Changes), p.Total()-b.first), 0)] {
		r := experiment.Replicate{
			Point: (b.first + i) / p.Runs,
			Run:   (b.first+i)%p.Runs + 1,
			Sampled: sim.Sampled{
				Halted:     stored.Halted[i],
				Trouble:    stored.Troubles[i],
				AboveLimit: stored.AboveLimit[i],
			},
		}
		var ok bool
		r.Counts, ok = decodeCounts(changes, len(p.Species), len(p.Points[r.Point].Times))
		if data := stored.Values[i]; ok && data != nil {
			r.Values, ok = decodeValues[float64](data, len(r.Counts)/len(p.Species)*len(p.Quantities))
		}
		if data := stored.Peaks[i]; ok && data != nil {
			r.Peaks, ok = decodeValues[record.Peak](data, len(p.Species))
		}
		if !ok || slices.ContainsFunc(r.AboveLimit, func(species int) bool { return species < 0 || species >= len(p.Species) }) {
			break
		}
		if len(p.Species) == 1 && p.Final(r) == nil && r.Trouble.Failure == "" {
			r.AboveLimit = []int{0} // an old batch does not say which, but there is no other
		}
		sound = append(sound, r)
	}
	return sound, sound != nil && stored.Revision < batchRevision
}

func (s *Store) batches(ctx context.Context, id int64) ([]batch, error) {
	batches, err := query(ctx, s.reader(), func(b *batch) []any { return []any{&b.first, &b.count, &b.body} },
		"SELECT first, count, body FROM replicates WHERE item_id = ? ORDER BY first, count", id)
	return batches, s.explain(err)
}

// batchSpans returns an experiment's batches without their bodies.
func batchSpans(ctx context.Context, db querier, id int64) ([]batch, error) {
	return query(ctx, db, func(b *batch) []any { return []any{&b.first, &b.count} },
		"SELECT first, count FROM replicates WHERE item_id = ? ORDER BY first, count", id)
}

// addBatches also sets the summary and any thumbnail, which tell of so many finished runs, unless the library has more.
func addBatches(tx *transaction, id int64, batches []batch, finished int, summary string, thumbnail []byte) {
	for _, b := range batches {
		tx.exec("REPLACE INTO replicates (item_id, first, count, body) VALUES (?, ?, ?, ?)", id, b.first, b.count, b.body)
	}
	stored, err := batchSpans(tx.ctx, tx.db, id)
	tx.fail(err)
	if finished < covered(stored) {
		return
	}
	if len(thumbnail) > 0 {
		tx.exec("UPDATE documents SET thumbnail = ? WHERE item_id = ?", thumbnail, id)
	}
	update(tx, "UPDATE items SET summary = ? WHERE id = ?", summary, id)
}
