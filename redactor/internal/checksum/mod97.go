package checksum

// IBAN verifies the two digits after the country by ISO 7064 MOD 97-10.
func IBAN(iban []byte) bool { return mod97(mod97(0, iban[4:]), iban[:4]) == 1 }

// mod97 returns the remainder of the number written as carry and then value.
func mod97(carry int, value []byte) int {
	for _, c := range value {
		if c > '9' {
			carry *= 10
		}
		carry = (carry*10 + Value(c)) % 97
	}
	return carry
}

// Key97 reports whether the last two digits are 97 less the remainder of the
// rest, with the digits of prefix in front. France and Belgium use it.
func Key97(prefix int, digits []byte) bool {
	body := len(digits) - 2
	return 97-mod97(prefix, digits[:body]) == Weighted(digits[body:], 10, 1)
}
