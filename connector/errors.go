package connector

import (
	"errors"
	"strings"

	"go.opentelemetry.io/collector/consumer/consumererror"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// laneError is what the sender hears when a lane fails. It is built afresh rather
// than wrapped: the raw lane's error may quote raw text, and either error may carry
// its lane's data, which a receiver would send through again to both lanes.
//
// It is permanent only if no lane could succeed on a retry, and it keeps the gRPC
// code and the retry delay that the OTLP receiver passes on.
func laneError(sanitized, raw error) error {
	var reasons []string
	if sanitized != nil {
		reasons = append(reasons, "sanitized lane: "+sanitized.Error())
	}
	if raw != nil {
		reasons = append(reasons, "raw lane: the data was not accepted (the cause is left out, as it may quote raw data)")
	}
	if reasons == nil {
		return nil
	}
	cause := sanitized
	if sanitized == nil || raw != nil && consumererror.IsPermanent(sanitized) {
		cause = raw
	}
	err := withStatusOf(cause, strings.Join(reasons, "; "))
	if consumererror.IsPermanent(cause) {
		return consumererror.NewPermanent(err)
	}
	return err
}

func withStatusOf(cause error, message string) error {
	original, ok := status.FromError(cause)
	if !ok || original.Code() == codes.OK {
		return errors.New(message)
	}
	rebuilt := status.New(original.Code(), message)
	for _, detail := range original.Details() {
		if delay, ok := detail.(*errdetails.RetryInfo); ok {
			if delayed, err := rebuilt.WithDetails(delay); err == nil {
				rebuilt = delayed
			}
		}
	}
	return rebuilt.Err()
}
