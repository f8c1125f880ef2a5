package workload

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/brianvoe/gofakeit/v7"
)

// faker makes up values from a seed, so that every run times the same input.
type faker struct {
	*gofakeit.Faker
	random   *rand.Rand
	language language
}

func newFaker(seed uint64) faker {
	return faker{gofakeit.New(seed), rand.New(rand.NewPCG(seed, 0)), languages["en"]}
}

func (f faker) pick(choices ...string) string { return choices[f.random.IntN(len(choices))] }

func (f faker) hex(digits int) string {
	return fmt.Sprintf("%016x%016x", f.random.Uint64(), f.random.Uint64())[:digits]
}

func (f faker) sentence() string { return f.fill(f.pick(f.language.sentences...)) }

// contact is a sentence with personal data in it.
func (f faker) contact() string {
	return f.fill(f.pick(
		"My name is {name} and you can reach me at {email} or {phone}.",
		"Please charge {card} and send the receipt to {email}.",
		"Ship it to {name}, {street}, {city}. Call me on {phone} if nobody is in.",
	))
}

// fill replaces each {slot} of a template.
func (f faker) fill(template string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(template, "{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		name, after, _ := strings.Cut(rest, "}")
		if slot, known := slots[name]; known {
			out.WriteString(slot(f))
			template = after
		} else { // a brace of source code
			out.WriteByte('{')
			template = rest
		}
	}
}

var slots = map[string]func(faker) string{
	"first":   faker.FirstName,
	"city":    faker.City,
	"country": faker.Country,
	"company": faker.Company,
	"product": faker.ProductName,
	"street":  faker.Street,
	"email":   faker.Email,
	"uuid":    faker.UUID,
	"ip":      faker.IPv4Address,
	"verb":    faker.VerbAction,
	"adj":     faker.AdjectiveDescriptive,
	"thing":   faker.NounConcrete,
	"idea":    faker.NounAbstract,
	"tech":    faker.ProgrammingLanguage,
	"month":   faker.MonthString,
	"hex":     func(f faker) string { return f.hex(12) },
	"n":       func(f faker) string { return strconv.Itoa(f.Number(2, 480)) },
	"id":      func(f faker) string { return strconv.Itoa(f.Number(10_000, 99_999_999)) },
	"year":    func(f faker) string { return strconv.Itoa(f.Number(1890, 2026)) },
	"price":   func(f faker) string { return fmt.Sprintf("%d.%02d", f.Number(1, 900), f.Number(0, 99)) },
	"phone": func(f faker) string {
		return fmt.Sprintf("(%s) %d-%04d", f.pick("212", "312", "415", "617"), f.Number(220, 899), f.Number(0, 9999))
	},
	"card": func(f faker) string {
		return f.CreditCardNumber(&gofakeit.CreditCardOptions{Types: []string{"visa", "mastercard"}})
	},
	"var": func(f faker) string {
		return f.pick("user", "order", "row", "cache", "batch", "node", "token", "page") +
			f.pick("_id", "_count", "s", "_list", "Size", "Index", "_map", "")
	},
	"name": func(f faker) string {
		if f.language.names == nil {
			return f.FirstName() + " " + f.LastName()
		}
		return f.pick(f.language.names...)
	},
	"noun": func(f faker) string {
		if f.language.nouns == nil {
			return f.NounCommon()
		}
		return f.pick(f.language.nouns...)
	},
}

// generate makes passages of prose. In English, one in eight is source code.
func generate(code string, size int) []string {
	f := newFaker(2)
	f.language = languages[code]
	var passages []string
	for size > 0 {
		sentences := make([]string, f.Number(2, 7))
		for i := range sentences {
			sentences[i] = f.sentence()
		}
		passage := strings.Join(sentences, " ")
		if code == "en" && f.random.IntN(8) == 0 {
			passage = f.fill(f.pick(sourceCode...))
		}
		passages = append(passages, passage)
		size -= len(passage)
	}
	return passages
}
