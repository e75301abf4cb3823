//go:build amd64 || arm64

package prefetch

import "unsafe"

//go:noescape
func start(address unsafe.Pointer)
