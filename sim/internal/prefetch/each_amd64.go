package prefetch

import "unsafe"

//go:noescape
func each(first unsafe.Pointer, size uintptr, indices []uint32)
