package sim

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"

	"petrilab/gridops/util/spreadsheet"
)

// WriteEvents takes the world to its end, or until ctx is done, and writes each
// event as it happens: the CSV time,event,id,species,x,y,outcome, then the counts.
func (w *World) WriteEvents(ctx context.Context, out io.Writer) error {
	return w.EventTable(ctx).Write(out, spreadsheet.Commas)
}

// EventTable is what [World.WriteEvents] writes, for writing in any format. Its rows can be read once.
func (w *World) EventTable(ctx context.Context) spreadsheet.Table {
	return w.eventTable(ctx, math.MaxInt64)
}

// WriteEvents replays the run and writes its events, as [World.WriteEvents] does.
func (r *Record) WriteEvents(ctx context.Context, out io.Writer) error {
	w, err := r.Replay()
	if err != nil {
		return err
	}
	if err := errors.Join(w.eventTable(ctx, r.Events).Write(out, spreadsheet.Commas), ctx.Err()); err != nil {
		return err
	}
	if w.Digest() != r.Digest {
		return r.Divergence()
	}
	return nil
}

func (w *World) eventTable(ctx context.Context, last int64) spreadsheet.Table {
	fixed := []string{"time", "event", "id", "species", "x", "y", "outcome"}
	columns := spreadsheet.Numbers(spreadsheet.Titles(nil, fixed, w.scenario.SpeciesNames())...)
	columns[slices.Index(fixed, "species")].Words = true
	atLeast := func(lowest, value int64) string {
		if value < lowest {
			return ""
		}
		return strconv.FormatInt(value, 10)
	}
	rows := func(yield func([]string) bool) {
		var row []string
		for w.Events() < last && ctx.Err() == nil {
			e, ok := w.StepContext(ctx)
			if !ok {
				return
			}
			row = append(row[:0], formatNumber(e.Time), e.Kind.String(), atLeast(1, e.ID), e.Species, atLeast(0, int64(e.X)), atLeast(0, int64(e.Y)), e.Outcome)
			row = appendCounts(row, e.Counts)
			if !yield(row) {
				return
			}
		}
	}
	return spreadsheet.Table{Columns: columns, Rows: rows}
}
