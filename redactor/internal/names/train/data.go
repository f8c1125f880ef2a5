package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/scrim/scrim/redactor/internal/names/feature"
	"github.com/scrim/scrim/redactor/internal/names/lexicon"
	"github.com/scrim/scrim/redactor/internal/names/network"
	"github.com/scrim/scrim/redactor/internal/scan"
)

type span struct {
	Start, End int32
	Type       string
}

type text struct {
	Text  string
	Spans []span
}

// spanOf returns the span that overlaps word, or the zero span.
func (t *text) spanOf(word scan.Word) span {
	for _, s := range t.Spans {
		if s.Start < word.End && word.Start < s.End {
			return s
		}
	}
	return span{}
}

// allowed returns 1 for each label that a word in s may have.
func (s span) allowed(continues bool) (labels network.Odds) {
	inside := 0
	if continues {
		inside = 1
	}
	switch s.Type {
	case "PERSON":
		labels[network.BeginPerson+inside] = 1
	case "LOCATION", "ORGANIZATION":
		labels[network.BeginOther+inside] = 1
	case "MISC", "STREET_ADDRESS", "USERNAME":
		labels[network.BeginOther], labels[network.InsideOther], labels[network.None] = 1, 1, 1
	case "UNKNOWN":
		labels = network.Odds{1, 1, 1, 1, 1}
	default:
		labels[network.None] = 1
	}
	return labels
}

func readGzip(path string) ([]byte, error) {
	packed, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return io.ReadAll(reader)
}

// readTexts reads every file in folder.
func readTexts(folder string) ([]text, error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var texts []text
	for _, file := range files {
		content, err := readGzip(filepath.Join(folder, file.Name()))
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(content) {
			var t text
			if err := json.Unmarshal(line, &t); err != nil {
				return nil, fmt.Errorf("%s: %w", file.Name(), err)
			}
			texts = append(texts, t)
		}
	}
	return texts, nil
}

// readTable calls visit with the words in the first column of each row of a TSV
// file, and the numbers in the named columns. A column that the file lacks is 0.
func readTable(path string, columns []string, visit func(words []scan.Word, values []uint64)) error {
	content, err := readGzip(path)
	if err != nil {
		return err
	}
	header, body, _ := strings.Cut(string(content), "\n")
	names, values := strings.Fields(header), make([]uint64, len(columns))
	var scanned scan.Text
	for line := range strings.Lines(body) {
		fields := strings.Fields(line)
		if len(fields) != len(names) {
			return fmt.Errorf("%s: row %q does not match the header", path, line)
		}
		for i, column := range columns {
			if at := slices.Index(names, column); at >= 0 {
				if values[i], err = strconv.ParseUint(fields[at], 10, 16); err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
			}
		}
		if scanned.Reset(fields[0]); len(scanned.Words) > 0 {
			visit(scanned.Words, values)
		}
	}
	return nil
}

func buildWords(paths ...string) ([]byte, *lexicon.Filter, error) {
	var columns []string
	for _, column := range lexicon.Columns {
		columns = append(columns, column.Name)
	}
	var items []lexicon.Item
	filter := new(lexicon.Filter)
	for _, path := range paths {
		err := readTable(path, columns, func(words []scan.Word, values []uint64) {
			var entry lexicon.Entry
			for i, column := range slices.Backward(lexicon.Columns) {
				entry = entry<<column.Bits | lexicon.Entry(values[i])
			}
			if entry.LowerGate() == lexicon.Always || entry.IsCue() {
				filter.AddNotable(words[0].Key)
			}
			items = append(items, lexicon.Item{Key: words[0].Key, Value: uint64(entry)})
		})
		if err != nil {
			return nil, nil, err
		}
	}
	return lexicon.Build(items, lexicon.EntryBytes), filter, nil
}

func buildPhrases(path string) ([]byte, error) {
	var items []lexicon.Item
	err := readTable(path, []string{"kind", "frequency"}, func(characters []scan.Word, values []uint64) {
		items = append(items, lexicon.Item{Key: feature.KeyOfPhrase(characters), Value: values[0]<<2 | values[1]})
	})
	return lexicon.Build(items, feature.PhraseBytes), err
}

func buildRussian(path string) ([]byte, error) {
	var items []lexicon.Item
	err := readTable(path, []string{"likeness"}, func(words []scan.Word, values []uint64) {
		items = append(items, lexicon.Item{Key: words[0].Key, Value: values[0]})
	})
	return lexicon.Build(items, 1), err
}
