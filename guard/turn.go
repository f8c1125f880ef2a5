package guard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/scrim/scrim/redactor"
)

// A Turn guards one request: a user's message and all the model and tool calls
// that answer it. It is safe for concurrent use.
//
// Once a method has returned a [BlockedError], all of them do.
type Turn struct {
	// The state is behind a pointer so that no copy of a Turn can show it.
	*turnState
}

type turnState struct {
	guard   *Guard
	ctx     context.Context
	unwatch func() bool
	began   time.Time

	mu       sync.Mutex
	vault    *vault
	admitted bool
	denied   map[digest]bool // the user's messages that broke a rule
	cleared  map[question]bool
	streams  map[*buffer]bool
	said     map[Channel]string // the raw end of what each speaker last said
	blocked  *BlockedError
	ended    bool
	record   Record
	answered int // bytes released since the user last spoke
}

// Begin starts a turn. Canceling ctx blocks the turn and clears its vault and buffers.
func (g *Guard) Begin(ctx context.Context) *Turn {
	t := &Turn{&turnState{
		guard: g, ctx: ctx, began: time.Now(), vault: &vault{guard: g},
		record: Record{Modes: map[Channel]Mode{}, Verdict: VerdictAllowed},
	}}
	t.unwatch = context.AfterFunc(ctx, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		_ = t.usable() // it notices the cancellation
	})
	return t
}

// End clears the vault and the buffers, and returns the release record. It may be called again.
func (t *Turn) End() Record {
	t.unwatch()
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.ended {
		_ = t.usable() // a cancellation counts even if no call has met it
		t.ended = true
		t.record.Total = time.Since(t.began)
		t.dropStreams()
		t.vault.clear()
	}
	return t.record
}

// Resume marks the end of one exchange in a live session, where a turn lasts as
// long as the model remembers its placeholders. It lifts a block, so that the
// user can go on. The record keeps the first block.
func (t *Turn) Resume() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.blocked, t.answered, t.said = nil, 0, nil
}

// Format prints none of the turn's contents, whatever the verb.
func (Turn) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, "guard.Turn") }

// MarshalText always fails, so that no encoder stores a vault.
func (Turn) MarshalText() ([]byte, error) { return nil, errors.New("a guard.Turn cannot be marshaled") }

// locked runs step if the turn can go on.
func (t *Turn) locked(step func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.usable(); err != nil {
		return err
	}
	return step()
}

func (t *Turn) usable() error {
	switch {
	case t.ended:
		return ErrEnded
	case t.ctx.Err() != nil:
		t.vault.clear()
		if errors.Is(context.Cause(t.ctx), context.DeadlineExceeded) {
			return t.fail(CauseTooSlow)
		}
		return t.fail(CauseCanceled)
	case t.blocked != nil:
		return t.blocked
	}
	return nil
}

func (t *Turn) fail(cause Cause) error {
	return t.block(cause, "", t.guard.release.FailureReply)
}

func (t *Turn) block(cause Cause, rule, reply string) error {
	if t.blocked == nil {
		t.blocked = &BlockedError{Cause: cause, Rule: rule, Reply: reply}
	}
	t.dropStreams()
	if record := &t.record; record.Cause == "" {
		record.Verdict, record.Cause, record.Rule = VerdictBlocked, cause, rule
		if cause == CauseCanceled {
			record.Verdict = VerdictCanceled
		} else {
			record.BytesBeforeBlock = t.answered
		}
	}
	return t.blocked
}

func (t *Turn) noteChange(changed bool) {
	if changed && t.record.Verdict == VerdictAllowed {
		t.record.Verdict = VerdictRedacted
	}
}

func (t *Turn) noteReleased(channel Channel, bytes int) {
	if bytes == 0 || channel.forTools() || channel == UserTranscript {
		return
	}
	t.record.BytesReleased += bytes
	t.answered += bytes
	if t.record.FirstContent == 0 && channel != Audio {
		t.record.FirstContent = max(time.Since(t.began), 1)
	}
}

// screen redacts texts as one record.
func (t *Turn) screen(prepare func(*redactor.Record), texts ...string) ([]redactor.Sanitized, error) {
	record := t.guard.redactor.NewRecord()
	defer record.Release()
	prepare(record)
	for _, text := range texts {
		record.Add(redactor.Field{}, text)
	}
	record.Screen()
	results := make([]redactor.Sanitized, len(texts))
	for i := range results {
		results[i] = record.Result(redactor.Slot(i))
		if err := t.screenable(results[i]); err != nil {
			return nil, err
		}
		t.noteChange(results[i].Changed())
	}
	return results, nil
}

// screenable blocks the turn if the core could not screen a text.
func (t *Turn) screenable(result redactor.Sanitized) error {
	switch result.Withheld() {
	case redactor.ReasonSize, redactor.ReasonDepth:
		return t.fail(CauseTooLarge)
	case redactor.ReasonFailure:
		return t.fail(CauseDetectorFailure)
	default:
		return nil
	}
}
