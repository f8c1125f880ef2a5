package guard_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/guard"
)

// say releases each text as an answer of its own, and returns what the user gets of the last.
func say(turn *guard.Turn, texts ...string) (shown string, err error) {
	for _, text := range texts {
		s, err := turn.Stream(guard.Text)
		if err != nil {
			return "", err
		}
		shown = ""
		for _, piece := range cutEvery(text, 7) {
			released, err := s.Write(piece)
			if shown += released; err != nil {
				return shown, err
			}
		}
		rest, err := s.Close()
		if shown += rest; err != nil {
			return shown, err
		}
	}
	return shown, nil
}

func TestAValueSplitOverWholeTexts(t *testing.T) {
	for _, release := range []guard.ReleaseOptions{{}, chunked} {
		for _, texts := range [][]string{
			{"write to kim", "@example.com now", "<EMAIL_ADDRESS> now"},
			{"card 4111 1111", " 1111 1111.", "<CREDIT_CARD>."},
			{"case SYNTHETIC-", "PRIVATE", "-42 is open", "<MARKER> is open"},
			{"my password is", " hunter22, so type hunter22", " <SECRET>, so type <SECRET>"},
			{"write to " + kim, "Your refund is on its way", "Your refund is on its way"}, // a new sentence
			{"write to " + kim, "Done. It is sent", "Done. It is sent"},
			{"write to " + kim, "Status:\nsent", "Status:\nsent"},
			{"call 415-555-0132.", " 12 parcels left", " 12 parcels left"},
		} {
			for _, more := range []string{"", ". " + filler + filler} {
				said, last := texts[:len(texts)-2:len(texts)-2], texts[len(texts)-2]
				shown, err := say(begin(t, guard.Options{Release: release}), append(said, last+more)...)
				require.NoError(t, err)
				assert.Equal(t, texts[len(texts)-1], strings.TrimSuffix(shown, more))
			}
		}
	}
}

func TestADeniedTermSplitOverWholeTexts(t *testing.T) {
	for _, release := range []guard.ReleaseOptions{{}, chunked} {
		shown, err := say(begin(t, guard.Options{Release: release, Output: guard.OutputOptions{Deny: denials}}), "see TKT-123", "456 "+filler)
		requireBlocked(t, err, guard.CauseOutputRule)
		assert.Empty(t, shown)
	}
}
