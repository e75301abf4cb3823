package sim

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"math"
	"strconv"

	"petrilab/gridops/userfile"
)

// ErrDiverged means that a replay did not give the record's digest.
var ErrDiverged = errors.New("the replay came out differently from the saved run, so its events cannot be trusted")

// WriteEvents takes the world to its end, or until ctx is done, and writes each
// event as it happens: the CSV time,event,id,species,x,y,outcome, then the counts.
func (w *World) WriteEvents(ctx context.Context, out io.Writer) error {
	return w.writeEvents(ctx, out, math.MaxInt64)
}

// WriteEvents replays the run and writes its events, as [World.WriteEvents] does.
func (r *Record) WriteEvents(ctx context.Context, out io.Writer) error {
	w, err := r.Replay()
	if err != nil {
		return err
	}
	if err := errors.Join(w.writeEvents(ctx, out, r.Events), ctx.Err()); err != nil {
		return err
	}
	if w.Digest() != r.Digest {
		return ErrDiverged
	}
	return nil
}

func (w *World) writeEvents(ctx context.Context, out io.Writer, last int64) error {
	table := csv.NewWriter(out)
	row := userfile.Header(nil, []string{"time", "event", "id", "species", "x", "y", "outcome"}, w.scenario.SpeciesNames())
	atLeast := func(lowest, value int64) string {
		if value < lowest {
			return ""
		}
		return strconv.FormatInt(value, 10)
	}
	for table.Write(row) == nil && w.Events() < last && ctx.Err() == nil {
		e, ok := w.Step()
		if !ok {
			break
		}
		row = append(row[:0], formatNumber(e.Time), e.Kind.String(), atLeast(1, e.ID), userfile.SpreadsheetText(e.Species),
			atLeast(0, int64(e.X)), atLeast(0, int64(e.Y)), e.Outcome)
		for _, count := range e.Counts {
			row = append(row, strconv.Itoa(count))
		}
	}
	table.Flush()
	return table.Error()
}
