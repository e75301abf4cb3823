//go:build !amd64

package prefetch

import "unsafe"

func each(first unsafe.Pointer, size uintptr, indices []uint32) {
	for _, index := range indices {
		start(unsafe.Add(first, uintptr(index)*size))
	}
}
