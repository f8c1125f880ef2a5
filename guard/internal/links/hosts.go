package links

import (
	"fmt"
	"html"
	"regexp"
	"strings"
)

// Hosts is the set of hosts that destinations may point to. The zero value allows none.
type Hosts struct {
	exact    map[string]bool
	suffixes []string // ".example.com" for "*.example.com"
	any      bool
	anyLink  bool // any host, for what the user has to click
}

var (
	hostName = regexp.MustCompile(`^[\pL\pN_-]+(\.[\pL\pN_-]+)*$`)
	scheme   = regexp.MustCompile(`^[a-z][a-z0-9+.-]*:`)
)

// NewHosts takes host names such as "example.com", "*.example.com" for its
// subdomains, and "*" for every host. Nil, unlike an empty list, allows links to
// every host, but nothing that loads by itself.
func NewHosts(names []string) (Hosts, error) {
	hosts := Hosts{exact: map[string]bool{}, anyLink: names == nil}
	for _, written := range names {
		name := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(written)), ".")
		parent, wildcard := strings.CutPrefix(name, "*.")
		switch {
		case name == "*":
			hosts.any = true
		case !hostName.MatchString(parent):
			return Hosts{}, fmt.Errorf("%q is not a host name: write example.com or *.example.com, with no scheme, port or path", written)
		case wildcard:
			hosts.suffixes = append(hosts.suffixes, "."+parent)
		default:
			hosts.exact[name] = true
		}
	}
	return hosts, nil
}

// where returns the hosts for a destination, which opens only on a click or may load by itself.
func (h Hosts) where(onClick bool) Hosts {
	h.any = h.any || onClick && h.anyLink
	return h
}

// allowURL reports whether a link may point to url. Renderers differ on
// entities and backslashes, so every reading of it has to be allowed.
func (h Hosts) allowURL(url string) bool {
	for _, decoded := range [...]string{url, html.UnescapeString(url)} {
		if !h.allowReading(strings.ReplaceAll(decoded, `\`, "/")) || !h.allowReading(strings.ReplaceAll(decoded, `\`, "")) {
			return false
		}
	}
	return true
}

func (h Hosts) allowReading(url string) bool {
	// "<" is where a finding was replaced. Browsers skip control characters, which hides a scheme.
	if strings.ContainsFunc(url, func(r rune) bool { return r == '<' || r < ' ' }) {
		return false
	}
	url = strings.ToLower(strings.TrimSpace(url))
	prefix := scheme.FindString(url)
	rest := url[len(prefix):]
	switch prefix {
	case "":
		if !strings.HasPrefix(rest, "//") {
			return true // relative: it stays on the page's own host
		}
	case "http:", "https:", "ftp:":
	case "mailto:", "tel:":
		return !strings.Contains(rest, "?")
	default:
		return rest == ""
	}
	authority := strings.TrimLeft(rest, "/")
	if end := strings.IndexAny(authority, "/?#"); end >= 0 {
		authority = authority[:end]
	}
	return h.allowAuthority(authority)
}

func (h Hosts) allowAuthority(authority string) bool {
	if h.any {
		return true
	}
	host, port, _ := strings.Cut(authority, ":")
	host = strings.TrimSuffix(host, ".")
	if strings.Trim(port, "0123456789") != "" || !hostName.MatchString(host) {
		return false
	}
	for _, suffix := range h.suffixes {
		if strings.HasSuffix(host, suffix) {
			return true
		}
	}
	return h.exact[host]
}
