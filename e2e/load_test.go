package e2e

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/collector/pdata/pcommon"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/pdata/ptrace"

	"github.com/scrim/scrim/e2e/internal/rig"
)

// Every generated record holds the card and an address at the domain.
const (
	plantedCard   = "4539 1488 0343 6467"
	plantedDomain = "planted-mail.example"
	customers     = 5 // record n has the address of customer n % customers
	contactKey    = "app.contact"
)

var vocabulary = strings.Fields(`the a of to and in that for with on as is was it by at from this be or which
	when after before because about into not can will should we you they our your order account refund delivery
	invoice payment request answer question model system service customer support product price month week report
	result error change update review policy summary document section table value option setting network storage
	check send return explain compare include describe confirm cancel arrive expect follow improve measure
	recent previous several different important available possible quickly usually already again still only`)

// prose returns about size bytes of sentences that no other seed repeats.
func prose(seed uint64, size int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for text.Len() < size {
		first := vocabulary[random.IntN(len(vocabulary))]
		text.WriteString(strings.ToUpper(first[:1]) + first[1:])
		for range 6 + random.IntN(14) {
			text.WriteString(" " + vocabulary[random.IntN(len(vocabulary))])
		}
		if random.IntN(5) == 0 {
			fmt.Fprintf(&text, ", %d in all", random.IntN(5000))
		}
		text.WriteString(". ")
	}
	return text.String()
}

// generate makes a request of count spans or log records, numbered from first.
// The number is the span id, and each record has a prompt of about size bytes.
func generate(tb testing.TB, signal string, first uint64, count, size int) rig.Request {
	traces, logs := ptrace.NewTraces(), plog.NewLogs()
	spans := traces.ResourceSpans().AppendEmpty().ScopeSpans().AppendEmpty().Spans()
	records := logs.ResourceLogs().AppendEmpty().ScopeLogs().AppendEmpty().LogRecords()
	for n := first; n < first+uint64(count); n++ {
		var id pcommon.SpanID
		binary.BigEndian.PutUint64(id[:], n)
		var attributes pcommon.Map
		if signal == "logs" {
			record := records.AppendEmpty()
			record.SetSpanID(id)
			attributes = record.Attributes()
		} else {
			span := spans.AppendEmpty()
			span.SetName("chat")
			span.SetTraceID(pcommon.TraceID{1})
			span.SetSpanID(id)
			attributes = span.Attributes()
		}
		email := fmt.Sprintf("customer%d@%s", n%customers, plantedDomain)
		attributes.PutStr(contactKey, email)
		attributes.PutStr("gen_ai.input.messages", fmt.Sprintf(
			`[{"role":"user","parts":[{"type":"text","content":"%s\nWrite to %s about card %s."}]}]`, prose(n, size), email, plantedCard))
	}
	proto, err := (&ptrace.ProtoMarshaler{}).MarshalTraces(traces)
	if signal == "logs" {
		proto, err = (&plog.ProtoMarshaler{}).MarshalLogs(logs)
	}
	assert.NoError(tb, err)
	return rig.Request{Signal: signal, Proto: proto}
}

// contacts returns the contact attribute of each generated record in r, by its number.
func contacts(tb testing.TB, r rig.Request) map[uint64]string {
	found := map[uint64]string{}
	add := func(id pcommon.SpanID, attributes pcommon.Map) {
		if contact, ok := attributes.Get(contactKey); assert.True(tb, ok) {
			found[binary.BigEndian.Uint64(id[:])] = contact.Str()
		}
	}
	if r.Signal == "logs" {
		logs, err := (&plog.ProtoUnmarshaler{}).UnmarshalLogs(r.Proto)
		if assert.NoError(tb, err) {
			for _, record := range logs.ResourceLogs().At(0).ScopeLogs().At(0).LogRecords().All() {
				add(record.SpanID(), record.Attributes())
			}
		}
	} else if traces, err := (&ptrace.ProtoUnmarshaler{}).UnmarshalTraces(r.Proto); assert.NoError(tb, err) {
		for _, span := range traces.ResourceSpans().At(0).ScopeSpans().At(0).Spans().All() {
			add(span.SpanID(), span.Attributes())
		}
	}
	return found
}

func holdsPlanted(data []byte) bool {
	return bytes.Contains(data, []byte(plantedDomain)) || bytes.Contains(data, []byte(plantedCard))
}

// ledger compares what the collector acknowledged with what reached a sanitized backend.
type ledger struct {
	tb           testing.TB
	inFlight     sync.Map // the numbers that have arrived and are not yet acknowledged
	acknowledged atomic.Int64
	lost, raw    atomic.Int64
}

// arrive is the backend's side.
func (l *ledger) arrive(r rig.Request) {
	if holdsPlanted(r.Proto) {
		l.raw.Add(1)
	}
	for n := range contacts(l.tb, r) {
		l.inFlight.Store(n, true)
	}
}

// send keeps concurrent senders busy until the returned function is called. Every config under
// load acknowledges only what the backend has taken, so a record must have arrived by then.
func (l *ledger) send(to ports, signals ...string) (stop func()) {
	const senders, batch, size = 4, 8, 2000
	ctx, cancel := context.WithCancel(context.Background())
	var (
		next    atomic.Uint64
		running sync.WaitGroup
	)
	for sender := range senders {
		running.Go(func() {
			for turn := 0; ctx.Err() == nil; turn++ {
				first := next.Add(batch)
				request := generate(l.tb, signals[turn%len(signals)], first, batch, size)
				send, addr := request.SendHTTP, to.http
				if sender == 0 {
					send, addr = request.SendGRPC, to.grpc
				}
				if send(addr) != nil {
					time.Sleep(20 * time.Millisecond)
					continue
				}
				for n := first; n < first+batch; n++ {
					if _, arrived := l.inFlight.LoadAndDelete(n); !arrived {
						l.lost.Add(1)
					}
				}
				l.acknowledged.Add(batch)
			}
		})
	}
	stop = func() { cancel(); running.Wait() }
	l.tb.Cleanup(stop)
	return stop
}

// awaitMore waits until count more records have been acknowledged.
func (l *ledger) awaitMore(count int64) {
	l.tb.Helper()
	target := l.acknowledged.Load() + count
	require.Eventually(l.tb, func() bool { return l.acknowledged.Load() >= target }, rig.Patience, 5*time.Millisecond, "the data stopped flowing")
}

func (l *ledger) check() {
	l.tb.Helper()
	l.tb.Logf("%d records acknowledged", l.acknowledged.Load())
	assert.Zero(l.tb, l.lost.Load(), "acknowledged records that had not arrived")
	assert.Zero(l.tb, l.raw.Load(), "requests that arrived with a planted value")
}
