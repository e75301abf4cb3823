// Package prefetch asks the processor for memory that will soon be needed.
//
// A trip to main memory takes as long as several events. An ordinary read makes
// the processor wait for it, but after a prefetch it goes on working.
package prefetch

import "unsafe"

// Start begins to bring a value into the cache. It changes only the speed.
func Start[T any](value *T) { start(unsafe.Pointer(value)) }
