package extension

import (
	"context"
	"errors"
	"net/http"

	"github.com/coder/websocket"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"

	"github.com/scrim/scrim/extension/internal/protocol"
	"github.com/scrim/scrim/guard"
)

// serveTurn runs one turn for as long as its connection lasts.
func (a *api) serveTurn(w http.ResponseWriter, r *http.Request) {
	a.work.Add(1)
	defer a.work.Done()
	// refuseOtherOrigins has made the check that this skips.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(a.config.Server.MaxRequestBodySize)

	ctx, cancel := context.WithTimeout(a.running, a.config.TurnTimeout)
	defer cancel()
	turn := a.guard.Begin(ctx)
	session := protocol.NewSession(turn)
	for err == nil {
		var request []byte
		if _, request, err = conn.Read(ctx); err != nil {
			break
		}
		reply := session.Answer(request)
		if session.Ended() {
			a.count(turn.End())
			// The client need not wait for either of these.
			_ = conn.Write(ctx, websocket.MessageText, reply)
			_ = conn.Close(websocket.StatusNormalClosure, "")
			return
		}
		err = conn.Write(ctx, websocket.MessageText, reply)
	}
	if errors.Is(err, websocket.ErrMessageTooBig) {
		// Close reads on. Otherwise a client that is still sending would be cut off before it learns why.
		_ = conn.Close(websocket.StatusMessageTooBig, "over max_request_body_size")
	}
	if websocket.CloseStatus(err) != websocket.StatusNormalClosure {
		cancel() // a turn that was not ended counts as canceled
	}
	a.count(turn.End())
}

func (a *api) count(record guard.Record) {
	ctx := context.Background()
	a.metrics.PiiGuardTurnDuration.Record(ctx, record.Total.Seconds(), metric.WithAttributes(attribute.String("verdict", string(record.Verdict))))
	if record.FirstContent > 0 {
		a.metrics.PiiGuardTimeToFirstContent.Record(ctx, record.FirstContent.Seconds())
	}
	if record.Verdict == guard.VerdictBlocked {
		why := metric.WithAttributes(attribute.String("cause", string(record.Cause)), attribute.String("rule", record.Rule))
		a.metrics.PiiGuardBlockedTurns.Add(ctx, 1, why)
		if record.BytesBeforeBlock > 0 {
			a.metrics.PiiGuardLateBlocks.Add(ctx, 1, why)
		}
	}
	for _, failure := range record.CheckerFailures {
		a.metrics.PiiGuardCheckerFailures.Add(ctx, 1, metric.WithAttributes(attribute.String("checker", failure.Checker)))
		a.telemetry.Logger.Warn("A checker gave no verdict", zap.String("checker", failure.Checker), zap.Error(failure.Err))
	}
}
