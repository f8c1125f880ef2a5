package secret

import (
	"math/rand/v2"
	"strings"
)

// Samples returns a generated token of the shortest length for each prefix in the table.
func Samples(random *rand.Rand) (tokens []string) {
	for _, f := range formats {
		var members []byte
		for c := range byte(128) {
			if f.alphabet.Has(c) && c != '.' && c != '=' && c != '~' {
				members = append(members, c)
			}
		}
		for prefix := range strings.FieldsSeq(f.prefixes) {
			token := []byte(prefix)
			for len(token) < max(len(prefix)+f.shortest, 16) {
				token = append(token, members[random.IntN(len(members))])
			}
			tokens = append(tokens, string(token))
		}
	}
	return tokens
}
