package checksum

// Weighted returns the sum of the first len(weights) characters, each times its weight. A is 10 and Z is 35.
func Weighted(value []byte, weights ...int) int {
	sum := 0
	for i, weight := range weights {
		sum += weight * Value(value[i])
	}
	return sum
}

// Value returns what a digit or capital letter counts for: A is 10 and Z is 35.
func Value(c byte) int {
	if c <= '9' {
		return int(c - '0')
	}
	return int(c-'A') + 10
}
