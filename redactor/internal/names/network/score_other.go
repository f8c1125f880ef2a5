//go:build !amd64 || purego

package network

// Score sets each of odds to the weights of the word that the same one of features describes.
func (n *Network) Score(features []Features, odds []Odds) { n.scorePortable(features, odds) }
