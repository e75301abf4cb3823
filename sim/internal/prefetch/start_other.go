//go:build !amd64 && !arm64

package prefetch

import "unsafe"

// IsPossible says whether this processor can be asked.
const IsPossible = false

func start(unsafe.Pointer) {}
