package guard

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// maxStreams bounds the buffers that one turn may hold at a time.
const maxStreams = 64

// shortAnswer is the room that a stream starts with.
const shortAnswer = 512

// A Stream is the release buffer for one text that arrives in pieces.
type Stream struct {
	turn    *Turn
	channel Channel
	*buffer
}

// buffer is what a stream holds. The turn's lock guards it.
type buffer struct {
	raw    strings.Builder
	chunks *chunker // nil unless the mode is Chunked
	timer  *time.Timer
	// closed is what to return once the stream has been emptied.
	closed error
}

// Stream opens a release buffer. Close or Discard it.
func (t *Turn) Stream(channel Channel) (*Stream, error) {
	if !channel.takesText() {
		return nil, errChannel
	}
	s := &Stream{turn: t, channel: channel, buffer: &buffer{}}
	err := t.locked(func() error {
		if len(t.streams) == maxStreams {
			return t.fail(CauseTooLarge)
		}
		switch t.use(channel) {
		case Dropped:
			return nil // it holds nothing, so a model may reason for as long as it likes
		case Chunked:
			s.chunks = newChunker(t, channel)
		default:
		}
		if t.streams == nil {
			t.streams = map[*buffer]bool{}
		}
		t.streams[s.buffer] = true
		s.timer = time.AfterFunc(t.guard.release.Timeout, func() {
			_ = s.locked(func() error { return t.fail(CauseTooSlow) }) // the next call returns it
		})
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Mode returns how the stream is released.
func (s *Stream) Mode() Mode { return s.turn.guard.Mode(s.channel) }

// Write adds a piece and returns the text that may be shown now, which in
// Buffered mode is none.
func (s *Stream) Write(piece string) (released string, err error) {
	err = s.locked(func() (err error) {
		if s.Mode() == Dropped {
			return nil
		}
		if s.raw.Len()+len(piece) > s.turn.guard.release.MaxBytes {
			return s.turn.fail(CauseTooLarge)
		}
		if s.raw.Len() == 0 {
			s.raw.Grow(max(len(piece), shortAnswer))
		}
		s.raw.WriteString(piece)
		if s.chunks != nil {
			released, err = s.chunks.advance(s.raw.String(), false)
			s.turn.noteReleased(s.channel, len(released))
		}
		return err
	})
	return released, err
}

// Close ends the text and returns the rest of it.
func (s *Stream) Close() (string, error) {
	var raw, rest string
	var chunks *chunker
	err := s.locked(func() (err error) {
		raw, chunks = s.raw.String(), s.chunks
		s.turn.dropStream(s.buffer, ErrEnded)
		if chunks != nil {
			if rest, err = chunks.advance(raw, true); err == nil {
				s.turn.noteSaid(s.channel, raw)
			}
		}
		return err
	})
	switch {
	case err != nil:
		return "", err
	case chunks == nil:
		return s.turn.Release(s.channel, raw)
	}
	return s.turn.approve(s.channel, chunks.released.String(), rest)
}

// Discard ends the text without releasing what is held, as when the model is interrupted.
func (s *Stream) Discard() {
	s.turn.mu.Lock()
	defer s.turn.mu.Unlock()
	s.turn.dropStream(s.buffer, ErrEnded)
}

// Format prints none of the buffer, whatever the verb.
func (Stream) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, "guard.Stream") }

func (s *Stream) locked(step func() error) error {
	return s.turn.locked(func() error {
		if s.closed != nil {
			return s.closed
		}
		return step()
	})
}

func (t *Turn) dropStreams() {
	t.said = nil
	for b := range t.streams {
		if t.blocked != nil {
			t.dropStream(b, t.blocked) // it stays blocked after Resume
		} else {
			t.dropStream(b, ErrEnded)
		}
	}
}

func (t *Turn) dropStream(b *buffer, why error) {
	if b.closed == nil {
		if b.timer != nil {
			b.timer.Stop()
		}
		*b = buffer{closed: why}
		delete(t.streams, b)
	}
}
