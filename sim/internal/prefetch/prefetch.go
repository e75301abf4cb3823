// Package prefetch asks the processor for memory that will soon be needed.
//
// A trip to main memory takes as long as several events. An ordinary read makes
// the processor wait for it, but after a prefetch it goes on working.
package prefetch

import "unsafe"

// Start begins to bring a value into the cache. It changes only the speed.
func Start[T any](value *T) { start(unsafe.Pointer(value)) }

// Each is [Start] for the items at some indices, with one call for them all.
func Each[T any](items []T, indices []uint32) {
	each(unsafe.Pointer(unsafe.SliceData(items)), unsafe.Sizeof(items[0]), indices)
}
