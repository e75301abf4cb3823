//go:build !amd64

package diffusion

func spread(next, above, row, below []float64, share, kept float64) {
	spreadPlainly(next, above, row, below, share, kept)
}
