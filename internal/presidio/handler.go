// Package presidio answers the REST API of Presidio's analyzer and anonymizer with Scrim's core.
package presidio

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"unicode/utf8"

	"github.com/scrim/scrim/redactor"
)

// maxBodyBytes bounds a request even where the server sets no lower limit.
const maxBodyBytes = 32 << 20

type service struct {
	options   redactor.Options
	policy    *redactor.Redactor
	detectors *detectors
}

// NewHandler serves /analyze, /anonymize, /supportedentities, /anonymizers and /health.
// Every refusal is a 4xx with a JSON {"error"} that does not quote the text.
func NewHandler(options redactor.Options) (http.Handler, error) {
	policy, err := redactor.New(options)
	if err != nil {
		return nil, err
	}
	s := &service{options: options, policy: policy}
	if s.detectors, err = newDetectors(options); err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	route := func(method, path string, handler http.Handler) {
		mux.Handle(method+" "+path, handler)
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Allow", method)
			Refuse(w, http.StatusMethodNotAllowed, path+" takes "+method)
		})
	}
	// Presidio's analyzer refuses with 400, and its anonymizer with 422.
	route(http.MethodPost, "/analyze", endpoint(s.analyze, http.StatusBadRequest))
	route(http.MethodPost, "/anonymize", endpoint(s.anonymize, http.StatusUnprocessableEntity))
	route(http.MethodGet, "/supportedentities", constant(policy.Entities()))
	route(http.MethodGet, "/anonymizers", constant(operatorNames))
	route(http.MethodGet, "/health", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "Scrim is up") // the client may be gone
	}))
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { Refuse(w, http.StatusNotFound, "no such endpoint") })
	return mux, nil
}

func constant(value any) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, value) })
}

// endpoint serves a function of a JSON request. An error from it is sent with the status invalid.
func endpoint[Request any](answer func(*Request) (any, error), invalid int) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if err := readJSON(w, r, &request); err != nil {
			status, message := explain(err)
			Refuse(w, status, message)
		} else if result, err := answer(&request); err != nil {
			Refuse(w, invalid, err.Error())
		} else {
			reply(w, http.StatusOK, result)
		}
	})
}

var errEncoding = errors.New("the body is not UTF-8")

func readJSON(w http.ResponseWriter, r *http.Request, into any) error {
	if r.ContentLength > maxBodyBytes {
		return &http.MaxBytesError{Limit: maxBodyBytes}
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if err != nil {
		return err
	}
	if !utf8.Valid(body) { // the decoder would garble the very names and addresses that are sought
		return errEncoding
	}
	return json.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), into) // as saved on Windows
}

// explain words a failure to read a request. The decoder's own messages quote the body.
func explain(err error) (status int, message string) {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is over %d bytes", tooLarge.Limit)
	}
	if errors.Is(err, errEncoding) {
		return http.StatusBadRequest, err.Error()
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return http.StatusBadRequest, fmt.Sprintf("the body is not valid JSON at byte %d", syntax.Offset)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return http.StatusBadRequest, fmt.Sprintf("%q has the wrong type", mismatch.Field)
	}
	return http.StatusBadRequest, "the body must be a JSON object"
}

// Refuse answers with an error in the shape that Presidio's clients expect.
func Refuse(w http.ResponseWriter, status int, message string) {
	reply(w, status, map[string]string{"error": message})
}

func reply(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // the client may be gone
}
