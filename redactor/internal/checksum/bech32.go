package checksum

import (
	"bytes"
	"strings"
)

// Bech32 verifies an address in lower case by BIP 173 or BIP 350. Any text may be given.
func Bech32(address []byte) bool {
	const alphabet, bech32m = "qpzry9x8gf2tvdw0s3jn54khce6mua7l", 0x2bc830a3
	separator := bytes.LastIndexByte(address, '1')
	if separator < 1 {
		return false
	}
	sum := 1
	for _, c := range address[:separator] {
		sum = bech32Step(sum, int(c>>5))
	}
	sum = bech32Step(sum, 0)
	for _, c := range address[:separator] {
		sum = bech32Step(sum, int(c&31))
	}
	for _, c := range address[separator+1:] {
		value := strings.IndexByte(alphabet, c)
		if value < 0 {
			return false
		}
		sum = bech32Step(sum, value)
	}
	return sum == 1 || sum == bech32m
}

func bech32Step(sum, value int) int {
	next := sum&0x1ffffff<<5 ^ value
	for i, generator := range [...]int{0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3} {
		next ^= generator * (sum >> (25 + i) & 1)
	}
	return next
}
