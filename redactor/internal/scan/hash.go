//go:build !purego

package scan

import "hash/maphash"

// hashLong reads s in one go, where maphash.String would take 128 bytes at a time.
func hashLong(seed maphash.Seed, s string) uint64 { return maphash.Comparable(seed, s) }
