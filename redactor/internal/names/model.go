package names

import (
	_ "embed" // for the models

	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/names/lexicon"
	"github.com/scrim/scrim/redactor/internal/names/network"
)

// `make model` writes these files. They are used where they lie, with no parsing.
var (
	//go:embed model/words.bin
	wordsFile []byte
	//go:embed model/filter.bin
	filterFile []byte
	//go:embed model/latin.bin
	latinFile []byte
	//go:embed model/phrases.bin
	phrasesFile []byte
	//go:embed model/sieve.bin
	sieveFile []byte
	//go:embed model/cjk.bin
	cjkFile []byte
	//go:embed model/russian.bin
	russianFile []byte

	words        = lexicon.Open(wordsFile, lexicon.EntryBytes)
	filter       = (*lexicon.Filter)(filterFile)
	latinNetwork = network.Open(latinFile)
	phrases      = lexicon.Open(phrasesFile, feature.PhraseBytes)
	sieve        = (*feature.Sieve)(sieveFile)
	russian      = lexicon.Open(russianFile, 1)
	cjkNetwork   = network.Open(cjkFile)
)
