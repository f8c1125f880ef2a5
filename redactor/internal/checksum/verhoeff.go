package checksum

// Verhoeff verifies the last digit by Verhoeff's scheme, as Aadhaar numbers use it.
func Verhoeff(digits []byte) bool {
	permutation := [10]int{1, 5, 7, 6, 2, 8, 3, 0, 9, 4}
	product := 0
	for place := range digits {
		digit := Value(digits[len(digits)-1-place])
		for range place % 8 {
			digit = permutation[digit]
		}
		product = dihedral(product, digit)
	}
	return product == 0
}

// dihedral multiplies two symmetries of a pentagon: 0 to 4 are rotations and 5 to 9 reflections.
func dihedral(a, b int) int {
	if a < 5 {
		return (a+b)%5 + b/5*5
	}
	return (a-b+10)%5 + (1-b/5)*5
}
