package network

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/numeral"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

const bareMACLength = 12

var (
	mac     = site.NewEntity("MAC_ADDRESS", "A hardware address, unless its key describes infrastructure", site.Code)
	macRule = site.NewRule(mac, "mac", 0.8, 1)
	macCue  = hint.NewCue("mac", "bssid", "hwaddr", "hardware address", "physical address").InKeys("macaddress", "macaddr")
)

// AtToken finds a MAC address written with dashes in the run from start to end.
func AtToken(in *site.Input, start, end int) {
	const layout = "xx-xx-xx-xx-xx-xx"
	// The run may have a name or a path in front.
	if from := end - len(layout); from >= start && in.S[end-3] == '-' && fits(in, from, layout) {
		if _, longer := groupBefore(in, from-1); in.Byte(from-1) != '-' || !longer {
			addUnlessDigits(in, from, end)
		}
	}
}

// AtCode finds a MAC address that starts with word: Cisco's 001a.2b3c.4d5e, or twelve digits after a cue.
func AtCode(in *site.Input, word int) {
	const dotted, bare = "xxxx.xxxx.xxxx", "xxxxxxxxxxxx"
	start, end := int(in.Words[word].Start), int(in.Words[word].End)
	switch {
	case end-start == 4 && in.Byte(end) == '.' && in.Byte(start-1) != '.' && fits(in, start, dotted):
		if end = start + len(dotted); in.Byte(end) != '.' || !scan.IsAlnum(in.Byte(end+1)) {
			addUnlessDigits(in, start, end)
		}
	case end-start == bareMACLength && in.AnyCues.Has(macCue) && hasMACCue(in, start) && fits(in, start, bare):
		addMAC(in, start, end)
	}
}

// fits reports whether whole words at pos follow layout, in which x is a hexadecimal digit.
func fits(in *site.Input, pos int, layout string) bool {
	for i := range len(layout) {
		if c := in.Byte(pos + i); layout[i] == 'x' && !hexDigits.Has(c) || layout[i] != 'x' && c != layout[i] {
			return false
		}
	}
	return !scan.IsAlnum(in.Byte(pos-1)) && !scan.IsAlnum(in.Byte(pos+len(layout)))
}

func hasMACCue(in *site.Input, pos int) bool {
	const distance = 16 // " address is "
	end, ok := in.CueBefore(macCue, pos, distance)
	return ok && numeral.TieBefore(in, end, in.WordAt(pos)) != numeral.Untied || in.KeyAt(pos).Cues.Has(macCue)
}

// addUnlessDigits asks for a cue where the value could be a date and time: 24-01-15-10-22-33.
func addUnlessDigits(in *site.Input, start, end int) {
	if value := in.S[start:end]; strings.ContainsAny(value, "abcdefABCDEF") || strings.HasPrefix(value, "00-") || hasMACCue(in, start) {
		addMAC(in, start, end)
	}
}

func addMAC(in *site.Input, start, end int) {
	// All zeros and all ones are no device's.
	if value := in.S[start:end]; strings.Trim(value, "0:-.") != "" && strings.Trim(value, "fF:-.") != "" && !in.KeyAt(start).Has(hint.Infrastructure) {
		in.Add(macRule, start, end)
	}
}
