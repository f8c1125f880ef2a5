//go:build !amd64 || purego

package decode

func (w *writer) unquoteBlocks(pos int) int { return pos }
