package identity

import (
	"strings"

	"github.com/scrim/scrim/redactor/internal/checksum"
	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
	"github.com/scrim/scrim/redactor/internal/site"
)

var (
	wallet = site.NewEntity("CRYPTO", "A Bitcoin, Litecoin, Dogecoin, Tron or Ethereum wallet address", site.Exact)

	base58Wallet   = site.NewRule(wallet, "wallet-base58", 0.95, 1)
	bech32Wallet   = site.NewRule(wallet, "wallet-bech32", 0.95, 1)
	ethereumWallet = site.NewRule(wallet, "wallet-ethereum", 0.85, 1)

	hashKey = hint.NewCue().InKeys("hash", "sha", "digest", "fingerprint", "checksum", "commit")
)

func findWallet(in *site.Input, word int) {
	start, end := int(in.Words[word].Start), int(in.Words[word].End)
	text, lower := in.S[start:end], in.Lower[start:end]
	switch size := len(text); {
	case size == 42 && text[:2] == "0x":
		// Addresses with many zeros in front are constants, or padded numbers.
		if strings.Trim(text[2:], "0123456789abcdefABCDEF") == "" && text[2:14] != "000000000000" && !in.KeyAt(start).Cues.Has(hashKey) {
			in.Add(ethereumWallet, start, end)
		}
	case size >= 42 && size <= 63 && (string(lower[:3]) == "bc1" || string(lower[:4]) == "ltc1"):
		if checksum.Bech32(lower) {
			in.Add(bech32Wallet, start, end)
		}
	case size >= 26 && size <= 35 && scan.OneOf(text[0], "13LMDT"):
		// A trace id has no capitals, and an address always does.
		if text != string(lower) && checksum.Base58Check(text) {
			in.Add(base58Wallet, start, end)
		}
	}
}
