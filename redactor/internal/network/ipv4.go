// Package network finds the IP and MAC addresses that may be a person's.
package network

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	ip   = site.NewEntity("IP_ADDRESS", "A public IPv4 or IPv6 address, unless its key describes infrastructure", site.IP)
	ipv4 = site.NewRule(ip, "ipv4", 0.8, 2)
	ipv6 = site.NewRule(ip, "ipv6", 0.85, 1)

	versionWords = site.NewWords(`version versions ver v release released build firmware revision rev rv android sdk kernel driver patch
		upgrade upgraded upgrading update updated downgrade downgraded bump bumped install installed
		section sections chapter clause paragraph item step figure table requirement oid versión versão versione versie`)
	versionNouns = site.NewWords(`release build firmware`)
	// These stand right before or soon after a version, and seldom an address.
	versionLeads = site.NewWords(`in since running runs requires require needs deployed shipped pinned`)
	versionTails = site.NewWords(`later newer earlier older above higher`)
	// These name no product, even with a capital.
	notProducts  = site.NewWords(`user visitor source destination origin gateway proxy from to blocked banned denied allowed`)
	addressWords = site.NewWords(`ip ips ipv4 addr address client host peer remote dns server login ssh ping http https tcp udp for`)
)

// AtNumber finds the IPv4 addresses in a run of digit groups.
func AtNumber(in *site.Input, number *site.Number) {
	if number.Digits == 4 || number.Digits > 4 && !number.Isolated || number.Digits == bareMACLength {
		findInRun(in, number)
	}
}

// IsDottedQuad reports whether a run is written as an IPv4 address is, and as no other kind of value.
func IsDottedQuad(in *site.Input, number *site.Number) bool {
	return number.Last == number.First+3 && hasDotsAndOctets(in, number)
}

func hasDotsAndOctets(in *site.Input, number *site.Number) bool {
	words := (*[4]scan.Word)(in.Words[number.First:])
	return number.End-number.Start == number.Digits+3 && words[0].Len()|words[1].Len()|words[2].Len()|words[3].Len() <= 3 &&
		in.S[words[0].End] == '.' && in.S[words[1].End] == '.' && in.S[words[2].End] == '.' &&
		in.S[number.Start] != '0' && in.Byte(number.Start-1) != '+'
}

func findInRun(in *site.Input, number *site.Number) {
	for first := number.First; first+3 <= number.Last; {
		last := first
		for last < number.Last && in.S[in.Words[last].End] == '.' && in.Words[last+1].Start == in.Words[last].End+1 {
			last++
		}
		// tcpdump and netstat write the port as a fifth part.
		if last-first == 3 || last-first == 4 && isPort(in, last) {
			findIPv4(in, first)
		}
		first = last + 1
	}
	if first := in.Words[number.First]; first.Len() == 4 && in.Byte(int(first.End)) == '.' || first.Len() == bareMACLength {
		AtCode(in, number.First)
	}
}

func isPort(in *site.Input, word int) bool {
	port := in.Word(word)
	return in.Words[word-4].Len() > 1 && (len(port) == 4 || len(port) == 5 || port == "443" || port == "80")
}

func findIPv4(in *site.Input, first int) {
	var octets [4]byte
	for i, word := range (*[4]scan.Word)(in.Words[first:]) {
		size := word.Len()
		if size > 3 {
			return
		}
		// The digits are moved to the last of three places, as a loop over them would be mispredicted.
		digits := binary.LittleEndian.Uint32(in.Lower[word.Start:]) & 0x0f0f0f << (8 * (3 - size) & 31)
		value := digits&0xf*100 + digits>>8&0xf*10 + digits>>16&0xf
		if value > 255 || value < 10 && size == 2 {
			return
		}
		octets[i] = byte(value)
	}
	start, end := int(in.Words[first].Start), int(in.Words[first+3].End)
	if strings.HasPrefix(in.S[end:], ".in-addr.arpa") {
		slices.Reverse(octets[:])
	}
	if !isPublicIPv4(octets) {
		return
	}
	if key := in.KeyAt(start); key.Has(hint.Infrastructure|hint.Version) && !isClientsHost(in, first) || isVersion(in, first, octets) {
		return
	}
	if mapped := "::ffff:"; start >= len(mapped) && string(in.Lower[start-len(mapped):start]) == mapped {
		start -= len(mapped)
	}
	in.Add(ipv4, start, end)
}

// isClientsHost reports whether the key "host" before word holds the far end of a connection that a server took.
func isClientsHost(in *site.Input, word int) bool {
	const farthest = 8
	if word == 0 || in.Word(word-1) != "host" && in.Word(word-1) != "hostname" {
		return false
	}
	for i := word - 2; i >= max(0, word-farthest); i-- {
		if arrivals.Has(in, i) {
			return true
		}
	}
	return false
}

var arrivals = site.NewWords("received authorized authenticated disconnection accepted client sshd")

// isPublicIPv4 also turns away netmasks, and x.y.0.0, which is a network or a browser's version.
func isPublicIPv4(octets [4]byte) bool {
	switch first, second := octets[0], octets[1]; {
	case first == 10, first == 172 && second&0xf0 == 16, first == 192 && second == 168: // private
		return false
	case first == 0, first == 127, first == 169 && second == 254: // this host, this link
		return false
	case first == 100 && second&0xc0 == 64: // what carriers and cluster networks use in place of private addresses
		return false
	}
	const firstMulticast = 224
	return octets[0] < firstMulticast && octets[2]|octets[3] != 0
}

