// Package memory makes large arrays. It serves only the app.
//
// A large dish is read at random, so with ordinary 4 KB pages nearly every read
// also misses the processor's table of pages. Where the system has huge pages
// to give on request, these arrays ask for them.
package memory

import "unsafe"

// Make returns n zero values.
func Make[T any](n int) []T {
	const worthAsking = 3 << 20
	items := make([]T, n)
	if size := n * int(unsafe.Sizeof(*new(T))); size >= worthAsking {
		askForHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), size))
	}
	return items
}

// Grow is slices.Grow, for an array from [Make].
func Grow[T any](items []T, more int) []T {
	if len(items)+more <= cap(items) {
		return items
	}
	grown := Make[T](len(items) + max(more, len(items)/2, 64))
	return grown[:copy(grown, items)]
}

// Clone is slices.Clone, for an array from [Make].
func Clone[T any](items []T) []T { return append(Make[T](len(items))[:0], items...) }
