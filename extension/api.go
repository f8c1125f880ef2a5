package extension

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"go.opentelemetry.io/collector/component"
	"go.opentelemetry.io/collector/component/componentstatus"

	"github.com/scrim/scrim/extension/internal/metadata"
	"github.com/scrim/scrim/guard"
	"github.com/scrim/scrim/internal/presidio"
	"github.com/scrim/scrim/redactor"
)

type api struct {
	config    Config
	telemetry component.TelemetrySettings
	metrics   *metadata.TelemetryBuilder
	guard     *guard.Guard
	routes    *http.ServeMux
	server    *http.Server

	// The server forgets a connection once it is a WebSocket, so turns are stopped and awaited here.
	running context.Context
	stop    context.CancelFunc
	work    sync.WaitGroup
}

func newAPI(cfg Config, telemetry component.TelemetrySettings) (*api, error) {
	if cfg.Server.MaxRequestBodySize <= 0 {
		cfg.Server.MaxRequestBodySize = defaultMaxBodyBytes
	}
	options, err := cfg.Screening.Options()
	if err != nil {
		return nil, err
	}
	r, err := redactor.New(options)
	if err != nil {
		return nil, err
	}
	g, err := cfg.newGuard(r)
	if err != nil {
		return nil, err
	}
	compatible, err := presidio.NewHandler(options)
	if err != nil {
		return nil, err
	}
	metrics, err := metadata.NewTelemetryBuilder(telemetry)
	if err != nil {
		return nil, err
	}
	a := &api{config: cfg, telemetry: telemetry, metrics: metrics, guard: g, routes: http.NewServeMux()}
	a.routes.HandleFunc("GET /v1/turn", a.serveTurn)
	a.routes.Handle("/", compatible)
	a.running, a.stop = context.WithCancel(context.Background())
	return a, nil
}

// Start listens on the endpoint.
func (a *api) Start(ctx context.Context, host component.Host) error {
	handler := limitRequests(a.config.MaxConnections, refuseOtherOrigins(a.config.authenticates(), a.routes))
	server, err := a.config.Server.ToServer(ctx, host.GetExtensions(), a.telemetry, handler)
	if err != nil {
		return err
	}
	// The spare connections are there to be told that the server is busy.
	server.ConnState = limitConnections(2 * a.config.MaxConnections)
	listener, err := a.config.Server.ToListener(ctx)
	if err != nil {
		return err
	}
	a.server = server
	a.work.Go(func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			componentstatus.ReportStatus(host, componentstatus.NewFatalErrorEvent(err))
		}
	})
	return nil
}

// Shutdown lets requests finish and cancels the open turns.
func (a *api) Shutdown(ctx context.Context) (err error) {
	if a.server != nil {
		err = a.server.Shutdown(ctx)
	}
	a.stop()
	a.work.Wait()
	a.metrics.Shutdown()
	return err
}
