package diffusion

import "golang.org/x/sys/cpu"

// spread is [spreadPlainly] on four cells at a time, with the very same arithmetic.
func spread(next, above, row, below []float64, share, kept float64) {
	done := len(next) &^ 3
	if done == 0 || !cpu.X86.HasAVX {
		spreadPlainly(next, above, row, below, share, kept)
		return
	}
	spreadInFours(next[:done], above[:done], row[:done+2], below[:done], share, kept)
	spreadPlainly(next[done:], above[done:], row[done:], below[done:], share, kept)
}

//go:noescape
func spreadInFours(next, above, row, below []float64, share, kept float64)
