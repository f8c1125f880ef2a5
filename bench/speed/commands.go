package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/scrim/scrim/bench/workload"
)

// goTool runs the go command in the main module.
func goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir = repository
	output, err := command.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, output)
	}
	return string(output), nil
}

var buildCLI = sync.OnceValues(func() (string, error) {
	_, err := goTool("build", "-o", "bin/scrim", "./cmd/scrim")
	return filepath.Join(repository, "bin", "scrim"), err
})

// commandRows time the built CLI. Their rates count every byte of the input.
func (b *bench) commandRows() []row {
	logFile := func() ([]byte, error) {
		var file bytes.Buffer
		for _, batch := range workload.LogLines(16 * megabyte) {
			for _, record := range batch.Logs.ResourceLogs().At(0).ScopeLogs().At(0).LogRecords().All() {
				file.WriteString(record.Body().Str() + "\n")
			}
		}
		return file.Bytes(), nil
	}
	exportFile := func() ([]byte, error) {
		batches, err := b.fromText("en", workload.Prompts)()
		if err != nil {
			return nil, err
		}
		var file bytes.Buffer
		for _, batch := range batches {
			line, err := (&ptrace.JSONMarshaler{}).MarshalTraces(batch.Traces)
			if err != nil {
				return nil, err
			}
			file.Write(append(line, '\n'))
		}
		return file.Bytes(), nil
	}
	return []row{
		b.command("cli/redact-log", "redact", logFile),
		b.command("cli/redact-otlp", "redact", exportFile),
		b.command("cli/scan-log", "scan", logFile),
		b.command("cli/scan-otlp", "scan", exportFile),
	}
}

func (b *bench) command(name, verb string, file func() ([]byte, error)) row {
	return row{name, func() ([]string, error) {
		binary, buildErr := buildCLI()
		content, err := file()
		if err := errors.Join(buildErr, err); err != nil {
			return nil, err
		}
		rate, err := b.meter.median(len(content), func() (time.Duration, error) {
			command := exec.Command(binary, verb)
			command.Stdin = bytes.NewReader(content)
			command.Env = append(os.Environ(), "GOMAXPROCS=1")
			const foundSomething = 1
			if err := command.Run(); err != nil && command.ProcessState.ExitCode() != foundSomething {
				return 0, err
			}
			return command.ProcessState.UserTime() + command.ProcessState.SystemTime(), nil
		})
		return []string{figure(rate)}, err
	}}
}

// guard runs the benchmark of a whole turn in package guard.
func (b *bench) guard() ([]string, error) {
	output, err := goTool("test", "-run=^$", "-bench=^BenchmarkTurn$", "-cpu=1", "-benchtime="+b.meter.budget.String(), "./guard")
	var results strings.Builder
	for line := range strings.Lines(output) {
		if result, ok := strings.CutPrefix(line, "Benchmark"); ok {
			results.WriteString("\n  " + strings.TrimSpace(result))
		}
	}
	return []string{results.String()}, err
}
