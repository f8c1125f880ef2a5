package main

import (
	"bytes"
	"errors"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/google/pprof/profile"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sys/unix"

	"github.com/scrim/scrim/bench/workload"
)

// cpuTime is what the process has used so far, garbage collection included. Other processes disturb it far less
// than they disturb the wall clock.
func cpuTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now) // fails only for an unknown clock
	return time.Duration(now.Nano())
}

func wallTime() time.Duration { return time.Duration(time.Now().UnixNano()) }

// A meter times passes over a workload.
type meter struct {
	budget   time.Duration // to spend on timed passes for one figure
	clock    func() time.Duration
	senders  int
	profiler *profiler // nil: do not profile
}

// warmUp loads whatever an instance loads on first use. No workload holds this text.
var warmUp = workload.Values("Warm up: write to Erika Mustermann at warm.up@example.com or +49 30 901820.")[0]

// rate returns the median rate in MB/s. Each pass gives a new copy of the batches to a new instance.
func (m meter) rate(start subject, batches []workload.Batch) (float64, error) {
	size := 0
	for _, batch := range batches {
		size += batch.Size()
	}
	return m.median(size, func() (time.Duration, error) { return m.pass(start, batches) })
}

// median repeats a pass over size bytes until the budget is spent.
func (m meter) median(size int, pass func() (time.Duration, error)) (float64, error) {
	var rates []float64
	// Preparing a pass can cost far more than running it, so bound that too.
	deadline := cpuTime() + 3*m.budget
	for spent := time.Duration(0); len(rates) == 0 || spent < m.budget && cpuTime() < deadline; {
		elapsed, err := pass()
		if err != nil {
			return 0, err
		}
		rates = append(rates, float64(size)/megabyte/elapsed.Seconds())
		spent += elapsed
	}
	slices.Sort(rates)
	return rates[len(rates)/2], nil
}

func (m meter) pass(start subject, batches []workload.Batch) (elapsed time.Duration, err error) {
	running, err := start()
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, running.stop()) }()
	queue := make(chan workload.Batch, len(batches))
	for _, batch := range batches {
		queue <- batch.Clone()
	}
	close(queue)
	runtime.GC()
	if err := running.consume(warmUp.Clone()); err != nil {
		return 0, err
	}
	err = m.profiler.during(func() error {
		began := m.clock()
		defer func() { elapsed = m.clock() - began }()
		var senders errgroup.Group
		for range m.senders {
			senders.Go(func() error {
				for batch := range queue {
					if err := running.consume(batch); err != nil {
						return err
					}
				}
				return nil
			})
		}
		return senders.Wait()
	})
	return elapsed, err
}

// A profiler gathers one CPU profile from the timed parts alone.
type profiler struct{ parts []*profile.Profile }

func (p *profiler) during(work func() error) error {
	if p == nil {
		return work()
	}
	var recorded bytes.Buffer
	if err := pprof.StartCPUProfile(&recorded); err != nil {
		return err
	}
	workErr := work()
	pprof.StopCPUProfile()
	part, err := profile.Parse(&recorded)
	p.parts = append(p.parts, part)
	return errors.Join(workErr, err)
}

func (p *profiler) write(path string) error {
	merged, err := profile.Merge(p.parts)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := merged.Write(&out); err != nil {
		return err
	}
	return os.WriteFile(path, out.Bytes(), 0o644)
}
