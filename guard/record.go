package guard

import (
	"errors"
	"time"
)

// Channel is a kind of content that leaves the agent.
type Channel string

// The channels.
const (
	// Text is the answer. It alone has to fit the schema.
	Text Channel = "text"
	// Commentary is text that is not the answer, such as "Let me look" before a tool call.
	Commentary Channel = "commentary"
	// Transcript is what the model says in a live session.
	Transcript Channel = "transcript"
	// UserTranscript is what the user says in a live session, shown back as it is
	// heard. It is only redacted; [Turn.Admit] applies the input rules.
	UserTranscript Channel = "user_transcript"
	// ToolArguments is the JSON arguments of a call, as they are stored or shown.
	ToolArguments Channel = "tool_call"
	// ToolOutput is a tool's result or error, as JSON or text.
	ToolOutput Channel = "tool_result"
	// Citation is sources and grounding data, as JSON or text.
	Citation Channel = "citation"
	// Attachment is a file's text. See [Turn.Media] for other files.
	Attachment Channel = "attachment"
	// ErrorMessage is the text of an error.
	ErrorMessage Channel = "error"
	// Internal is reasoning and other events that are not meant for the user.
	Internal Channel = "internal"
	// Audio is live speech. It cannot be screened; see [Turn.Bypass].
	Audio Channel = "audio"
)

func (c Channel) takesText() bool {
	switch c {
	case Text, Commentary, Transcript, UserTranscript, ToolArguments, ToolOutput, Citation, Attachment, ErrorMessage, Internal:
		return true
	default:
		return false
	}
}

// forTools reports whether the channel runs between the model and its tools.
func (c Channel) forTools() bool { return c == ToolArguments || c == ToolOutput }

// Mode is how a channel is released.
type Mode string

// The modes. Users choose between the first two.
const (
	// Buffered releases nothing until the whole text is screened.
	Buffered Mode = "buffered"
	// Chunked releases text as soon as no detector could still claim it.
	Chunked Mode = "chunked"
	// Dropped releases nothing.
	Dropped Mode = "dropped"
	// Unscreened content passes as it is.
	Unscreened Mode = "unscreened"
)

// Verdict is how a turn came out.
type Verdict string

// The verdicts.
const (
	VerdictAllowed Verdict = "allowed"
	// VerdictRedacted means that something was replaced on the way to the model, a tool or the user.
	VerdictRedacted Verdict = "redacted"
	VerdictBlocked  Verdict = "blocked"
	VerdictCanceled Verdict = "canceled"
)

// Cause is why a turn was stopped.
type Cause string

// The causes.
const (
	CauseInputRule       Cause = "input_rule"
	CauseOutputRule      Cause = "output_rule"
	CauseSchema          Cause = "schema"
	CauseChecker         Cause = "checker"
	CauseCheckerFailure  Cause = "checker_failure"
	CauseTooLarge        Cause = "too_large"
	CauseTooSlow         Cause = "too_slow"
	CauseDetectorFailure Cause = "detector_failure"
	CauseCanceled        Cause = "canceled"
)

// Record says what one turn released. It holds none of the turn's text.
type Record struct {
	// Modes has the mode of each channel that the turn used.
	Modes   map[Channel]Mode
	Verdict Verdict
	// Cause and Rule describe the first block, if there was one.
	Cause Cause
	Rule  string
	// BytesReleased counts what was approved for the user; tool data is not included.
	BytesReleased int
	// BytesBeforeBlock is how much of that the user had when an answer was blocked.
	BytesBeforeBlock int
	// FirstContent is the time to the first approved byte, or 0 if there was none.
	FirstContent time.Duration
	Total        time.Duration
	// CheckerFailures has each error or time-out of an outside checker.
	CheckerFailures []CheckerFailure
}

// BlockedError says that the turn is stopped. Show Reply to the user, and nothing more.
type BlockedError struct {
	Cause Cause
	// Rule names the rule or checker, if one is the cause.
	Rule  string
	Reply string
}

func (e *BlockedError) Error() string {
	if e.Rule != "" {
		return "turn blocked: " + string(e.Cause) + " " + e.Rule
	}
	return "turn blocked: " + string(e.Cause)
}

// RefusedError says that a tool must not run. Give Message to the model as the
// tool's result; the turn goes on.
type RefusedError struct {
	Message string
}

func (e *RefusedError) Error() string { return e.Message }

// ErrEnded is returned on use of a turn after End, or of a stream after Close.
var ErrEnded = errors.New("the turn or stream has ended")
