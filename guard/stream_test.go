package guard_test

import (
	"context"
	"encoding/base64"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/scrim/scrim/guard"
)

func TestBufferedReleasesNothingEarly(t *testing.T) {
	turn := begin(t, guard.Options{})
	s, err := turn.Stream(guard.Text)
	require.NoError(t, err)
	for _, piece := range []string{filler, "SYNTHETIC-", "PRIV", "ATE-42 ", filler} {
		released, err := s.Write(piece)
		require.NoError(t, err)
		require.Empty(t, released)
	}
	whole, err := s.Close()
	require.NoError(t, err)
	require.Equal(t, filler+"<MARKER> "+filler, whole)

	record := turn.End()
	require.Equal(t, map[guard.Channel]guard.Mode{guard.Text: guard.Buffered}, record.Modes)
	require.Equal(t, guard.VerdictRedacted, record.Verdict)
	require.Equal(t, len(whole), record.BytesReleased)
	require.Positive(t, record.FirstContent)
}

func TestChunkedKeepsUpWithProse(t *testing.T) {
	for _, prose := range []string{filler, "I wrote to <EMAIL_ADDRESS>, " + filler, "包裹在夜里从一个仓库运到下一个仓库，最后到了河边的小镇。"} {
		s, err := begin(t, guard.Options{Release: chunked}).Stream(guard.Text)
		require.NoError(t, err)
		held := 0
		for _, piece := range cutEvery(strings.Repeat(prose, 20), 6) {
			released, err := s.Write(piece)
			require.NoError(t, err)
			held += len(piece) - len(released)
			require.Less(t, held, 256)
		}
	}
}

func TestALateBlockIsRecorded(t *testing.T) {
	turn := begin(t, guard.Options{Release: chunked, Output: guard.OutputOptions{Deny: denials}})
	s, err := turn.Stream(guard.Text)
	require.NoError(t, err)
	early, err := s.Write(filler + "see TKT-123")
	require.NoError(t, err)
	_, err = s.Write("456 " + filler)
	requireBlocked(t, err, guard.CauseOutputRule)
	turn.Resume()
	_, err = s.Close()
	requireBlocked(t, err, guard.CauseOutputRule)
	require.NotEmpty(t, early)
	require.Equal(t, len(early), turn.End().BytesBeforeBlock)
}

func TestChunkedRulesStopBeforeTheHit(t *testing.T) {
	g := newGuard(t, guard.Options{Release: chunked, Output: guard.OutputOptions{Deny: denials}})
	for text, rule := range ruleCases {
		for _, size := range []int{1, 5, 40} {
			shown, err := stream(g, cutEvery(filler+text+" "+filler+filler, size)...)
			if rule == "" {
				require.NoError(t, err, text)
				continue
			}
			require.Equal(t, rule, requireBlocked(t, err, guard.CauseOutputRule).Rule)
			require.NotRegexp(t, "Operation\n|ope\u200b|on operation|TKT|4111|CREDIT", shown)
		}
	}
}

func TestLimitsClearTheBuffer(t *testing.T) {
	for cause, provoke := range map[guard.Cause]func(*guard.Stream, context.CancelFunc){
		guard.CauseTooLarge: func(s *guard.Stream, _ context.CancelFunc) { _, _ = s.Write(filler) },
		guard.CauseTooSlow:  func(*guard.Stream, context.CancelFunc) { time.Sleep(guard.DefaultTimeout + time.Second) },
		guard.CauseCanceled: func(_ *guard.Stream, cancel context.CancelFunc) { cancel() },
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			turn := newGuard(t, guard.Options{Release: guard.ReleaseOptions{MaxBytes: 100, FailureReply: "Later."}}).Begin(ctx)
			s, err := turn.Stream(guard.Text)
			require.NoError(t, err)
			_, err = s.Write("Hello")
			require.NoError(t, err)
			provoke(s, cancel)
			rest, err := s.Close()
			require.Empty(t, rest)
			require.Equal(t, "Later.", requireBlocked(t, err, cause).Reply)
			require.Equal(t, cause, turn.End().Cause)
		})
	}
}

func TestDroppedReasoningMayTakeLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, err := begin(t, guard.Options{}).Stream(guard.Internal)
		require.NoError(t, err)
		time.Sleep(2 * guard.DefaultTimeout)
		rest, err := s.Close()
		require.NoError(t, err)
		require.Empty(t, rest)
	})
}

