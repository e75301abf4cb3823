// Package lists has what package slices lacks. Each function returns a new list, which is nil if it would be empty.
package lists

import "slices"

// Map returns what a function makes of each item.
func Map[From, To any](items []From, convert func(From) To) (converted []To) {
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// Filter returns the items that are wanted.
func Filter[T any](items []T, isWanted func(T) bool) (wanted []T) {
	for _, item := range items {
		if isWanted(item) {
			wanted = append(wanted, item)
		}
	}
	return wanted
}

// Unique returns the first of each value, in order. It suits short lists.
func Unique[T comparable](items []T) (unique []T) {
	for _, item := range items {
		if !slices.Contains(unique, item) {
			unique = append(unique, item)
		}
	}
	return unique
}
