package storage

import (
	"context"
	"database/sql"
	"encoding/binary"

	"golang.org/x/sync/errgroup"

	"petrilab/sim"
	"petrilab/sim/experiment"
	"petrilab/storage/internal/document"
)

// A batch is a row of the table replicates.
type batch struct {
	first, count int
	body         []byte
}

// batchDocument has a string of varints for each replicate: each count less
// the same species' count at the sample before.
type batchDocument struct {
	First   int      `json:"first"`
	Changes [][]byte `json:"changes"`
	// These are by the replicate's place in the batch.
	Halted   map[int]bool            `json:"halted,omitempty"`
	Troubles map[int]troubleDocument `json:"troubles,omitempty"`
}

// packBatches uses every core, as the runs do, so that saving keeps up with them.
func packBatches(r experiment.Results, from int) ([]batch, error) {
	const mostCounts = 1 << 20
	var batches []batch
	for from < len(r.Replicates) {
		b := batch{first: from}
		for counts := 0; from < len(r.Replicates) && counts < mostCounts; from++ {
			counts += len(r.Replicates[from].Counts)
			b.count++
		}
		batches = append(batches, b)
	}
	var group errgroup.Group
	for i := range batches {
		group.Go(func() error { return batches[i].pack(r) })
	}
	return batches, group.Wait()
}

func (b *batch) pack(r experiment.Results) (err error) {
	stored := batchDocument{First: b.first, Halted: map[int]bool{}, Troubles: map[int]troubleDocument{}}
	for i, replicate := range r.Replicates[b.first:][:b.count] {
		stored.Changes = append(stored.Changes, encodeCounts(replicate.Counts, len(r.Species)))
		if replicate.Halted {
			stored.Halted[i] = true
		}
		if t := replicate.Trouble; t.Failure != "" || len(t.Warnings) > 0 {
			stored.Troubles[i] = troubleDocument(t)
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

// extend returns r's replicates, with those of the batch that are sound and come next.
func (b batch) extend(r experiment.Results) []experiment.Replicate {
	var stored batchDocument
	have := len(r.Replicates)
	if b.first < 0 || b.first > have || document.Read(document.Format, b.body, &stored) != nil || stored.First != b.first {
		return r.Replicates
	}
	for i := have; i < min(b.first+len(stored.Changes), r.Total()); i++ {
		point := i / r.Runs
		counts, ok := decodeCounts(stored.Changes[i-b.first], len(r.Species), len(r.Points[point].Times))
		if !ok {
			break
		}
		r.Replicates = append(r.Replicates, experiment.Replicate{
			Point:   point,
			Run:     i%r.Runs + 1,
			Counts:  counts,
			Halted:  stored.Halted[i-b.first],
			Trouble: sim.Trouble(stored.Troubles[i-b.first]),
		})
	}
	return r.Replicates
}

func (s *Store) batches(ctx context.Context, id int64) ([]batch, error) {
	batches, err := query(ctx, s.db, func(b *batch) []any { return []any{&b.first, &b.count, &b.body} },
		"SELECT first, count, body FROM replicates WHERE item_id = ? ORDER BY first, count", id)
	return batches, s.explain(err)
}

// storedRuns returns how far an experiment's batches reach.
func storedRuns(ctx context.Context, tx *sql.Tx, id int64) (runs int, err error) {
	err = tx.QueryRowContext(ctx, "SELECT coalesce(max(first + count), 0) FROM replicates WHERE item_id = ?", id).Scan(&runs)
	return runs, err
}

// addBatches also sets the summary and any thumbnail, unless the library has got further already.
func addBatches(ctx context.Context, tx *sql.Tx, id int64, batches []batch, summary string, thumbnail []byte) error {
	reached := 0
	for _, b := range batches {
		if _, err := tx.ExecContext(ctx, "REPLACE INTO replicates (item_id, first, count, body) VALUES (?, ?, ?, ?)", id, b.first, b.count, b.body); err != nil {
			return err
		}
		reached = max(reached, b.first+b.count)
	}
	furthest, err := storedRuns(ctx, tx, id)
	if err != nil || reached < furthest {
		return err
	}
	if len(thumbnail) > 0 {
		if _, err := tx.ExecContext(ctx, "UPDATE documents SET thumbnail = ? WHERE item_id = ?", thumbnail, id); err != nil {
			return err
		}
	}
	return update(ctx, tx, "UPDATE items SET summary = ? WHERE id = ?", summary, id)
}
