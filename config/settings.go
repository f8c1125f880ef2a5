// Package config holds Scrim's settings as users write them in the Collector's
// YAML, with their defaults and their validation.
package config

import (
	"go.opentelemetry.io/collector/config/configopaque"

	"github.com/scrim/scrim/internal/texts"
	"github.com/scrim/scrim/redactor"
)

// The values of message_content and media.
const (
	Screen   = "screen"
	Withhold = "withhold"
	Keep     = "keep"
)

// Settings are the settings of pii_redaction, which pii_split and pii_api share.
// The zero value means the defaults.
//
// A setting whose default is not its zero value is a pointer, because confmap
// decodes a key with no value ("audit:", or an unset variable) to zero.
type Settings struct {
	// Entities limits detection to these entities. Custom ones are always on.
	Entities []string `mapstructure:"entities,omitempty"`
	// ExcludeEntities switches these entities off.
	ExcludeEntities []string `mapstructure:"exclude_entities,omitempty"`
	// PhoneRegions are the plans tried for numbers without a country code.
	PhoneRegions []string `mapstructure:"phone_regions,omitempty"`
	// NameThreshold is the lowest score that counts as a person's name.
	NameThreshold *float64 `mapstructure:"name_threshold"`
	// Custom adds the user's own entities.
	Custom []Custom `mapstructure:"custom"`
	// Allow exempts findings.
	Allow Allow `mapstructure:"allow"`
	// Operators says what replaces a finding, by entity or under DEFAULT.
	Operators map[string]Operator `mapstructure:"operators"`
	// HashKey keys the hash operator and the suffix that keeps metric series apart.
	HashKey configopaque.String `mapstructure:"hash_key"`
	// EncryptionKeys serve the encrypt operator: the first encrypts, all decrypt.
	EncryptionKeys []EncryptionKey `mapstructure:"encryption_keys"`
	// Fields sets an action by key. The first match wins.
	Fields []FieldRule `mapstructure:"fields"`
	// MessageContent is Screen or Withhold.
	MessageContent string `mapstructure:"message_content"`
	// ChunkEvents names more events whose text is one piece of a stream.
	ChunkEvents []string `mapstructure:"chunk_events"`
	// Media is Withhold or Keep.
	Media string `mapstructure:"media"`
	// Audit adds pii.redacted to a changed span or log record.
	Audit *bool `mapstructure:"audit"`
	// Limits bounds the work on one value.
	Limits Limits `mapstructure:"limits"`
	// UnscreenedPipelines may export raw data. The converter reads it.
	UnscreenedPipelines []string `mapstructure:"unscreened_pipelines"`
}

// Texts is a list whose items may hold commas.
type Texts = texts.List

// Custom is an entity found by a pattern or by a list of terms.
type Custom struct {
	Entity    string   `mapstructure:"entity"`
	Pattern   string   `mapstructure:"pattern"`
	Terms     Texts    `mapstructure:"terms"`
	TermsFile string   `mapstructure:"terms_file"`
	Context   []string `mapstructure:"context"`
	Score     float64  `mapstructure:"score"`
}

// Allow lists the findings that stay as they are.
type Allow struct {
	Values   Texts `mapstructure:"values"`
	Patterns Texts `mapstructure:"patterns"`
}

// Operator is what happens to the findings of one entity.
type Operator struct {
	Type      string  `mapstructure:"type"`
	NewValue  *string `mapstructure:"new_value"`
	KeepFirst int     `mapstructure:"keep_first"`
	KeepLast  int     `mapstructure:"keep_last"`
	MaskChar  string  `mapstructure:"mask_char"`
}

// EncryptionKey is a key and the id that its tokens carry.
type EncryptionKey struct {
	ID  string              `mapstructure:"id"`
	Key configopaque.String `mapstructure:"key"`
}

// FieldRule applies an action to the values under keys that match a glob.
type FieldRule struct {
	Keys   []string `mapstructure:"keys"`
	Action string   `mapstructure:"action"`
}

// Limits are the bounds past which a value is withheld without being screened.
type Limits struct {
	MaxValueBytes *int `mapstructure:"max_value_bytes"`
	MaxDepth      *int `mapstructure:"max_depth"`
}

// Default returns the settings of a bare "pii_redaction:", spelled out.
func Default() Settings {
	return Settings{
		NameThreshold:  new(float64(redactor.DefaultNameThreshold)),
		MessageContent: Screen,
		Media:          Withhold,
		Audit:          new(true),
		Limits: Limits{
			MaxValueBytes: new(int(redactor.DefaultMaxValueBytes)),
			MaxDepth:      new(int(redactor.DefaultMaxDepth)),
		},
	}
}

// Audits reports whether changed records get the pii.redacted attribute.
func (s Settings) Audits() bool { return s.Audit == nil || *s.Audit }
