package guard

import (
	"errors"
	"fmt"
	"mime"
)

var errChannel = errors.New("unknown channel")

// Release screens one whole text and returns what may be shown. It redacts the
// text and applies the output rules, the link policy, the schema and the
// checkers. JSON stays JSON.
func (t *Turn) Release(channel Channel, text string) (string, error) {
	if !channel.takesText() {
		return "", errChannel
	}
	var safe string
	err := t.locked(func() (err error) {
		if t.use(channel) != Dropped {
			safe, err = t.screenWhole(channel, text)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return t.approve(channel, safe, safe)
}

func (t *Turn) use(channel Channel) Mode {
	mode := t.guard.Mode(channel)
	t.record.Modes[channel] = mode
	return mode
}

func (t *Turn) screenWhole(channel Channel, raw string) (string, error) {
	if len(raw) > t.guard.release.MaxBytes {
		return "", t.fail(CauseTooLarge)
	}
	text, err := t.mend(channel, raw)
	if err != nil {
		return "", err
	}
	prepare := t.vault.reading
	if channel.forTools() {
		prepare = t.vault.storing // a trusted tool may need these values later
		t.vault.reserve(text, false)
	}
	results, err := t.screen(prepare, text)
	if err != nil {
		return "", err
	}
	safe := results[0].String()
	broken, err := t.firstBroken(t.guard.rulesFor(channel), text, results[0], anywhere)
	switch {
	case err != nil:
		return "", err
	case broken != nil:
		return "", t.block(CauseOutputRule, broken.name, broken.reply)
	}
	if filter := t.guard.linkFilterFor(channel); filter != nil {
		safe = filter.write(safe, true)
		t.noteChange(filter.changed())
	}
	if channel == Text && t.guard.schema != nil && !t.guard.schema.accepts(safe) {
		return "", t.fail(CauseSchema)
	}
	t.noteSaid(channel, raw)
	return safe, nil
}

func (g *Guard) rulesFor(channel Channel) []*rule {
	if channel == UserTranscript {
		return nil
	}
	return g.output
}

// approve asks the checkers about a whole screened text, and then releases the
// rest of it that the user does not have yet.
func (t *Turn) approve(channel Channel, whole, rest string) (string, error) {
	var err error
	switch channel {
	case ToolOutput:
		err = t.consult(ToModel, whole) // it can carry an injected prompt
	case UserTranscript, ErrorMessage:
	default:
		err = t.consult(FromModel, whole)
	}
	if err == nil {
		err = t.locked(func() error {
			t.noteReleased(channel, len(rest))
			return nil
		})
	}
	if err != nil {
		return "", err
	}
	return rest, nil
}

// Media decides on an image, a recording or another file that cannot be
// screened, on its way to the model or to the user. It returns the text to put
// in the file's place, or "" if the redactor is set to keep media.
func (t *Turn) Media(mimeType string, size int) (placeholder string, err error) {
	const longestType = 100
	kind, _, invalid := mime.ParseMediaType(mimeType)
	if invalid != nil || len(kind) > longestType {
		kind = "application/octet-stream"
	}
	err = t.locked(func() error {
		if t.guard.redactor.KeepsMedia() {
			t.record.Modes[Attachment] = Unscreened
			return nil
		}
		t.use(Attachment)
		t.noteChange(true)
		placeholder = fmt.Sprintf("<MEDIA %s %d bytes>", kind, size)
		return nil
	})
	return placeholder, err
}

// Bypass records that so many bytes of live audio are going to the user
// unscreened. After an error, send no more.
func (t *Turn) Bypass(size int) error {
	return t.locked(func() error {
		t.use(Audio)
		t.noteReleased(Audio, max(size, 0))
		return nil
	})
}
