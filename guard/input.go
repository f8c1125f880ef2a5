package guard

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/scrim/scrim/redactor"
)

// Role says who wrote a message.
type Role string

// The roles.
const (
	RoleSystem Role = "system"
	RoleUser   Role = "user"
	RoleModel  Role = "model"
	RoleTool   Role = "tool"
)

// Message is one text of a conversation. Give tool arguments and results as JSON.
type Message struct {
	Role Role   `json:"role"`
	Text string `json:"text"`
}

// digest stands for a text that the turn has to recognise but should not keep.
type digest [sha256.Size]byte

func digestOf(text string) digest { return sha256.Sum256([]byte(text)) }

// Prompt returns the messages as the model may see them. Call it before every
// model call, with the whole history. The first call of a turn also admits them.
func (t *Turn) Prompt(messages []Message) ([]Message, error) {
	t.mu.Lock()
	admitted := t.admitted
	t.mu.Unlock()
	if !admitted {
		if err := t.Admit(messages); err != nil {
			return nil, err
		}
	}
	texts := make([]string, len(messages))
	safe := slices.Clone(messages)
	err := t.locked(func() error {
		for i, message := range messages {
			texts[i] = message.Text
			if len(t.denied) > 0 && t.denied[digestOf(message.Text)] {
				texts[i] = redactor.Withheld
			}
			t.vault.reserve(texts[i], false)
		}
		results, err := t.screen(t.vault.storing, texts...)
		for i, result := range results {
			safe[i].Text = result.String()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return safe, nil
}

// Admit takes in the conversation so far, oldest message first, and numbers its
// values. Call it again with each message that the user adds during the turn.
//
// The input rules and the checkers judge the messages after the model's last
// one, and may block the turn. Prompt withholds an earlier message that breaks
// a rule, so that a blocked message does not reach the model a turn later.
func (t *Turn) Admit(messages []Message) error {
	firstNew := 0
	for i, message := range messages {
		switch message.Role {
		case RoleModel:
			firstNew = i + 1
		case RoleSystem, RoleUser, RoleTool:
		default:
			return fmt.Errorf("message %d has an unknown role: use system, user, model or tool", i)
		}
	}
	var news []string
	err := t.locked(func() error {
		for i, message := range messages {
			if message.Role == RoleSystem {
				continue // it may differ from turn to turn, and would shift the numbers after it
			}
			safe, broken, err := t.replay(message)
			switch {
			case err != nil:
				return err
			case i < firstNew:
			case broken != nil:
				return t.block(CauseInputRule, broken.name, broken.reply)
			default:
				news = append(news, safe)
			}
		}
		t.vault.renumber()
		return nil
	})
	if err == nil {
		err = t.consult(ToModel, strings.Join(news, "\n"))
	}
	if err != nil {
		return err
	}
	return t.locked(func() error {
		t.admitted = true
		return nil
	})
}

// replay numbers the values in one message, and returns the input rule that it
// breaks. It reads no later message, so each turn numbers an old one alike.
func (t *Turn) replay(message Message) (safe string, broken *rule, err error) {
	// A user can type any placeholder, and one in a tool's result stood for a value
	// in a vault that is gone. The model only repeats those it was given.
	t.vault.reserve(message.Text, message.Role == RoleUser || message.Role == RoleTool)
	if message.Role == RoleUser {
		t.vault.renumber()
	}
	results, err := t.screen(func(record *redactor.Record) { record.ReplaceWith(t.vault.store) }, message.Text)
	if err != nil {
		return "", nil, err
	}
	if message.Role == RoleUser {
		if broken, err = t.firstBroken(t.guard.input, message.Text, results[0], anywhere); broken != nil {
			if t.denied == nil {
				t.denied = map[digest]bool{}
			}
			t.denied[digestOf(message.Text)] = true
		}
	}
	return results[0].String(), broken, err
}
