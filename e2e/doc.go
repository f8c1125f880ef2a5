// Package e2e tests the collector that ocb builds from builder-config.yaml, as a process.
//
// The tests have make build it first. Set SCRIM_COLLECTOR to test another binary.
package e2e
