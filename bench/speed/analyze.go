package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/scrim/scrim/bench/workload"
	"github.com/scrim/scrim/internal/presidio"
	"github.com/scrim/scrim/redactor"
)

// analyze times POST /analyze over loopback, one 2 KB prompt a request, and Presidio's engine on the same prompts.
func (b *bench) analyze() ([]string, error) {
	text, err := b.text("en")
	if err != nil {
		return nil, err
	}
	prompts := workload.Messages(text, 100, 2*kilobyte)
	ours, err := b.meter.rate(analyzer, workload.Values(prompts...))
	if err != nil {
		return nil, err
	}
	if b.python == "" || b.meter.profiler != nil {
		return []string{figure(ours), "not run (see -presidio)"}, nil
	}
	theirs, err := presidioRate(b.python, prompts)
	return []string{figure(ours), figure(theirs), times(ours, theirs), verdict(ours, theirs, 50)}, err
}

func analyzer() (instance, error) {
	handler, err := presidio.NewHandler(redactor.Options{})
	if err != nil {
		return instance{}, err
	}
	server := httptest.NewServer(handler)
	return instance{
		consume: func(b workload.Batch) error {
			body, err := json.Marshal(map[string]string{"text": b.Values[0], "language": "en"})
			if err != nil {
				return err
			}
			reply, err := server.Client().Post(server.URL+"/analyze", "application/json", bytes.NewReader(body))
			if err != nil {
				return err
			}
			_, err = io.Copy(io.Discard, reply.Body)
			if reply.StatusCode != http.StatusOK {
				err = errors.New(reply.Status)
			}
			return errors.Join(err, reply.Body.Close())
		},
		stop: func() error { server.Close(); return nil },
	}, nil
}

func presidioRate(python string, prompts []string) (float64, error) {
	input, err := json.Marshal(prompts)
	if err != nil {
		return 0, err
	}
	command := exec.Command(python, "presidio_rate.py")
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	command.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	output, err := command.Output()
	if err != nil {
		return 0, fmt.Errorf("presidio_rate.py: %w", err)
	}
	return strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
}
