// Command train builds the embedded name models from the files that the scripts
// in training/ prepare. The same files always give the same models.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/names/lexicon"
)

func main() {
	data := flag.String("data", "", "folder of prepared files")
	out := flag.String("out", "", "folder to write the models to")
	only := flag.String("only", "", "train only the latin or the cjk network")
	flag.Parse()
	if err := run(*data, *out, *only); err != nil {
		log.Fatal(err)
	}
}

func run(data, out, only string) error {
	wordBytes, filter, err := buildWords(filepath.Join(data, "characters.tsv.gz"), filepath.Join(data, "words.tsv.gz"))
	if err != nil {
		return err
	}
	words := lexicon.Open(wordBytes, lexicon.EntryBytes)
	files := map[string][]byte{"words.bin": wordBytes, "filter.bin": filter[:]}
	if files["russian.bin"], err = buildRussian(filepath.Join(data, "russian.tsv.gz")); err != nil {
		return err
	}

	if only != "cjk" {
		texts, err := readTexts(filepath.Join(data, "latin"))
		if err != nil {
			return err
		}
		files["latin.bin"] = fit(feature.NewLatin(&words, filter), texts, 6, forgetRareWords(&words))
	}
	if only != "latin" {
		texts, err := readTexts(filepath.Join(data, "cjk"))
		if err != nil {
			return err
		}
		if files["phrases.bin"], err = buildPhrases(filepath.Join(data, "phrases.tsv.gz")); err != nil {
			return err
		}
		phrases, sieve := lexicon.Open(files["phrases.bin"], feature.PhraseBytes), fitSieve(texts)
		files["sieve.bin"] = sieve[:]
		// The sieve knows these texts too well, so a lower seed shows the network what new text lets through.
		files["cjk.bin"] = fit(feature.NewCJK(&words, &phrases, sieve, -feature.SieveScale), texts, 5, nil)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(out, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
