package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/scrim/scrim/internal/cli/input"
)

// maxBytesInFlight bounds the input that has been cut off but not yet delivered. A larger batch goes alone.
const maxBytesInFlight = 16 << 20

// screenFile screens a file on every core, and hands the outcomes to deliver in order.
func (a *app) screenFile(f *file, s *screener, deliver func(*outcome) error) error {
	type job struct {
		done   chan *outcome
		weight int64
	}
	jobs := make(chan job, 2*runtime.GOMAXPROCS(0))
	inFlight := semaphore.NewWeighted(maxBytesInFlight)
	delivery, ctx := errgroup.WithContext(context.Background())
	delivery.Go(func() error {
		defer a.hideProgress(f)
		said := map[string]int{}
		for j := range jobs {
			result := <-j.done
			a.hideProgress(f)
			if err := deliver(result); err != nil {
				return err
			}
			a.report(f, result.problems, said)
			a.showProgress(f)
			inFlight.Release(j.weight)
		}
		return nil
	})

	options := input.Options{Live: f.live, MaxDocumentBytes: s.maxDocumentBytes}
	err := input.Split(f.text, options, func(records []input.Record) error {
		j := job{done: make(chan *outcome, 1)}
		for _, record := range records {
			for _, part := range record {
				j.weight = min(j.weight+int64(len(part.Text)), maxBytesInFlight)
			}
		}
		if err := inFlight.Acquire(ctx, j.weight); err != nil {
			return err
		}
		select {
		case jobs <- j:
			go func() { j.done <- s.screen(records) }()
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
	close(jobs)
	if failed := delivery.Wait(); failed != nil {
		return failed
	}
	return err
}

// A problem is something that the user should know about a line. Its message never quotes the input.
type problem struct {
	line    int
	message string
	// fatal means that part of the input was not screened at all.
	fatal bool
}

// report prints problems, the first of each kind only unless fatal.
func (a *app) report(f *file, problems []problem, said map[string]int) {
	const mostFatal = 10
	for _, p := range problems {
		message := fmt.Sprintf("%s: line %d: %s", printable(f.name), p.line, p.message)
		switch said[p.message]++; {
		case p.fatal && said[p.message] <= mostFatal:
			a.fail(errors.New(message))
		case said[p.message] == 1:
			a.warn(message)
		}
	}
}
