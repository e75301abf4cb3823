GOLANGCI_LINT = go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
# The packages in which goroutines meet.
CONCURRENT = ./sim/live ./storage/... ./gui/internal/...

.PHONY: run build test lint bench

run: build
	./petrilab

build:
	@sh .make/install-packages build
	go build -o petrilab .

test:
	@sh .make/install-packages test
	go test -count=1 -timeout 30m ./...
	go test -race -timeout 30m $(CONCURRENT)
	@# With these instructions Go fuses multiply and add, which must not change a run.
	@if grep -qw avx2 /proc/cpuinfo 2>/dev/null; then set -x; GOAMD64=v3 go test -run Golden ./sim; fi

lint:
	@sh .make/install-packages build
	go vet ./...
	$(GOLANGCI_LINT) run

bench:
	@sh .make/install-packages build
	go test -p 1 -run '^$$' -bench . -timeout 60m ./...
