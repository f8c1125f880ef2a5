// Package checksum verifies check digits. Each function takes a value of the
// right shape: ASCII digits and capital letters, without separators.
package checksum

// Luhn verifies the last digit by ISO/IEC 7812, as cards and IMEIs use it.
func Luhn(digits []byte) bool {
	doubled := [10]int{0, 2, 4, 6, 8, 1, 3, 5, 7, 9}
	sum := 0
	for i, c := range digits {
		if (len(digits)-i)%2 == 0 {
			sum += doubled[c-'0']
		} else {
			sum += int(c - '0')
		}
	}
	return sum%10 == 0
}
