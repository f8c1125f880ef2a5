package lexicon

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/scrim/scrim/redactor/internal/scan"
)

func TestTableAndFilterKeepWhatWasAdded(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	items, filter := make([]Item, 50_000), new(Filter)
	for i := range items {
		items[i] = Item{rng.Uint64(), rng.Uint64()>>24 | 1}
		filter.AddNotable(items[i].Key)
	}
	table := Open(Build(items, EntryBytes), EntryBytes)

	var lost, lostEarly, unfiltered, strangers, falselyPassed int
	count := func(n *int, happened bool) {
		if happened {
			*n++
		}
	}
	for i, item := range items {
		count(&lost, table.Get(item.Key) != item.Value)
		count(&lostEarly, table.Get(item.Key) != item.Value && i < len(items)/10)
		count(&unfiltered, !filter.IsNotable(item.Key))
		count(&strangers, table.Get(rng.Uint64()) != 0)
		count(&falselyPassed, filter.IsNotable(rng.Uint64()))
	}
	assert.Zero(t, lostEarly)
	assert.Zero(t, unfiltered)
	assert.Less(t, lost, len(items)/1000)
	assert.Less(t, strangers, len(items)/2000)
	assert.Less(t, falselyPassed, len(items)/100)
}

func TestColumnsMatchTheAccessors(t *testing.T) {
	for at, shift := 0, 0; at < len(Columns); at, shift = at+1, shift+Columns[at].Bits {
		highest := 1<<Columns[at].Bits - 1
		e := Entry(highest) << shift
		got := []int{
			int(e.Cluster()), int(e.AnyCase()), int(e.Entity()), int(e.Person()), int(e.Given()), int(e.Surname()),
			int(e.Capitals()), int(e.Frequency()), int(e.Language()), int(e.CapitalGate()), int(e.LowerGate()), 0,
			int(e.Precedes()), int(e.Follows()),
		}
		if e.IsCue() {
			got[len(got)-3] = 1
		}
		want := make([]int, len(Columns))
		want[at] = highest
		assert.Equal(t, want, got, Columns[at].Name)
	}
}

func TestFastSiftAgreesWithPortable(t *testing.T) {
	rng, filter := rand.New(rand.NewPCG(1, 2)), new(Filter)
	for range 200_000 {
		filter.AddNotable(rng.Uint64())
	}
	firsts := [256]uint8{'b': 1, 'c': 2}
	for count := range 65 {
		words := make([]scan.Word, count)
		for i := range words {
			words[i] = scan.Word{Key: rng.Uint64(), Start: rng.Int32N(3)}
		}
		assert.Equal(t, filter.siftPortable("abc", words, &firsts), filter.Sift("abc", words, &firsts))
	}
}
