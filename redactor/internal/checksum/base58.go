package checksum

import (
	"crypto/sha256"
	"strings"
)

// Base58Check verifies an address of 25 bytes in Bitcoin's base 58, whose last
// four bytes are a hash of the rest. Letter case matters, and any text may be given.
func Base58Check(address string) bool {
	const alphabet = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
	var decoded [25]byte
	for _, c := range []byte(address) {
		if strings.IndexByte(alphabet, c) < 0 {
			return false
		}
	}
	for _, c := range []byte(address) {
		carry := strings.IndexByte(alphabet, c)
		for i := len(decoded) - 1; i >= 0; i-- {
			carry += int(decoded[i]) * len(alphabet)
			decoded[i], carry = byte(carry), carry>>8
		}
		if carry != 0 {
			return false
		}
	}
	hash := sha256.Sum256(decoded[:21])
	hash = sha256.Sum256(hash[:])
	return [4]byte(hash[:4]) == [4]byte(decoded[21:])
}
