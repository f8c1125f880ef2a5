package checksum

// Mod11x2 verifies the last character, a digit or X, by ISO 7064 MOD 11-2.
func Mod11x2(value []byte) bool {
	sum := 0
	for _, c := range value {
		digit := Value(c)
		if c == 'X' {
			digit = 10
		}
		sum = (2*sum + digit) % 11
	}
	return sum == 1
}

// Mod11x10 verifies the last digit by ISO 7064 MOD 11,10.
func Mod11x10(digits []byte) bool {
	sum := 5
	for _, c := range digits {
		if sum == 0 {
			sum = 10
		}
		sum = (2*sum%11 + Value(c)) % 10
	}
	return sum == 1
}

// Mod11 verifies the digit that follows the weighted ones: it is 11 less the
// remainder of their sum, or 0 where that would take two digits.
func Mod11(value []byte, weights ...int) bool {
	return Weighted(value, weights...)*10%11%10 == Value(value[len(weights)])
}
