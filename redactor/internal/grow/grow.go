// Package grow appends to slices that may get very long. The built-in append adds
// only a quarter to a long slice, so it allocates five times the final size in all.
package grow

import "slices"

// Room returns s with room for n more items. It at least doubles a slice that is too small.
func Room[T any](s []T, n int) []T {
	if cap(s)-len(s) < n {
		return slices.Grow(s, max(n, len(s)))
	}
	return s
}

// Append is append for one item.
func Append[T any](s []T, item T) []T { return append(Room(s, 1), item) }

// One appends a zero item, for the caller to fill. A struct that is filled and
// then copied makes the processor wait for its fields to be stored.
func One[T any](s *[]T) *T {
	if len(*s) == cap(*s) {
		*s = Room(*s, 1)
	}
	*s = (*s)[:len(*s)+1]
	item := &(*s)[len(*s)-1]
	var zero T
	*item = zero
	return item
}
