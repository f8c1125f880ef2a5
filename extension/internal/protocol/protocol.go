// Package protocol maps the JSON messages of the turn endpoint onto a guard.Turn.
// docs/guard.md describes them.
package protocol

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/scrim/scrim/guard"
)

type request struct {
	ID       int64           `json:"id"`
	Op       string          `json:"op"`
	Messages []guard.Message `json:"messages"`
	Channel  guard.Channel   `json:"channel"`
	Stream   int64           `json:"stream"`
	Text     string          `json:"text"`
	Last     bool            `json:"last"`
	Tool     string          `json:"tool"`
	Args     jsontext.Value  `json:"args"`
	MIMEType string          `json:"mime_type"`
	Size     int             `json:"size"`
}

type reply struct {
	ID      int64          `json:"id"`
	Text    *string        `json:"text,omitzero"`
	Mode    guard.Mode     `json:"mode,omitzero"`
	Texts   []string       `json:"texts,omitzero"`
	Args    jsontext.Value `json:"args,omitzero"`
	Record  *record        `json:"record,omitzero"`
	Refused string         `json:"refused,omitzero"`
	Blocked *blocked       `json:"blocked,omitzero"`
	Error   string         `json:"error,omitzero"`
}

type blocked struct {
	Cause guard.Cause `json:"cause"`
	Rule  string      `json:"rule"`
	Reply string      `json:"reply"`
}

type record struct {
	Modes               map[guard.Channel]guard.Mode `json:"modes"`
	Verdict             guard.Verdict                `json:"verdict"`
	Cause               guard.Cause                  `json:"cause"`
	Rule                string                       `json:"rule"`
	BytesReleased       int                          `json:"bytes_released"`
	BytesBeforeBlock    int                          `json:"bytes_before_block"`
	FirstContentSeconds float64                      `json:"first_content_seconds"`
	TotalSeconds        float64                      `json:"total_seconds"`
	CheckerFailures     int                          `json:"checker_failures"`
}

// Session is the server's side of one connection. It serves one goroutine.
type Session struct {
	turn    *guard.Turn
	streams map[int64]*guard.Stream
	ended   bool
}

// NewSession returns a session that drives turn.
func NewSession(turn *guard.Turn) *Session {
	return &Session{turn: turn, streams: map[int64]*guard.Stream{}}
}

// Ended reports whether the client has ended the turn.
func (s *Session) Ended() bool { return s.ended }

// anyText lets half a surrogate pair through as U+FFFD: a model's stream may be cut there.
var anyText = jsontext.AllowInvalidUTF8(true)

// Answer returns the reply to one request. No error in it quotes the request.
func (s *Session) Answer(message []byte) []byte {
	var in request
	var out reply
	err := json.Unmarshal(message, &in, json.RejectUnknownMembers(true), anyText)
	if err != nil {
		err = errors.New("the request is not JSON, or has a field that is unknown, repeated or of the wrong type")
	} else {
		out, err = s.dispatch(&in)
	}
	if stop, ok := errors.AsType[*guard.BlockedError](err); ok {
		out = reply{Blocked: &blocked{stop.Cause, stop.Rule, stop.Reply}}
	} else if refusal, ok := errors.AsType[*guard.RefusedError](err); ok {
		out = reply{Refused: refusal.Message}
	} else if err != nil {
		out = reply{Error: err.Error()}
	}
	out.ID = in.ID
	encoded, err := json.Marshal(&out, anyText)
	if err != nil {
		encoded, _ = json.Marshal(reply{ID: in.ID, Error: "the reply could not be encoded"})
	}
	return encoded
}

func (s *Session) dispatch(in *request) (reply, error) {
	switch in.Op {
	case "admit":
		return reply{}, s.turn.Admit(in.Messages)
	case "prompt":
		safe, err := s.turn.Prompt(in.Messages)
		texts := make([]string, len(safe))
		for i, message := range safe {
			texts[i] = message.Text
		}
		return reply{Texts: texts}, err
	case "release":
		return text(s.turn.Release(in.Channel, in.Text))
	case "chunk":
		return s.chunk(in)
	case "discard":
		s.discard(in.Stream)
		return reply{}, nil
	case "tool_call":
		args, err := s.turn.ToolCall(in.Tool, []byte(in.Args))
		return reply{Args: []byte(args)}, err
	case "media":
		return text(s.turn.Media(in.MIMEType, in.Size))
	case "audio":
		return reply{}, s.turn.Bypass(in.Size)
	case "resume":
		s.turn.Resume()
		return reply{}, nil
	case "end":
		s.ended = true
		r := s.turn.End()
		return reply{Record: &record{
			r.Modes, r.Verdict, r.Cause, r.Rule, r.BytesReleased, r.BytesBeforeBlock,
			r.FirstContent.Seconds(), r.Total.Seconds(), len(r.CheckerFailures),
		}}, nil
	}
	return reply{}, errors.New("unknown op")
}

func text(released string, err error) (reply, error) { return reply{Text: &released}, err }

// maxStreamIDs bounds the streams that a client may leave open, blocked ones included.
const maxStreamIDs = 1024

// chunk opens the stream at its first piece.
func (s *Session) chunk(in *request) (_ reply, err error) {
	stream := s.streams[in.Stream]
	if stream == nil {
		if len(s.streams) == maxStreamIDs {
			return reply{}, errors.New("too many streams were left open")
		}
		if stream, err = s.turn.Stream(in.Channel); err != nil {
			return reply{}, err
		}
		s.streams[in.Stream] = stream
	}
	released, err := stream.Write(in.Text)
	if in.Last {
		var rest string
		rest, err = stream.Close() // it fails too if Write has
		released += rest
		s.discard(in.Stream)
	}
	return reply{Text: &released, Mode: stream.Mode()}, err
}

func (s *Session) discard(id int64) {
	if stream := s.streams[id]; stream != nil {
		stream.Discard()
		delete(s.streams, id)
	}
}
