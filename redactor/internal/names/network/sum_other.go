//go:build !amd64 || purego

package network

func (n *Network) sum(f *Features, out *sums) { n.sumPortable(f, out) }
