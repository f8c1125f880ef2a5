package main

import (
	"os"
	"strconv"
)

func env(name string, fallback float32) float32 {
	if v, err := strconv.ParseFloat(os.Getenv(name), 32); err == nil {
		return float32(v)
	}
	return fallback
}
