package extension

import (
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/scrim/scrim/internal/presidio"
)

// limitRequests answers at once, without queueing, when limit requests or turns are in progress.
func limitRequests(limit int, next http.Handler) http.Handler {
	var active atomic.Int64
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer active.Add(-1)
		if active.Add(1) > int64(limit) {
			w.Header().Set("Connection", "close")
			presidio.Refuse(w, http.StatusServiceUnavailable, "max_connections is reached")
			return
		}
		next.ServeHTTP(w, r)
	})
}

// limitConnections closes connections past the limit, idle ones included.
func limitConnections(limit int) func(net.Conn, http.ConnState) {
	var open atomic.Int64
	return func(conn net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			if open.Add(1) > int64(limit) {
				_ = conn.Close()
			}
		case http.StateClosed, http.StateHijacked:
			open.Add(-1)
		default:
		}
	}
}

// refuseOtherOrigins keeps web pages out, except those that the cors setting lists.
func refuseOtherOrigins(authenticated bool, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin := r.Header.Get("Origin")
		listed := w.Header().Get("Access-Control-Allow-Origin") != "" // set by confighttp
		if origin != "" && !listed && !sameOrigin(origin, r.Host, authenticated) {
			presidio.Refuse(w, http.StatusForbidden, "requests from other origins are refused")
			return
		}
		next.ServeHTTP(w, r)
	})
}

// sameOrigin wants a loopback name where there is no auth, since a page can
// point its own name at this machine.
func sameOrigin(origin, host string, authenticated bool) bool {
	page, err := url.Parse(origin)
	return err == nil && strings.EqualFold(page.Host, host) && (authenticated || isLoopback(page.Hostname()))
}
