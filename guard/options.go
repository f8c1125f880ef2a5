package guard

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/scrim/scrim/internal/texts"
)

// Defaults for [ReleaseOptions] and [Check].
const (
	DefaultMaxBytes     = 4 << 20
	DefaultTimeout      = 5 * time.Minute
	DefaultCheckTimeout = 3 * time.Second
	DefaultReply        = "Sorry, I can't help with that."
	DefaultFailureReply = "Sorry, I couldn't complete that safely. Please try again."
)

// Options is the policy, tagged as users write it under "guard". The zero
// value redacts every channel, trusts no tool and allows no remote image.
type Options struct {
	Release ReleaseOptions `mapstructure:"release"`
	Input   InputOptions   `mapstructure:"input"`
	Output  OutputOptions  `mapstructure:"output"`
	Tools   ToolOptions    `mapstructure:"tools"`
	// Checks are the outside checkers to ask.
	Checks []Check `mapstructure:"-"`
}

// ReleaseOptions says when text reaches the user.
type ReleaseOptions struct {
	// Mode is Buffered, the default, or Chunked.
	Mode Mode `mapstructure:"mode"`
	// Transcripts replaces Mode for live transcripts.
	Transcripts Mode `mapstructure:"transcripts"`
	// InternalEvents forwards the Internal channel, screened, instead of dropping it.
	InternalEvents bool `mapstructure:"internal_events"`
	// MaxBytes bounds one answer, tool call or tool result.
	MaxBytes int `mapstructure:"max_bytes"`
	// Timeout bounds the time for which one stream may stay open.
	Timeout time.Duration `mapstructure:"timeout"`
	// FailureReply replaces an answer that could not be screened.
	FailureReply string `mapstructure:"failure_reply"`
}

// InputOptions is the policy for what the user says.
type InputOptions struct {
	Deny []Rule `mapstructure:"deny"`
}

// OutputOptions is the policy for what the model and its tools say.
type OutputOptions struct {
	Deny []Rule `mapstructure:"deny"`
	// AllowedHosts lists where links and images may point: "example.com",
	// "*.example.com", or "*" for anywhere. Nil allows links to any host, and
	// no remote image. An empty list allows neither.
	AllowedHosts []string `mapstructure:"allowed_hosts"`
	// Schema is a JSON Schema that every answer on the Text channel must fit.
	Schema map[string]any `mapstructure:"schema"`
	// SchemaFile names a file that holds Schema.
	SchemaFile string `mapstructure:"schema_file"`
}

// Patterns is a list of regular expressions. In YAML, a lone string is one of them.
type Patterns = texts.List

// A Rule blocks the turn when a text holds one of its terms, patterns or entities.
type Rule struct {
	// Name identifies the rule in the release record.
	Name     string   `mapstructure:"name"`
	Terms    []string `mapstructure:"terms"`
	Patterns Patterns `mapstructure:"patterns"`
	Entities []string `mapstructure:"entities"`
	// AllowedContexts are regular expressions that ignore case. A hit that lies
	// wholly inside a match of one does not block.
	AllowedContexts Patterns `mapstructure:"allowed_contexts"`
	// Reply is shown to the user in place of an answer.
	Reply string `mapstructure:"reply"`
}

// ToolOptions is the policy for tool calls. Tool names may be globs.
type ToolOptions struct {
	// Trusted tools get real values in their arguments. Others get placeholders.
	Trusted []string   `mapstructure:"trusted"`
	Rules   []ToolRule `mapstructure:"rules"`
}

// A ToolRule refuses a call before the tool runs.
type ToolRule struct {
	Tool string `mapstructure:"tool"`
	// Deny is a CEL expression over tool, the name, and args, as the tool would get them.
	Deny string `mapstructure:"deny"`
	// Message tells the model why the call was refused.
	Message string `mapstructure:"message"`
}

func (o ReleaseOptions) withDefaults() (ReleaseOptions, error) {
	o.Mode = cmp.Or(o.Mode, Buffered)
	o.MaxBytes = cmp.Or(o.MaxBytes, DefaultMaxBytes)
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	o.FailureReply = cmp.Or(o.FailureReply, DefaultFailureReply)
	errs := []error{checkMode("release::mode", o.Mode), checkMode("release::transcripts", cmp.Or(o.Transcripts, Buffered))}
	if o.MaxBytes < 0 {
		errs = append(errs, errors.New(`"release::max_bytes" must be positive`))
	}
	return o, errors.Join(append(errs, CheckTimeout("release::timeout", o.Timeout))...)
}

func checkMode(key string, mode Mode) error {
	if mode != Buffered && mode != Chunked {
		return fmt.Errorf("%q: unknown mode %q: use %q or %q", key, mode, Buffered, Chunked)
	}
	return nil
}

// CheckTimeout refuses a time limit that is too short to be meant: in YAML, a
// number without a unit is nanoseconds.
func CheckTimeout(key string, limit time.Duration) error {
	if limit < time.Millisecond {
		return fmt.Errorf("%q is %v: give at least 1ms, with a unit, such as 30s", key, limit)
	}
	return nil
}
