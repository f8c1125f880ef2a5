// Package modelarmor is a [guard.Checker] that asks Google Cloud's Model Armor
// about prompt injection and unsafe content, over its v1 REST API.
//
// It is written from the published API definition and has not run against the real service.
package modelarmor

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"

	"github.com/scrim/scrim/guard"
	"github.com/scrim/scrim/redactor"
)

const (
	scope        = "https://www.googleapis.com/auth/cloud-platform"
	maxReplySize = 1 << 20
)

var templateName = regexp.MustCompile(`^projects/[\w.:-]+/locations/([a-z0-9-]+)/templates/[\w-]+$`)

// Options says which template to ask, and how.
type Options struct {
	// Template is projects/PROJECT/locations/LOCATION/templates/ID. It chooses the filters.
	Template string `mapstructure:"template"`
	// Endpoint replaces https://modelarmor.LOCATION.rep.googleapis.com.
	Endpoint string `mapstructure:"endpoint"`
	// Token is an OAuth access token. Without one, Application Default Credentials
	// are looked up at the first check.
	Token redactor.Key `mapstructure:"token"`
}

// Checker calls one template.
type Checker struct {
	url    string
	client *http.Client

	mu     sync.Mutex
	tokens oauth2.TokenSource
}

// New checks the options. It makes no request.
func New(o Options) (*Checker, error) {
	name := templateName.FindStringSubmatch(o.Template)
	if name == nil {
		return nil, fmt.Errorf(`"template": %q is not of the form projects/PROJECT/locations/LOCATION/templates/ID`, o.Template)
	}
	if o.Endpoint == "" {
		o.Endpoint = "https://modelarmor." + name[1] + ".rep.googleapis.com"
	}
	if !keepsTokenPrivate(o.Endpoint) {
		return nil, errors.New(`"endpoint" must be an https:// URL, or an http:// URL on this machine`)
	}
	c := &Checker{
		url:    strings.TrimSuffix(o.Endpoint, "/") + "/v1/" + o.Template,
		client: &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }},
	}
	if token := strings.TrimSpace(string(o.Token)); token != "" {
		c.tokens = oauth2.StaticTokenSource(&oauth2.Token{AccessToken: token})
	}
	return c, nil
}

func keepsTokenPrivate(endpoint string) bool {
	parsed, err := url.Parse(endpoint)
	if err != nil || parsed.Host == "" {
		return false
	}
	address, _ := netip.ParseAddr(parsed.Hostname()) // a name gives the zero address
	return parsed.Scheme == "https" || parsed.Scheme == "http" && (address.IsLoopback() || parsed.Hostname() == "localhost")
}

// Check reports whether a filter of the template matched. If a filter did not
// run and no other matched, that is an error and not a pass.
func (c *Checker) Check(ctx context.Context, direction guard.Direction, text string) (bool, error) {
	method, field := ":sanitizeUserPrompt", "userPromptData"
	if direction == guard.FromModel {
		method, field = ":sanitizeModelResponse", "modelResponseData"
	}
	var reply struct {
		SanitizationResult struct{ FilterMatchState, InvocationResult string }
	}
	if err := c.post(ctx, method, map[string]any{field: map[string]string{"text": text}}, &reply); err != nil {
		return false, fmt.Errorf("model armor: %w", err)
	}
	switch result := reply.SanitizationResult; {
	case result.FilterMatchState == "MATCH_FOUND":
		return true, nil
	case result.FilterMatchState == "NO_MATCH_FOUND" && result.InvocationResult == "SUCCESS":
		return false, nil
	}
	return false, errors.New("model armor: not every filter ran")
}

func (c *Checker) post(ctx context.Context, method string, payload, reply any) error {
	token, err := c.token(ctx)
	if err != nil {
		return err
	}
	body, err := json.Marshal(payload)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url+method, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	token.SetAuthHeader(request)
	response, err := c.client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	// The body stays out of errors: it may quote the text.
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("HTTP status %d", response.StatusCode)
	}
	if json.NewDecoder(io.LimitReader(response.Body, maxReplySize)).Decode(reply) != nil {
		return errors.New("the reply is not a sanitization result")
	}
	return nil
}

func (c *Checker) token(ctx context.Context) (*oauth2.Token, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.tokens == nil {
		// The source outlives this check, so refreshes get a limit of their own.
		lasting := context.WithValue(context.WithoutCancel(ctx), oauth2.HTTPClient, &http.Client{Timeout: guard.DefaultCheckTimeout})
		tokens, err := google.DefaultTokenSource(lasting, scope)
		if err != nil {
			return nil, err
		}
		c.tokens = tokens
	}
	return c.tokens.Token()
}
