//go:build !purego

package network

import "golang.org/x/sys/cpu"

func (n *Network) sum(f *Features, out *sums) {
	if cpu.X86.HasAVX2 {
		sumVector(n, f, out)
	} else {
		n.sumPortable(f, out)
	}
}

// The assembly is written for rows of 16 bytes, and slots in fours.
var _ = [1]struct{}{}[Hidden-16+Outputs-4+LargeSlots%4+SmallSlots%4+SparseSlots%4]

//go:noescape
func sumVector(n *Network, f *Features, out *sums)
