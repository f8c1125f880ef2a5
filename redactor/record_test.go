package redactor

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/redactor/internal/hint"
	"github.com/scrim/scrim/redactor/internal/scan"
)

func TestSpreading(t *testing.T) {
	r := mustNew(t, Options{})
	assert.Equal(t,
		[]string{"<PERSON>", "Thanks, <PERSON>. It will do.", "Okafor"},
		screen(r, under("customer_name", "Will Okafor"), under("reply", "Thanks, Will. It will do."), under("service.name", "Okafor")))
	assert.Equal(t,
		[]string{"<US_SSN>", "row <US_SSN>, not 9536407102 or 1.536407102", `["<US_SSN>"]`},
		screen(r, under("ssn", "536407102"), under("a", "row 536407102, not 9536407102 or 1.536407102"), under("b", "[536407102]")))
	assert.Equal(t,
		[]string{"<SECRET>", "postgres", "<SECRET>", "bad <SECRET>"},
		screen(r, under("password", "postgres"), under("note", "postgres"), under("pwd", "tr0ub4dor"), under("error", "bad tr0ub4dor")))
}

func TestANumberLeavesTheNextLineAlone(t *testing.T) {
	check(t, mustNew(t, Options{}), "ssn: (415) 555-0132\nw.okafor@example.com", "ssn: <PHONE_NUMBER>\n<EMAIL_ADDRESS>")
}

func TestSpreaderAgreesWithReference(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	pieces := []string{"a", "Al", "Ali", "ce", " ", " ", ".", "1", "@", "é", "王", strings.Repeat("long ", 13), strings.Repeat("long", 16)}
	random := func(most int) (text string) {
		for range 1 + rng.IntN(most) {
			text += pieces[rng.IntN(len(pieces))]
		}
		return text
	}
	var s spreader
	for range 500 {
		for range rng.IntN(40) {
			s.add(random(4), withheldRule, 1)
		}
		text := random(100)
		want, got := make([]bool, len(text)), make([]bool, len(text))
		for _, n := range s.needles {
			for pos := range text {
				if end := pos + len(n.text); strings.HasPrefix(text[pos:], n.text) && isBoundary(text, pos) && isBoundary(text, end) {
					copy(want[pos:], slices.Repeat([]bool{true}, len(n.text)))
				}
			}
		}
		for _, m := range s.find(text, nil, false, nil) {
			copy(got[m.Start:], slices.Repeat([]bool{true}, m.End-m.Start))
		}
		require.Equal(t, want, got, "%v in %q", s.needles, text)
		s.reset()
	}
}

func TestSpreadingManyValues(t *testing.T) {
	const count = 5000
	var keyedValues, bare strings.Builder
	for i := 1; i <= count; i++ {
		fmt.Fprintf(&keyedValues, "ssn=53640%04d\n", i)
		fmt.Fprintf(&bare, "x 53640%04d ", i)
	}
	got := screen(mustNew(t, Options{}), under("a", keyedValues.String()), under("b", bare.String()))
	assert.Equal(t, strings.Repeat("x <US_SSN> ", count), got[1])
}

func TestIDsAndTimestampsHoldNothing(t *testing.T) {
	r, rng := mustNew(t, Options{}), rand.New(rand.NewPCG(7, 8))
	rec := r.NewRecord()
	for range 2000 {
		id := fmt.Sprintf("%016x%016x", rng.Uint64(), rng.Uint64())
		for _, text := range []string{id, id[:8] + "-" + id[8:12] + "-" + id[12:16] + "-" + id[16:20] + "-" + id[20:]} {
			require.True(t, rec.isRoutine(&hint.Key{}, text))
			require.Empty(t, rec.searchWindow(&hint.Key{}, text), "the detectors disagree on %s", text)
			require.Equal(t, "<SECRET>", r.Redact("api_key", text).String())
		}
		at := time.Unix(rng.Int64N(1<<32), rng.Int64N(1e9)).In(time.FixedZone("", (rng.IntN(25)-12)*1800))
		for _, text := range []string{at.Format(time.RFC3339Nano), at.UTC().Format(time.RFC3339), at.Format(time.DateTime + ".000")} {
			require.True(t, rec.isRoutine(&hint.Key{}, text), text)
			require.Empty(t, rec.searchWindow(&hint.Key{}, text), "the detectors disagree on %s", text)
		}
	}
	assert.Contains(t, r.Redact("dob", "1985-03-05T00:00:00Z").String(), "<DATE_OF_BIRTH>")
	assert.Equal(t, "2026-05-17T09:41:07 <PHONE_NUMBER>", r.Redact("", "2026-05-17T09:41:07 +14155550132").String())
}

func TestRoutineNumbersHoldNothing(t *testing.T) {
	rec, rng := mustNew(t, Options{}).NewRecord(), rand.New(rand.NewPCG(9, 10))
	from := func(alphabet string, size int) string {
		text := make([]byte, size)
		for i := range text {
			text[i] = alphabet[rng.IntN(len(alphabet))]
		}
		return string(text)
	}
	const digits = "0123456789"
	routine := 0
	for range 20000 {
		whole := from("-"+digits, 1) + from(digits, rng.IntN(20))
		for _, text := range []string{whole, whole + "." + from(digits, 1+rng.IntN(17)), from(digits+"abcdef", 16)} {
			for _, key := range []hint.Key{{}, {Hint: hint.Counter}} {
				if rec.isRoutine(&key, text) {
					routine++
					require.Empty(t, rec.searchWindow(&key, text), "the detectors disagree on %s", text)
				}
			}
		}
	}
	assert.Greater(t, routine, 80000)
	for _, text := range []string{"4111111111111111", "4111111111111111.0", "be68539007547034"} {
		assert.False(t, rec.isRoutine(&hint.Key{}, text), text)
	}
}

