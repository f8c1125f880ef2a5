//go:build !purego

package lexicon

//go:noescape
func prefetch(at *byte)
