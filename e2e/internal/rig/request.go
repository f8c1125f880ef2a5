package rig

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"go.opentelemetry.io/collector/pdata/plog/plogotlp"
	"go.opentelemetry.io/collector/pdata/pmetric/pmetricotlp"
	"go.opentelemetry.io/collector/pdata/ptrace/ptraceotlp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

// Request is one OTLP export request.
type Request struct {
	Signal string // traces, logs or metrics
	Proto  []byte
}

// message is what the export requests of the three signals have in common.
type message interface {
	MarshalProto() ([]byte, error)
	UnmarshalProto([]byte) error
	MarshalJSON() ([]byte, error)
	UnmarshalJSON([]byte) error
}

func newMessage(signal string) message {
	switch signal {
	case "logs":
		return plogotlp.NewExportRequest()
	case "metrics":
		return pmetricotlp.NewExportRequest()
	default:
		return ptraceotlp.NewExportRequest()
	}
}

// FromJSON reads a request in OTLP/JSON.
func FromJSON(signal string, data []byte) (Request, error) {
	m := newMessage(signal)
	if err := m.UnmarshalJSON(data); err != nil {
		return Request{}, err
	}
	proto, err := m.MarshalProto()
	return Request{signal, proto}, err
}

// JSON returns the request in OTLP/JSON.
func (r Request) JSON() ([]byte, error) {
	m := newMessage(r.Signal)
	if err := m.UnmarshalProto(r.Proto); err != nil {
		return nil, err
	}
	return m.MarshalJSON()
}

// client has no proxy, whatever the environment says.
var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 16}, Timeout: Patience}

// Do returns the body of the answer to req. Any status but 200 is an error that holds the body.
func Do(req *http.Request) ([]byte, error) {
	resp, err := client.Do(req)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(resp.Body)
	if resp.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", resp.Status, body)
	}
	return body, errors.Join(err, resp.Body.Close())
}

// Post sends an encoded request to the OTLP/HTTP receiver at addr.
func Post(addr, signal, contentType string, body []byte) error {
	req, err := http.NewRequest(http.MethodPost, "http://"+addr+"/v1/"+signal, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", contentType)
	_, err = Do(req)
	return err
}

// SendHTTP sends r as protobuf to the OTLP/HTTP receiver at addr.
func (r Request) SendHTTP(addr string) error {
	return Post(addr, r.Signal, "application/x-protobuf", r.Proto)
}

// SendGRPC sends r to the OTLP/gRPC receiver at addr, on a connection of its own.
func (r Request) SendGRPC(addr string) error {
	m := newMessage(r.Signal)
	if err := m.UnmarshalProto(r.Proto); err != nil {
		return err
	}
	conn, err := grpc.NewClient("passthrough:///"+addr, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	switch m := m.(type) {
	case ptraceotlp.ExportRequest:
		_, err = ptraceotlp.NewGRPCClient(conn).Export(ctx, m)
	case plogotlp.ExportRequest:
		_, err = plogotlp.NewGRPCClient(conn).Export(ctx, m)
	case pmetricotlp.ExportRequest:
		_, err = pmetricotlp.NewGRPCClient(conn).Export(ctx, m)
	}
	return errors.Join(err, conn.Close())
}
