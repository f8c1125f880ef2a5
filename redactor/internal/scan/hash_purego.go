//go:build purego

package scan

import "hash/maphash"

// hashLong avoids maphash.Comparable, which allocates under this tag.
func hashLong(seed maphash.Seed, s string) uint64 { return maphash.String(seed, s) }
