package workload

import (
	"encoding/base64"
	"fmt"
	"strings"
)

// Hostile is a kind of text chosen to make a scanner slow.
type Hostile struct {
	Name string
	// piece returns the nth stretch of such text.
	piece func(f faker, n int) string
}

func always(text string) func(faker, int) string { return func(faker, int) string { return text } }

func template(text string) func(faker, int) string {
	return func(f faker, _ int) string { return f.fill(text) }
}

var denseFindings = Hostile{"dense-findings", func(f faker, _ int) string { return f.contact() + " " }}

// HostileKinds lists every kind.
var HostileKinds = []Hostile{
	{"digits", template("{id}")},
	{"digit-groups", func(f faker, _ int) string { return f.Numerify(f.pick("###-###-#### ", "#### ", "+## ### ", "##.")) }},
	{"at-signs", always("@")},
	{"almost-emails", always("a.b@c")},
	{"backslashes", always(`\`)},
	{"escapes", func(f faker, _ int) string { return f.pick(`\u00e9`, `\\n`, `%41`, `&amp;`, `\x41`, `\"`) }},
	{"open-brackets", always("[")},
	{"brackets", always(`[{"a":[[],{}]}],`)},
	{"keywords", always("password token secret ")},
	{"capitalised", func(f faker, _ int) string {
		word := f.NounConcrete()
		return strings.ToUpper(word[:1]) + word[1:] + " "
	}},
	{"names", template("{name}, ")},
	{"short-names", always("Al ")},
	{"korean-surnames", always("김")},
	{"names-in-emails", func(f faker, _ int) string { return f.Lexify("A?.B?@") }},
	{"passwords", always("password:")},
	{"cued-digits", func(f faker, _ int) string { return f.Numerify("dvla # is 2B+### is ssns #  ") }},
	{"members", func(f faker, _ int) string { return f.Lexify(`{"K????":1}`) }},
	{"answers", func(f faker, _ int) string { return f.Numerify(`{"text":"dob####?"}`) }},
	{"arguments", func(f faker, _ int) string {
		return f.Lexify(`{"a":["-p???","-p???","-p???","-p???","-p???","-p???"]}`)
	}},
	{"parameters", func(f faker, _ int) string { return f.Lexify("&k????=a+b") }},
	{"base64-text", func(f faker, _ int) string {
		text := f.sentence()
		return base64.StdEncoding.EncodeToString([]byte(text[:len(text)/3*3]))
	}},
	{"base64-binary", func(f faker, _ int) string {
		var data [48]byte
		for i := range data {
			data[i] = byte(f.random.Uint32())
		}
		return base64.StdEncoding.EncodeToString(data[:])
	}},
	denseFindings,
	// 16 bytes each, so a value of 1.6 MB holds 100,000.
	{"distinct-findings", func(_ faker, n int) string { return fmt.Sprintf("u%07d@ex.com ", n) }},
}

// Batches makes about total bytes of values of valueSize bytes. Each starts with its own number, so none repeats.
func (h Hostile) Batches(valueSize, total int) []Batch {
	f, pieces := newFaker(8), 0
	values := make([]string, max(1, total/valueSize))
	for i := range values {
		value := fmt.Appendf(nil, "%d ", i)
		for end := len(value) + valueSize; len(value) < end; pieces++ {
			value = append(value, h.piece(f, pieces)...)
		}
		values[i] = string(value)
	}
	return Values(values...)
}

// Contacts makes about size bytes of 2 KB values with a finding every 40 bytes or so, to time operators on.
func Contacts(size int) []Batch { return denseFindings.Batches(2000, size) }