// samples returns values in the forms that a model writes them, and text that only looks like one.
func samples(random *rand.Rand) []string {
	token := func(length int) string {
		const alphabet = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"
		letters := make([]byte, length)
		for i := range letters {
			letters[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(letters)
	}
	long := strings.TrimSuffix(filler, ". ")
	wrapped := strings.Join(cutEvery(base64.StdEncoding.EncodeToString([]byte(strings.Repeat(filler, 12)+kim)), 76), "\n")
	return []string{
		kim, marker, "project   blue\nbird", "ACC 1234 5678", "+1 415-555-0132", "+44 20 7946 0958", "(212) 555-0147",
		"call me on 6175550188", "4111 1111 1111 1111", "card number 5 5 5 5 5 5 5 5 5 5 5 5 4 4 4 4", "DE89 3704 0044 0532 0130 00",
		"536-22-8174", "my SSN is 412681935", "203.0.113.77", "2001:db8::8a2e:370:7334", "born on March 3, 1987", "NI number AB 12 34 56 C",
		"742 Evergreen Terrace, Apt 4, Springfield, IL 62704", "我的电话是13812345678，请在下午联系我", "ｋｉｍ＠ｅｘａｍｐｌｅ．ｎｅｔ",
		`lee\u0040example.org`, "lee&#64;example.de", "https://ok.example/?to=lee%40example.fr&x=1", "![x](https://bad.example/x.png)",
		"`https://bad.example`", "ghp_" + token(36), "my password is " + token(10) + "9", token(32) + " is my api key",
		"Authorization: Bearer " + token(40) + "\n", `passphrase = "` + token(9) + " " + long + `"`, "<password>" + token(9) + " " + long + "</password>",
		"\n-----BEGIN PRIVATE KEY-----\n" + strings.Repeat(token(64)+"\n", 40) + "-----END PRIVATE KEY-----\n", "\n" + wrapped + "\n",
		`{"note": "` + filler + filler + filler + `", "user": {"dob": "1990-04-02", "ssn": 219099998}, "order_id": 4155550177}`,
		"kim [at] example [dot] net", "kim dot lee at example dot com", "ring 020 7946\n0813", "your PIN?\nCustomer: 4821\n", "482913 is your verification code",
		"```\nlet x = {a: [1, 2]};\n```\n", "order 20240117 of 3.5 kg", "it's \"quoted\"", "é", filler, long + "\n\n",
	}
}

func TestEverySplitGivesTheSameOutput(t *testing.T) {
	hosts := guard.OutputOptions{AllowedHosts: []string{"ok.example"}}
	whole, inChunks := newGuard(t, guard.Options{Output: hosts}), newGuard(t, guard.Options{Output: hosts, Release: chunked})
	check := func(text string, pieces []string) {
		want, err := stream(whole, text)
		require.NoError(t, err)
		got, err := stream(inChunks, pieces...)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	random := rand.New(rand.NewPCG(1, 2))
	all := samples(random)
	for _, sample := range all {
		text := filler + sample + " " + filler
		check(text, cutEvery(text, 1))
		for cut := len(filler); cut < len(text); cut += 1 + len(sample)/200 {
			check(text, []string{text[:cut], text[cut:]})
		}
	}
	for range 150 {
		var text string
		for _, i := range random.Perm(len(all))[:6] {
			text += all[i] + []string{" ", ", ", ". ", "\n", " and then "}[random.IntN(5)]
		}
		var pieces []string
		for rest, most := text, 1+random.IntN(60); rest != ""; {
			size := min(len(rest), 1+random.IntN(most))
			pieces, rest = append(pieces, rest[:size]), rest[size:]
		}
		check(text, pieces)
	}
}

func TestAValueSpreadsForward(t *testing.T) {
	far := strings.Repeat(filler, 5)
	shown, err := stream(newGuard(t, guard.Options{Release: chunked}), cutEvery("Call me on 4155550132 "+far+"4155550132 "+far, 9)...)
	require.NoError(t, err)
	require.Equal(t, "Call me on <PHONE_NUMBER> "+far+"<PHONE_NUMBER> "+far, shown)
}

// FuzzStream checks that chunked release loses no clean text, and lets out no
// planted value that the whole text would lose.
func FuzzStream(f *testing.F) {
	for _, sample := range samples(rand.New(rand.NewPCG(3, 4))) {
		f.Add(sample[:min(len(sample), 200)], "", uint8(3))
	}
	anyHost := guard.OutputOptions{AllowedHosts: []string{"*"}}
	whole, inChunks := newGuard(f, guard.Options{Output: anyHost}), newGuard(f, guard.Options{Output: anyHost, Release: chunked})
	f.Fuzz(func(t *testing.T, before, after string, size uint8) {
		for _, planted := range []string{"", kim, marker} {
			text := before + " " + planted + " " + after + " " + filler
			want, err := stream(whole, text)
			if err != nil {
				continue
			}
			got, err := stream(inChunks, cutEvery(text, int(size)+1)...)
			if err == nil && want == text {
				require.Equal(t, text, got)
			}
			if !strings.Contains(want, planted) {
				require.NotContains(t, got, planted)
			}
		}
	})
}
