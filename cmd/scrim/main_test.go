package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// asCommand makes the test binary run as scrim itself.
const asCommand = "SCRIM_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

func TestProcess(t *testing.T) {
	self, err := os.Executable()
	require.NoError(t, err)
	for args, want := range map[string]struct {
		says   string
		status int
	}{
		"redact":          {`{"text": "to <EMAIL_ADDRESS>"}`, 0},
		"scan --jsonl":    {`{"spans":[{"start":3,"end":18,"type":"EMAIL_ADDRESS"}]}`, 0},
		"scan":            {"1 finding in 1 file", 1},
		"scan absent.log": {"scrim: absent.log: ", 2},
	} {
		command := exec.CommandContext(t.Context(), self, strings.Fields(args)...)
		command.Env = append(os.Environ(), asCommand+"=1")
		command.Stdin = strings.NewReader(`{"text": "to ann@example.com"}`)
		output, _ := command.CombinedOutput() // the status is checked below
		assert.Contains(t, string(output), want.says, args)
		assert.Equal(t, want.status, command.ProcessState.ExitCode(), args)
	}
}
