package experiment

import (
	"context"
	"slices"

	"petrilab/sim/internal/random"
	"petrilab/sim/record"
)

// CorrectionsOfOldRuns lists what would change the replicates, if release 0.2 or an earlier one made them.
func (r Results) CorrectionsOfOldRuns() (corrections []record.Correction) {
	for point := 0; point < len(r.Points) && corrections == nil; point++ {
		corrections = r.Points[point].program.Corrections()
	}
	if r.Trouble().Warnings != nil {
		corrections = append(corrections, record.NoChanceAboveOne)
	}
	return corrections
}

// Mend is for a sweep that release 0.2 stored. When that resumed a sweep, it could file a copy of one
// point's run under another. So each run that has a twin at another point is done again from its seed,
// and if any was misfiled, so are all the rest. Mend reports whether it had to do any run.
func (r Results) Mend(ctx context.Context) (mended Results, hasRun bool, err error) {
	suspects := r.twinsAtOtherPoints()
	if len(suspects) == 0 {
		return r, false, nil
	}
	sameCounts := func(a, b Replicate) bool { return slices.Equal(a.Counts, b.Counts) }
	if slices.EqualFunc(r.runAgain(ctx, suspects), suspects, sameCounts) {
		return r, true, nil
	}
	r.Replicates = r.runAgain(ctx, r.Replicates)
	return r, true, ctx.Err()
}

func (r Results) runAgain(ctx context.Context, replicates []Replicate) []Replicate {
	indexOf := func(job int) int { return replicates[job].Point*r.Runs + replicates[job].Run - 1 }
	return slices.Collect(r.run(ctx, Options{}, len(replicates), indexOf))
}

func (r Results) twinsAtOtherPoints() (twins []Replicate) {
	const several = -1
	hashes := make([]uint64, len(r.Replicates))
	pointWith := map[uint64]int{}
	for i, replicate := range r.Replicates {
		for _, count := range replicate.Counts {
			hashes[i] = random.Mix(hashes[i] + uint64(count) + 1)
		}
		point := replicate.Point
		if earlier, seen := pointWith[hashes[i]]; seen && earlier != point {
			point = several
		}
		pointWith[hashes[i]] = point
	}
	for i, replicate := range r.Replicates {
		if pointWith[hashes[i]] == several {
			twins = append(twins, replicate)
		}
	}
	return twins
}
