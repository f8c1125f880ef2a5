# From the repository's root: docker build -f deploy/Dockerfile -t otelcol-scrim .
FROM golang:1.26 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    make build

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/bin/otelcol-scrim /src/bin/scrim /src/LICENSE /
COPY --from=build /src/config/collector.yaml /etc/scrim/collector.yaml
USER 10001:10001
# A container's localhost cannot be reached from outside it.
ENV LISTEN_HOST=0.0.0.0
EXPOSE 4317 4318 13133
ENTRYPOINT ["/otelcol-scrim"]
CMD ["--config", "/etc/scrim/collector.yaml"]