func TestRecordsShareNothing(t *testing.T) {
	rec := mustNew(t, Options{}).NewRecord()
	defer rec.Release()
	screenIn(rec, under("ssn", "536407102"))
	kept := rec.Result(0)
	rec.Reset()
	assert.Equal(t, []string{"536407102"}, screenIn(rec, under("a", "536407102")))
	assert.Equal(t, "<US_SSN>", kept.String())
}

func TestNestedMapsGiveContext(t *testing.T) {
	rec := mustNew(t, Options{MaxDepth: 2}).NewRecord()
	defer rec.Release()
	require.True(t, rec.Enter(Field{Key: "result"}))
	name := rec.Add(Field{Key: "name"}, "Zorvik")
	require.True(t, rec.Enter(Field{Key: "phone"}))
	phone := rec.Add(Field{Role: RoleNumber}, "4155550132")
	assert.False(t, rec.Enter(Field{}))
	rec.Leave()
	rec.Leave()
	assert.Equal(t, Withheld, rec.Result(name).String(), "before Screen")
	require.True(t, rec.Screen())
	assert.Equal(t, "<PERSON>", rec.Result(name).String())
	assert.Equal(t, "<PHONE_NUMBER>", rec.Result(phone).String())
}

func TestKeysAreScreened(t *testing.T) {
	rec := mustNew(t, Options{Fields: []FieldRule{{Keys: []string{"debug.*"}, Action: ActionDrop}}}).NewRecord()
	defer rec.Release()
	for range 2 { // the second time from the cache
		slot, action := rec.AddKey("ava@example.com")
		assert.Equal(t, ActionScreen, action)
		_, action = rec.AddKey("debug.dump")
		assert.Equal(t, ActionDrop, action)
		rec.Screen()
		assert.Equal(t, "<EMAIL_ADDRESS>", rec.Result(slot).String())
		rec.Reset()
	}
}

func TestPanicWithholdsOneValue(t *testing.T) {
	rec := mustNew(t, Options{}).NewRecord()
	rec.detector.Keys.Policy = func(key string, _ []scan.Word) (hint.Action, uint64) {
		if key == "boom" {
			panic("a faulty detector")
		}
		return hint.Screen, 0
	}
	assert.Equal(t,
		[]string{Withheld, Withheld, "to <EMAIL_ADDRESS>"},
		screenIn(rec, under("a", "boom=1"), under("b", `{"x":{"boom":1}}`), under("c", "to ava@example.com")))
	assert.Equal(t, ReasonFailure, rec.Result(0).Withheld())
}

func TestCleanTextAllocatesNothing(t *testing.T) {
	r := mustNew(t, Options{})
	rec := r.NewRecord()
	defer rec.Release()
	var texts []string
	for i := range 200 {
		texts = append(texts, fmt.Sprintf(`{"content":"The build %d took 3.5 s:\nsee docs/setup.md, retries=2 and the release notes."}`, i))
	}
	i := 0
	assert.Zero(t, testing.AllocsPerRun(len(texts)-1, func() {
		rec.Add(Field{Key: "gen_ai.prompt"}, texts[i])
		rec.Screen()
		rec.Reset()
		i++
	}))
}

func TestPanicWhileRewritingWithholdsTheRecord(t *testing.T) {
	rec := mustNew(t, Options{}).NewRecord()
	rec.ReplaceWith(func(string, string) string { panic("a faulty vault") })
	assert.Equal(t, []string{Withheld, Withheld}, screenIn(rec, under("a", "ava@example.com"), under("b", "text")))
}

func TestSpreadingIntoRememberedValues(t *testing.T) {
	r := mustNew(t, Options{})
	values := []keyed{under("row", "at 536407102"), under("status", "x-536407102"), {Field{Key: "n", Role: RoleNumber}, "-536407102"}}
	require.Equal(t, []string{"at 536407102", "x-536407102", "-536407102"}, screen(r, values...))
	assert.Equal(t, []string{"at <US_SSN>", "x-536407102", "<US_SSN>", "<US_SSN>"}, screen(r, append(values, under("ssn", "536407102"))...))
}

// Tokens of one issuer start alike and differ in length.
func TestSpreadingLongValuesWithOneStart(t *testing.T) {
	var values []keyed
	var bare strings.Builder
	const count = 200
	for i := range count {
		secret := strings.Repeat("same-start!", 12) + strings.Repeat("x7", i) + "Z"
		values = append(values, under("password", secret))
		bare.WriteString(secret + " ")
	}
	got := screen(mustNew(t, Options{}), append(values, under("note", bare.String()))...)
	assert.Equal(t, strings.Repeat("<SECRET> ", count), got[count])
}

func TestKeptValueSparesNoShorterOne(t *testing.T) {
	r := mustNew(t, Options{Operators: map[string]Operator{"EMAIL_ADDRESS": {Type: opKeep}}})
	assert.Equal(t, []string{"<SECRET>", "<SECRET>@example.com"}, screen(r, under("password", "tr0ub4dor"), under("note", "tr0ub4dor@example.com")))
}

func TestSpreadingARepetitiveValueIsBounded(t *testing.T) {
	var s spreader
	s.add(strings.Repeat("a-", 2000)+"Z", withheldRule, 1)
	text := strings.Repeat("a-", 1<<16) + " " + s.needles[0].text
	assert.Len(t, s.find(text, nil, false, nil), 1)
	assert.Less(t, s.lookUps, len(text))
}
