//go:build !purego

package network

import "golang.org/x/sys/cpu"

// Score sets each of odds to the weights of the word that the same one of features describes.
func (n *Network) Score(features []Features, odds []Odds) {
	if cpu.X86.HasAVX2 {
		scoreVector(n, features, odds[:len(features)])
	} else {
		n.scorePortable(features, odds)
	}
}

// The assembly is written for rows of 16 bytes, and for these numbers of slots.
var _ = [1]struct{}{}[(Hidden^16)|(Outputs^4)|LargeSlots%4|SmallSlots%4|SparseSlots%4]

//go:noescape
func scoreVector(n *Network, features []Features, odds []Odds)
