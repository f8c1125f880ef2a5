OCB_VERSION  := v0.165.0
LINT_VERSION := v2.15.0

# These are ocb's own flags. With the same ones everywhere, the build, the tests and the
# linters share one compile of the Collector's libraries.
export CGO_ENABLED := 0
export GOFLAGS     := $(sort $(shell go env GOFLAGS) -trimpath)

OCB           := _build/tools/ocb-$(OCB_VERSION)/builder
GOLANGCI_LINT ?= _build/tools/lint-$(LINT_VERSION)/golangci-lint
CONFIG        ?= config/collector.yaml

# Folders are listed too, so that deleting a file counts as a change.
SOURCES := go.mod go.sum $(shell find cmd config connector converter extension guard internal processor redactor \
	-name testdata -prune -o -path config/examples -prune -o ! -name '*_test.go' ! -path 'config/*.yaml' -print)

.DELETE_ON_ERROR:
.PHONY: build run demo test lint soak dist clean

build: bin/otelcol-scrim bin/scrim

run: bin/otelcol-scrim
	bin/otelcol-scrim --config "$(CONFIG)"

demo: bin/otelcol-scrim
	@go run ./e2e/demo $(if $(CAPTURE),"$(CAPTURE)")

# RACE=1 adds the race detector, which needs a C compiler. It would see nothing of the
# collector processes that the end-to-end tests start; `make soak RACE=1` covers those.
test: bin/otelcol-scrim
	$(if $(RACE),CGO_ENABLED=1 go test -race,go test) $$(go list ./... | grep -v '/e2e$$')
	go test -count=1 ./e2e
	go -C bench test ./...

lint: $(GOLANGCI_LINT)
	for module in . bench; do (cd $$module && go vet ./... && "$(abspath $(GOLANGCI_LINT))" run ./...) || exit; done

DURATION ?= 10m
SOAKED   := bin/otelcol-scrim$(if $(RACE),-race)
soak: $(SOAKED)
	SCRIM_COLLECTOR="$(abspath $(SOAKED))" go test ./e2e -count=1 -v -timeout=0 -run='^TestSoak$$' -soak=$(DURATION)

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
dist: bin/otelcol-scrim
	deploy/dist.sh $(PLATFORMS)

clean:
	rm -rf bin _build dist

bin/otelcol-scrim: builder-config.yaml $(SOURCES) $(OCB)
	mkdir -p bin _build/collector
	$(OCB) --config builder-config.yaml
	mv _build/collector/otelcol-scrim $@

bin/otelcol-scrim-race: bin/otelcol-scrim
	CGO_ENABLED=1 go -C _build/collector build -race -o "$(abspath $@)"

bin/scrim: $(SOURCES)
	go build -o $@ ./cmd/scrim
	@touch $@

# Tools stay out of go.mod, so that users' builds do not inherit their requirements.
$(OCB):
	GOBIN="$(abspath $(@D))" go install go.opentelemetry.io/collector/cmd/builder@$(OCB_VERSION)

_build/tools/lint-%/golangci-lint:
	GOBIN="$(abspath $(@D))" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

.PHONY: interop lint-python bench-adk

PYTHON ?= python3
VENV   := .venv/.installed

interop: bin/otelcol-scrim $(VENV)
	.venv/bin/pytest interop

lint-python: $(VENV)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check --exclude '*.md' .
	.venv/bin/mypy

bench-adk: bin/otelcol-scrim $(VENV)
	PYTHONPATH=clients/python/src .venv/bin/python interop/guard_latency.py

$(VENV): $(wildcard interop/requirements*.txt)
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --disable-pip-version-check $(addprefix -r ,$^)
	touch $@

.PHONY: bench entities

# BENCH picks workloads by a regular expression. CORPORA (folders of real text, joined by commas), PRESIDIO_PYTHON,
# BENCHTIME and PROFILE set the flags that `go run -C bench ./speed -help` describes.
bench:
	@go run -C bench ./speed -run='$(value BENCH)' $(if $(BENCHTIME),-time=$(BENCHTIME)) \
		$(if $(CORPORA),-corpora='$(subst $() ,$(COMMA),$(abspath $(subst $(COMMA), ,$(CORPORA))))') \
		$(if $(PRESIDIO_PYTHON),-presidio='$(abspath $(PRESIDIO_PYTHON))') $(if $(PROFILE),-cpuprofile='$(abspath $(PROFILE))')
	$(if $(BENCH),,@$(MAKE) --no-print-directory bench-adk)
COMMA := ,

# Rewrites the table in docs/entities.md.
entities:
	go test ./internal/cli -run='^TestEntitiesPage$$' -update

.PHONY: model

# Rebuilds the embedded name models; see docs/model-card.md. PYTHON needs training/requirements.txt.
MODEL_DATA ?= _build/model
CODE       ?= $(shell go env GOMODCACHE) $(shell $(PYTHON) -c 'import site; print(site.getsitepackages()[0])')
model:
	$(if $(CORPORA),,$(error give the folder of corpora: make model CORPORA=dir))
	test -e $(MODEL_DATA)/teacher-en-gsm8k.jsonl.gz || $(PYTHON) training/teacher.py $(CORPORA) $(MODEL_DATA)
	$(PYTHON) training/prompts.py $(CORPORA) $(MODEL_DATA)
	$(PYTHON) training/lexicon.py $(CORPORA) $(MODEL_DATA)
	$(PYTHON) training/latin_text.py $(CORPORA) $(MODEL_DATA) $(CODE)
	$(PYTHON) training/cjk_lexicon.py $(CORPORA) $(MODEL_DATA)
	$(PYTHON) training/cjk_text.py $(CORPORA) $(MODEL_DATA)
	$(PYTHON) training/russian.py $(MODEL_DATA)
	go run ./redactor/internal/names/train -data $(MODEL_DATA) -out redactor/internal/names/model