// isVersion reports whether four numbers are a version, a section or an object identifier.
func isVersion(in *site.Input, first int, octets [4]byte) bool {
	start, end := int(in.Words[first].Start), int(in.Words[first+3].End)
	if first > 0 && addressWords.Has(in, first-1) && in.Words[first-1].End >= int32(start-3) {
		return false
	}
	gap := in.Gap(first)
	if first > 0 && (gap == "." && scan.IsDigit(in.Byte(start-2)) || gap == "/" && isProduct(in, first-1)) {
		return true
	}
	const large = 32
	if (octets[0] < large || octets[1] == 0) && octets[1] < large && octets[2] < large && isFolder(in, first) {
		return true
	}
	if gap == ":" && first > 0 && in.Word(first-1) == "jar" { // Maven's coordinates, and Logback's [app-1.2.3.4.jar:1.2.3.4]
		return true
	}
	// Few versions have large numbers in front, and few addresses have small ones throughout.
	if octets[0] >= large || octets[1] >= large {
		return first > 0 && len(gap) <= 2 && (strings.EqualFold(in.Word(first-1), "version") || strings.EqualFold(in.Word(first-1), "v"))
	}
	switch [3]byte(octets[:3]) {
	case [3]byte{1, 3, 6}, [3]byte{2, 5, 4}, [3]byte{2, 5, 29}: // the internet's and X.509's identifiers
		return true
	}
	if first > 0 && (gap == "-" || gap == "_" || gap == "." || len(gap) == 2 && gap[1] == '=') &&
		(!scan.IsDigit(in.Byte(start-2)) || gap == "-" && !scan.IsDigit(in.S[in.Words[first-1].Start])) {
		return true // lib-1.2.3.4, lib==1.2.3.4
	}
	if isInPackageName(in, first, octets) {
		return true
	}
	if c := in.Byte(end); (c == '-' || c == '+' || c == '.') && in.Byte(end+1)-'a' < 26 {
		return true // 1.2.3.4-beta, 1.2.3.4.jar
	}
	if next := first + 4; versionNouns.Has(in, next) && in.Gap(next) == " " {
		return true
	}
	if octets[2] < large && octets[3] < large && readsAsVersion(in, first) {
		return true
	}
	const maxWordsBack = 7 // "upgraded from 1.2.3.4 to"
	for word := first - 1; word >= max(0, first-maxWordsBack) && !addressWords.Has(in, word); word-- {
		if versionWords.Has(in, word) && (octets[2] < large || word == first-1 && octets[3] < large) {
			return true
		}
	}
	return false
}

// isInPackageName knows 17.0.8.1+1, 1.2.5.1-2, java.base@11.0.20.1/ and "Using rails 7.0.4.3". The first two numbers are small.
func isInPackageName(in *site.Input, first int, octets [4]byte) bool {
	end, gap := int(in.Words[first+3].End), in.Gap(first)
	if c := in.Byte(end); (c == '+' || c == '-' && octets[2] < 32) && scan.IsDigit(in.Byte(end+1)) && in.Byte(in.DigitsEnd(end+1)) != '.' {
		return true
	}
	if first == 0 || scan.IsDigit(in.S[in.Words[first-1].Start]) {
		return false
	}
	if gap == "@" {
		return first > 1 && (in.Word(first-2) == "java" || in.Word(first-2) == "jdk")
	}
	isListed := len(gap) > 1 && strings.Trim(gap, " ") == "" && !addressWords.Has(in, first-1) || gap == " " && installers.Has(in, first-2)
	return isListed && (octets[1] == 0 || octets[2] == 0) && in.Byte(end) < ' ' && !in.IsUpper(int(in.Words[first-1].Start))
}

var installers = site.NewWords("using fetching installing")

// isProduct reports whether word names a product in a user agent, as in Chrome/120.0.6.1.
// Java writes an address after a host's name in the same way, but in lower case.
func isProduct(in *site.Input, word int) bool {
	start := int(in.Words[word].Start)
	return in.IsUpper(start) && in.Byte(start-1) != '/' && in.Byte(start-1) != '.' && in.Word(word) != "TCP" && in.Word(word) != "SIP"
}

// isFolder reports whether the four numbers at first are a folder in a path: /opt/app/2.4.1.7/bin.
func isFolder(in *site.Input, first int) bool {
	start, end := int(in.Words[first].Start), int(in.Words[first+3].End)
	slash := in.Byte(end)
	return (slash == '/' || slash == '\\') && !scan.IsDigit(in.Byte(end+1)) && in.Byte(start-1) == slash && in.IsWord(start-2)
}

// readsAsVersion knows "fixed in 2.4.1.7", "2.4.1.7 or later" and "we use Widget 2.4.1.7".
func readsAsVersion(in *site.Input, first int) bool {
	if versionTails.Has(in, first+5) {
		return true
	}
	if first == 0 || in.Gap(first) != " " {
		return false
	}
	name := in.Word(first - 1)
	isProduct := first > 1 && (in.Gap(first-1) == " " || in.Gap(first-1) == ".") && in.IsUpper(int(in.Words[first-1].Start)) && name[len(name)-1] >= 'a' &&
		!notProducts.Has(in, first-1) && in.Word(first) != in.Word(first+1) // Google 8.8.4.4
	return isProduct || versionLeads.Has(in, first-1)
}
