package rig

import (
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

// Backend is an OTLP/HTTP server for an exporter set to `compression: none`.
type Backend struct {
	addr    string
	receive func(Request)
	server  *http.Server
}

// NewBackend starts a backend that passes each request to receive before it acknowledges it.
// Calls of receive may overlap.
func NewBackend(receive func(Request)) (*Backend, error) {
	b := &Backend{addr: FreeAddr(), receive: receive}
	return b, b.Up()
}

// URL is the endpoint for the otlp_http exporter.
func (b *Backend) URL() string { return "http://" + b.addr }

// Exporter returns the settings of an otlp_http exporter that hands each batch to b
// at once and passes any failure back to the sender.
func (b *Backend) Exporter() string {
	return `{endpoint: "` + b.URL() + `", compression: none, sending_queue: {enabled: false}, retry_on_failure: {enabled: false}}`
}

// Up starts to listen, at the same address as before.
func (b *Backend) Up() error {
	listener, err := net.Listen("tcp", b.addr)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: http.HandlerFunc(b.serve), ReadHeaderTimeout: time.Minute}
	b.server = server
	go func() { _ = server.Serve(listener) }() // returns when Down closes it
	return nil
}

// Down closes the listener and every connection.
func (b *Backend) Down() { _ = b.server.Close() }

func (b *Backend) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	b.receive(Request{Signal: strings.TrimPrefix(r.URL.Path, "/v1/"), Proto: body})
}

// Inbox keeps what a backend receives.
type Inbox struct {
	mu       sync.Mutex
	requests []Request
}

// Add is the argument for NewBackend.
func (in *Inbox) Add(r Request) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.requests = append(in.requests, r)
}

// Take returns the requests since the last call.
func (in *Inbox) Take() []Request {
	in.mu.Lock()
	defer in.mu.Unlock()
	requests := in.requests
	in.requests = nil
	return requests
}
