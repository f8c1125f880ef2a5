package operator

import (
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"regexp"
	"strings"

	"golang.org/x/crypto/chacha20poly1305"

	"github.com/scrim/scrim/redactor/internal/placeholder"
)

// Users store what this file makes. docs/operators.md gives both formats, and
// golden tests pin them: a change needs a new version mark beside the old one.

// MinKeyBytes is the shortest key accepted.
const MinKeyBytes = 32

// Hasher makes keyed hashes. It serves one goroutine.
type Hasher struct {
	mac     hash.Hash
	scratch []byte
}

// NewHasher returns a Hasher for key.
func NewHasher(key string) *Hasher { return &Hasher{mac: hmac.New(sha256.New, []byte(key))} }

// Sum returns the hash of value within domain, in hex.
func (h *Hasher) Sum(domain, value string) string {
	h.scratch = append(append(append(h.scratch[:0], domain...), 0), value...)
	h.mac.Reset()
	h.mac.Write(h.scratch)
	clear(h.scratch)
	h.scratch = h.mac.Sum(h.scratch[:0])
	sum := hex.EncodeToString(h.scratch[:placeholder.HashDigits/2])
	if !strings.ContainsAny(sum, "abcdef") {
		return "a" + sum[1:] // sixteen digits would look like a card number to a second pass
	}
	return sum
}

// Keyring encrypts with its first key and decrypts with any.
type Keyring struct{ keys []encryptionKey }

type encryptionKey struct {
	id       string
	aead     cipher.AEAD
	nonceKey []byte
}

// Empty reports whether the ring has no key.
func (k *Keyring) Empty() bool { return len(k.keys) == 0 }

// Add adds a key.
func (k *Keyring) Add(id, secret string) error {
	switch {
	case !placeholder.IsKeyID(id):
		return fmt.Errorf(`"id" %q must be 1 to 32 letters, digits, - or _`, id)
	case k.find(id) != nil:
		return fmt.Errorf(`"id" %q is used twice`, id)
	case len(secret) < MinKeyBytes:
		return fmt.Errorf(`"key" of %q must have at least %d bytes`, id, MinKeyBytes)
	}
	derived, err := hkdf.Key(sha256.New, []byte(secret), nil, "scrim encrypt v1", 2*chacha20poly1305.KeySize)
	if err != nil {
		return err
	}
	aead, err := chacha20poly1305.NewX(derived[:chacha20poly1305.KeySize])
	if err != nil {
		return err
	}
	k.keys = append(k.keys, encryptionKey{id, aead, derived[chacha20poly1305.KeySize:]})
	return nil
}

func (k *Keyring) find(id string) *encryptionKey {
	for i := range k.keys {
		if k.keys[i].id == id {
			return &k.keys[i]
		}
	}
	return nil
}

// Encrypt returns a token for value. With stable, equal values give equal tokens.
func (k *Keyring) Encrypt(entity, value string, stable bool) string {
	key := &k.keys[0]
	header := entity + placeholder.TokenMark + key.id + "."
	nonce := make([]byte, chacha20poly1305.NonceSizeX, chacha20poly1305.NonceSizeX+len(value)+chacha20poly1305.Overhead)
	if stable {
		mac := hmac.New(sha256.New, key.nonceKey)
		mac.Write([]byte(header + value))
		copy(nonce, mac.Sum(nil))
	} else {
		_, _ = rand.Read(nonce) // never fails
	}
	return "<" + header + base64.RawURLEncoding.EncodeToString(key.aead.Seal(nonce, nonce, []byte(value), []byte(header))) + ">"
}

// Backends hand tokens back with the brackets escaped for JSON, HTML or a URL.
var tokenPattern = regexp.MustCompile(`(?:<|\\+u003[cC]|&lt;|%3[cC])([A-Z][A-Z0-9_]*` + regexp.QuoteMeta(placeholder.TokenMark) +
	`([\w-]{1,32})\.)([\w-]+)(?:>|\\+u003[eE]|&gt;|%3[eE])`)

// Reveal replaces each token in text with what spell makes of its offset and value.
// It leaves those that it cannot open, and the error says why.
func (k *Keyring) Reveal(text string, spell func(pos int, value string) string) (string, error) {
	var revealed strings.Builder
	var failures []error
	seen, done := map[string]bool{}, 0
	for _, at := range tokenPattern.FindAllStringSubmatchIndex(text, -1) {
		if value, err := k.open(text[at[2]:at[3]], text[at[4]:at[5]], text[at[6]:at[7]]); err == nil {
			revealed.WriteString(text[done:at[0]] + spell(at[0], value))
			done = at[1]
		} else if !seen[err.Error()] {
			seen[err.Error()], failures = true, append(failures, err)
		}
	}
	return revealed.String() + text[done:], errors.Join(failures...)
}

func (k *Keyring) open(header, id, payload string) (string, error) {
	key := k.find(id)
	if key == nil {
		return "", fmt.Errorf(`a token needs the key %q, which is not in "encryption_keys"`, id)
	}
	sealed, err := base64.RawURLEncoding.Strict().DecodeString(payload)
	if size := key.aead.NonceSize(); err == nil && len(sealed) >= size {
		if value, err := key.aead.Open(nil, sealed[:size], sealed[size:], []byte(header)); err == nil {
			return string(value), nil
		}
	}
	return "", fmt.Errorf("a token was altered, or the key %q is not the one that made it", id)
}
