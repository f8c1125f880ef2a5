package payment

// issuers lists the ranges, by first four digits, and the lengths in common use.
var issuers = [...]struct{ from, to, minLength, maxLength int }{
	{2200, 2204, 16, 16}, // Mir
	{2221, 2720, 16, 16}, // Mastercard
	{3000, 3059, 14, 14}, // Diners Club
	{3095, 3095, 14, 14},
	{3400, 3499, 15, 15}, // American Express
	{3500, 3599, 16, 16}, // JCB
	{3600, 3699, 14, 14}, // Diners Club
	{3700, 3799, 15, 15}, // American Express
	{3800, 3999, 14, 14}, // Diners Club
	{4000, 4999, 16, 16}, // Visa
	{5018, 5020, 16, 16}, // Maestro, Dankort
	{5038, 5038, 16, 16}, // Maestro
	{5060, 5090, 16, 16}, // Verve, Elo, RuPay
	{5100, 5599, 16, 16}, // Mastercard
	{5893, 5893, 16, 16}, // Maestro
	{6011, 6011, 16, 16}, // Discover
	{6060, 6085, 16, 16}, // RuPay, Hipercard
	{6200, 6299, 16, 19}, // UnionPay
	{6304, 6304, 16, 16}, // Maestro
	{6362, 6399, 16, 16}, // Elo, InstaPayment
	{6440, 6599, 16, 16}, // Discover, RuPay
	{6759, 6767, 16, 16}, // Maestro
	{8100, 8171, 16, 16}, // UnionPay
	{9792, 9792, 16, 16}, // Troy
}

func isIssued(digits []byte) bool {
	prefix := 0
	for _, c := range digits[:4] {
		prefix = prefix*10 + int(c-'0')
	}
	for i := range issuers {
		if issuer := &issuers[i]; prefix <= issuer.to {
			return prefix >= issuer.from && issuer.minLength <= len(digits) && len(digits) <= issuer.maxLength
		}
	}
	return false
}

// isSeldomIssued knows the lengths that few cards have, and many barcodes and 64-bit ids.
// They need a cue or a card's grouping.
func isSeldomIssued(digits []byte) bool {
	switch string(digits[:4]) {
	case "1800", "2131": // JCB
		return len(digits) == 15
	case "5018", "5020", "5038", "5893", "6304", "6759", "6761", "6762", "6763": // Maestro
		return true
	case "6011": // Discover
		return len(digits) == 19
	}
	return digits[0] == '4' && (len(digits) == 13 || len(digits) == 19) // Visa
}
