//go:build amd64 || arm64

package prefetch

import "unsafe"

// IsPossible says whether this processor can be asked.
const IsPossible = true

//go:noescape
func start(address unsafe.Pointer)
