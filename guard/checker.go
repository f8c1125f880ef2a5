package guard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// Direction says which way a text is going.
type Direction int

// The directions.
const (
	// ToModel is a user's message or a tool's result.
	ToModel Direction = iota
	// FromModel is what the model wrote.
	FromModel
)

// A Checker is an outside judge of text, such as a prompt injection detector.
// It is given sanitized text only, and is called from many goroutines.
type Checker interface {
	Check(ctx context.Context, direction Direction, text string) (flagged bool, err error)
}

// Check is a checker and the terms on which it is asked.
type Check struct {
	// Name identifies the checker in the release record.
	Name    string
	Checker Checker
	Timeout time.Duration
	// FailOpen lets a text pass when the checker fails or times out.
	FailOpen bool
	// Reply is shown to the user when the checker flags a text.
	Reply string
}

// CheckerFailure is one call on which a checker gave no verdict.
type CheckerFailure struct {
	Checker string
	Err     error
}

// question is a text that the checkers were asked about.
type question struct {
	direction Direction
	text      digest
}

// maxRemembered bounds what a long live session keeps of the checkers' answers.
const maxRemembered = 1024

func prepareChecks(given []Check) ([]Check, error) {
	checks := slices.Clone(given)
	for i := range checks {
		check, place := &checks[i], fmt.Sprintf("checkers::%d", i)
		check.Name = cmp.Or(check.Name, place)
		check.Reply = cmp.Or(check.Reply, DefaultReply)
		check.Timeout = cmp.Or(check.Timeout, DefaultCheckTimeout)
		if check.Checker == nil {
			return nil, fmt.Errorf("%q has no checker", place)
		}
		if err := CheckTimeout(place+"::timeout", check.Timeout); err != nil {
			return nil, err
		}
	}
	return checks, nil
}

type answer struct {
	flagged bool
	err     error
}

// consult asks all the checkers at once, without holding the turn's lock.
func (t *Turn) consult(direction Direction, text string) error {
	checks := t.guard.checks
	if len(checks) == 0 || strings.TrimSpace(text) == "" {
		return nil
	}
	asked := question{direction, digestOf(text)}
	t.mu.Lock()
	cleared := t.cleared[asked]
	t.mu.Unlock()
	if cleared {
		return nil
	}
	answers := make([]answer, len(checks))
	var pending sync.WaitGroup
	for i := range checks {
		pending.Go(func() { answers[i] = checks[i].ask(t.ctx, direction, text) })
	}
	pending.Wait()
	return t.locked(func() error { return t.weigh(asked, answers) })
}

func (t *Turn) weigh(asked question, answers []answer) (err error) {
	checks := t.guard.checks
	for i, a := range answers {
		if a.flagged {
			err = t.block(CauseChecker, checks[i].Name, checks[i].Reply)
		}
	}
	for i, a := range answers {
		if a.err != nil && len(t.record.CheckerFailures) < maxRemembered {
			t.record.CheckerFailures = append(t.record.CheckerFailures, CheckerFailure{checks[i].Name, a.err})
		}
		if a.err != nil && !checks[i].FailOpen {
			err = t.block(CauseCheckerFailure, checks[i].Name, t.guard.release.FailureReply)
		}
	}
	if err == nil {
		if t.cleared == nil || len(t.cleared) == maxRemembered {
			t.cleared = map[question]bool{}
		}
		t.cleared[asked] = true
	}
	return err
}

// ask returns in time even if the checker ignores its context or panics.
func (c *Check) ask(ctx context.Context, direction Direction, text string) answer {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	done := make(chan answer, 1)
	go func() {
		result := answer{err: errors.New("the checker panicked")}
		defer func() {
			_ = recover() // its value may quote the text
			done <- result
		}()
		result.flagged, result.err = c.Checker.Check(ctx, direction, text)
	}()
	select {
	case result := <-done:
		return result
	case <-ctx.Done():
		return answer{err: ctx.Err()}
	}
}
