package network

import (
	"math/bits"
	"net/netip"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var hexDigits = scan.SetOf("0123456789abcdefABCDEF")

// chain is groups of up to four hexadecimal digits with colons between them.
type chain struct {
	start, end    int
	groups, pairs int // pairs counts the groups of two digits
	compressed    bool
}

// AtMark finds the IPv6 or MAC address whose first colon is at pos.
func AtMark(in *site.Input, pos int) {
	// Both have a second colon soon after, which most keys and ports do not.
	next := hexEnd(in, pos+1)
	if in.Byte(next) != ':' || !hasEnoughColons(in, pos) {
		return
	}
	start, ok := groupBefore(in, pos)
	if !ok {
		return
	}
	if in.Byte(start-1) == ':' {
		if _, inChain := groupBefore(in, start-1); inChain || in.Byte(start-2) == ':' {
			return
		}
	}
	switch c := readChain(in, start); {
	case c.groups == 6 && c.pairs == 6 && !c.compressed:
		addMAC(in, c.start, c.end)
	case c.groups == 8 && c.pairs < 8 && !c.compressed, c.compressed && c.groups < 8:
		findIPv6(in, c)
	}
}

// hasEnoughColons reports whether five marks, or two in a row, are near enough to the one at pos. A time of day has fewer.
func hasEnoughColons(in *site.Input, pos int) bool {
	const longest = 39
	marks := in.MarksAt(pos) << (64 - longest)
	return marks&(marks<<1) != 0 || bits.OnesCount64(marks) >= 5
}

// hexEnd returns the end of the hexadecimal digits at pos, reading at most four.
func hexEnd(in *site.Input, pos int) int {
	end := pos
	for end < pos+4 && hexDigits.Has(in.Byte(end)) {
		end++
	}
	return end
}

// groupBefore returns the start of the word that ends at pos, if it is a group.
func groupBefore(in *site.Input, pos int) (start int, ok bool) {
	for start = pos; start > pos-4 && hexDigits.Has(in.Byte(start-1)); {
		start--
	}
	return start, start < pos && !scan.IsAlnum(in.Byte(start-1))
}

// readChain reads a little more than an address can hold, so that a fingerprint is not taken for one.
func readChain(in *site.Input, start int) chain {
	c := chain{start: start}
	for pos := start; ; {
		end := hexEnd(in, pos)
		if end == pos || scan.IsAlnum(in.Byte(end)) {
			return c
		}
		if c.groups == 8 || c.groups == 7 && c.compressed {
			if in.Byte(end) == ':' && hexDigits.Has(in.Byte(end+1)) {
				return chain{}
			}
			return c // a port follows
		}
		if c.groups++; end-pos == 2 {
			c.pairs++
		}
		if c.end, pos = end, end+1; in.Byte(end) != ':' {
			return c
		}
		if in.Byte(pos) == ':' && !c.compressed {
			pos++
			c.end, c.compressed = pos, true
		}
	}
}

func findIPv6(in *site.Input, c chain) {
	// All assigned addresses start with 2 or 3. Others count only when too long to be code, such as a::b.
	// Two groups are a provider's whole network.
	assigned := hexEnd(in, c.start) == c.start+4 && (in.S[c.start] == '2' || in.S[c.start] == '3')
	if c.groups < 3 || !assigned && c.groups < 5 {
		return
	}
	for n := 0; n < 3 && in.Byte(c.end) == '.' && scan.IsDigit(in.Byte(c.end+1)); n++ {
		if end := in.DigitsEnd(c.end + 1); n > 0 || in.Byte(end) == '.' && scan.IsDigit(in.Byte(end+1)) {
			c.end = end // the last 32 bits, written as IPv4
		}
	}
	address, err := netip.ParseAddr(in.S[c.start:c.end])
	if err != nil || !address.IsGlobalUnicast() || address.IsPrivate() || hasZeroGroupFirst(address) {
		return
	}
	if !in.KeyAt(c.start).Has(hint.Infrastructure) {
		in.Add(ipv6, c.start, c.end)
	}
}

// hasZeroGroupFirst marks the special addresses. One that maps an IPv4 address is found as that.
func hasZeroGroupFirst(address netip.Addr) bool {
	bytes := address.As16()
	return bytes[0]|bytes[1] == 0
}
