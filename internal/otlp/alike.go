package otlp

import "math/bits"

// Log lines from one template take the same branches in the same code. Screened one after
// another, they find that code in the processor's cache and its branches predicted.

// mostWaiting records fit in a core's own cache.
const mostWaiting = 512

// alike holds log records, and hands them back kind by kind.
type alike struct {
	entries []logEntry
	kinds   uint64 // a bit for each that has an entry
	// Each kind is a list, linked by 1 + an index into entries.
	first, last [64]uint16
	next        [mostWaiting + 1]uint16
}

// add reports whether it is time to drain.
func (a *alike) add(entry *logEntry, body string) (full bool) {
	a.entries = append(a.entries, *entry)
	link, kind := uint16(len(a.entries)), kindOfLine(body)
	if a.kinds>>kind&1 == 0 {
		a.kinds, a.first[kind] = a.kinds|1<<kind, link
	} else {
		a.next[a.last[kind]] = link
	}
	a.last[kind], a.next[link] = link, 0
	return link == mostWaiting
}

func (a *alike) drain(visit func(*logEntry)) {
	for ; a.kinds != 0; a.kinds &= a.kinds - 1 {
		for link := a.first[bits.TrailingZeros64(a.kinds)]; link != 0; link = a.next[link] {
			visit(&a.entries[link-1])
		}
	}
	clear(a.entries)
	a.entries = a.entries[:0]
}

// kindOfLine hashes the ends of a line, less what differs between the lines of a template, to below 64.
func kindOfLine(s string) uint32 {
	if len(s) < 3 {
		return 0
	}
	return (uint32(figureless[s[0]]) | uint32(figureless[s[1]])<<8 | uint32(figureless[s[2]])<<16 | uint32(s[len(s)-1]>>6)<<24) * 0x9e3779b1 >> 26
}

var figureless = func() (table [256]byte) {
	for c := range table {
		if c < '0' || c > '9' {
			table[c] = byte(c)
		}
	}
	return table
}()
