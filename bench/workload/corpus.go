package workload

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

// Text is a shuffled supply of passages in one language, no two alike.
type Text struct {
	// Origin says where the passages come from: a folder, or "generated".
	Origin   string
	passages []string
}

// LoadText reads the files LANGUAGE-*.jsonl.gz, of {"text"} lines, in the first of folders that has any.
// If none has, it generates about size bytes from a fixed seed.
func LoadText(folders []string, language string, size int) (Text, error) {
	for _, folder := range folders {
		if _, err := os.Stat(folder); err != nil {
			return Text{}, err
		}
		files, err := filepath.Glob(filepath.Join(folder, language+"-*.jsonl.gz"))
		if err != nil {
			return Text{}, err
		}
		var passages []string
		for _, file := range files {
			if passages, err = appendPassages(passages, file); err != nil {
				return Text{}, fmt.Errorf("%s: %w", file, err)
			}
		}
		if len(passages) > 0 {
			return newText(folder, passages), nil
		}
	}
	return newText("generated", generate(language, size)), nil
}

func newText(origin string, passages []string) Text {
	slices.Sort(passages)
	passages = slices.Compact(passages)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(passages), func(i, j int) {
		passages[i], passages[j] = passages[j], passages[i]
	})
	return Text{Origin: origin, passages: passages}
}

func appendPassages(passages []string, path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(unzipped); lines.More(); {
		var line struct{ Text string }
		if err := lines.Decode(&line); err != nil {
			return nil, err
		}
		passages = append(passages, line.Text)
	}
	return passages, nil
}

// take removes passages from this copy of the supply and joins them into about size bytes.
// It returns "" once the supply is spent.
func (t *Text) take(size int) string {
	var joined []byte
	for len(joined) < size && !t.spent() {
		if len(joined) > 0 {
			joined = append(joined, "\n\n"...)
		}
		joined = append(joined, t.passages[0]...)
		t.passages = t.passages[1:]
	}
	return string(joined)
}

func (t *Text) spent() bool { return len(t.passages) == 0 }

// Messages cuts the text into at most count plain prompts of about size bytes.
func Messages(text Text, count, size int) []string {
	var messages []string
	for len(messages) < count && !text.spent() {
		messages = append(messages, text.take(size))
	}
	return messages
}
