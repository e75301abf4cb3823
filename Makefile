GOLANGCI_LINT = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
WEB_TOOLS = .make/web/node_modules/.bin
TYPES = --allowJs --checkJs --strict --noEmit --target es2023
# The packages in which goroutines share the most. The slowest is named first, so that it does not finish alone.
CONCURRENT = ./gui/internal/simtab ./sim/live ./sim/experiment ./storage ./gui/internal/...
# A third of the race detector's time would go on the inside of the library that shapes text.
# It still watches the shapers and faces, which are what two goroutines could share.
RACE = -race $(patsubst %,-gcflags=github.com/go-text/typesetting/%=-race=false,harfbuzz font/opentype/tables)

# Only root installs for everyone.
PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
VERSION := $(shell sed -n 's/^ *Version = "\(.*\)"/\1/p' FyneApp.toml)
OUT ?= .build
PACKAGE = petrilab-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
WINDOWS = petrilab-$(VERSION)-windows-amd64
MACOS = petrilab-$(VERSION)-macos-$(shell go env GOARCH)
# The compiler inlines what this profile shows to be hot. make profile records it again.
PGO = -pgo=.make/engine.pgo
MINGW = x86_64-w64-mingw32
WINDOWS_BUILD = GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=$(MINGW)-gcc go build $(PGO)

.PHONY: run build engine quick test test-window test-packages lint bench stage install uninstall package package-windows package-macos pictures profile soak

run: build
	./petrilab

build: engine
	@sh .make/install-packages build
	go build $(PGO) -o petrilab .

# engine compiles the WebAssembly that the program puts in a web page.
engine:
	go run ./sim/page/build sim/page/built

# Collecting garbage less often saves the linker and the tests a tenth of their time. gui/e2e does not pass this on to the program.
quick test-window test-packages: export GOGC ?= 400
# Debian's Python, which install-packages provides, is faster than one that pyenv has compiled. gui/e2e uses the one on the path.
quick test-packages: export PETRILAB_PYTHON ?= $(if $(wildcard /etc/debian_version),/usr/bin/python3)

# quick leaves out the real window, the race detector and the longest tests.
quick:
	@sh .make/install-packages test
	go test -short $$(go list ./... | grep -v /gui/e2e)

# The real window keeps only one core busy, so the other tests run beside it. What both need is compiled first, and so only once.
test:
	@sh .make/install-packages test
	go build ./gui
	@$(MAKE) --no-print-directory -j2 test-window test-packages

# One of these tests runs make, which must not take this one's flags.
test-window:
	MAKEFLAGS= go test -count=1 -timeout 30m ./gui/e2e

# These give way to the real window, whose tests have deadlines.
test-packages:
	nice -n 5 go test -count=1 -timeout 30m $$(go list ./... | grep -v /gui/e2e)
	@# The long tests have just run, and add no concurrency.
	nice -n 5 go test $(RACE) -short -timeout 30m $(CONCURRENT)
	@# The shipped program is compiled with a profile, which must not change a run.
	go test $(PGO) -run Golden ./sim
	@# With these instructions Go fuses multiply and add, which must not change a run.
	@if grep -qw avx2 /proc/cpuinfo 2>/dev/null; then set -x; GOAMD64=v3 go test -run 'Golden|SameBits' ./sim ./sim/internal/portable ./sim/internal/diffusion; fi

lint:
	@sh .make/install-packages lint
	flake8 gridops/teaching/pycheck gridops/teaching/exercise/sets docs/peers
	mypy --strict --cache-dir=/dev/null gridops/teaching/pycheck/petrilab_harness
	mypy --strict --cache-dir=/dev/null --platform win32 gridops/teaching/pycheck/petrilab_harness
	mypy --strict --cache-dir=/dev/null --ignore-missing-imports --no-site-packages docs/peers
	mypy --strict --cache-dir=/dev/null gridops/teaching/exercise/sets/*.py
	cd .make/web && npm ci --silent
	$(WEB_TOOLS)/eslint --config .make/web/eslint.config.js sim/page/assets
	$(WEB_TOOLS)/tsc $(TYPES) --lib es2023,dom,dom.iterable $(addprefix sim/page/assets/,page.d.ts common.js answers.js page.js)
	$(WEB_TOOLS)/tsc $(TYPES) --lib es2023,webworker $(addprefix sim/page/assets/,page.d.ts worker.js)
	go vet ./...
	sh .make/check-deadcode
	go run $(GOLANGCI_LINT) run
	go run -exec 'env GOOS=js GOARCH=wasm' $(GOLANGCI_LINT) run ./sim/page/wasm

# bench takes about twenty minutes. PYTHON names one that has numpy, SimPy and Mesa, if any does.
PYTHON ?= python3
bench: build
	@sh .make/install-packages test
	$(PYTHON) docs/peers/compare.py ./petrilab
	$(PYTHON) -B docs/peers/tenfold.py ./petrilab
	go test -p 1 -run '^$$' -bench . -timeout 60m ./...

# A profile goes by line numbers, so record it again after changing the engine's inner loop.
profile:
	mkdir -p "$(OUT)"
	go test -trimpath -run '^$$' -bench 'BenchmarkSampler' -benchtime 7s -o "$(OUT)/sim.test" -cpuprofile "$(OUT)/runs.pprof" ./sim
	go test -trimpath -run '^$$' -bench 'BenchmarkEvent|BenchmarkWolves' -o "$(OUT)/sim.test" -cpuprofile "$(OUT)/events.pprof" ./sim
	go tool pprof -proto -output .make/engine.pgo "$(OUT)/runs.pprof" "$(OUT)/events.pprof"

# soak is the long form of the tests of random actions, and of kills.
soak:
	@sh .make/install-packages test
	go test -count=1 -timeout 60m -v ./gui -run RandomActions -actions 20000
	go test -count=1 -timeout 60m -v ./storage -run KillsLoseNoAcknowledgedWork -kills 1000

# pictures takes the manual's pictures again, from the real window.
pictures:
	@sh .make/install-packages test
	go test -count=1 ./gui/e2e -run Pictures -pictures "$(CURDIR)/docs/images"

# stage gathers what is installed, and what goes in the archive.
stage: engine
	@sh .make/install-packages build
	rm -rf "$(OUT)/$(PACKAGE)" && mkdir -p "$(OUT)/$(PACKAGE)"
	go build $(PGO) -ldflags=-s -o "$(OUT)/$(PACKAGE)/petrilab" .
	cp gui/icon.png "$(OUT)/$(PACKAGE)/petrilab.png"
	cp -R .make/install.sh .make/petrilab.desktop .make/petrilab.xml README.md docs "$(OUT)/$(PACKAGE)"

install: stage
	DESTDIR="$(DESTDIR)" sh "$(OUT)/$(PACKAGE)/install.sh" "$(PREFIX)"

uninstall:
	DESTDIR="$(DESTDIR)" sh .make/install.sh --remove "$(PREFIX)"

package: stage
	tar -C "$(OUT)" -czf "$(OUT)/$(PACKAGE).tar.gz" "$(PACKAGE)"
	@echo "Made $(OUT)/$(PACKAGE).tar.gz"

# A Windows program has either a console or none, so there are two.
package-windows: engine
	@sh .make/install-packages windows
	rm -rf "$(OUT)/$(WINDOWS)" "$(OUT)/$(WINDOWS).zip" && mkdir -p "$(OUT)/$(WINDOWS)"
	echo 'GLFW_ICON ICON "gui/icon.ico"' | $(MINGW)-windres -O coff -o "$(OUT)/icon.o"
	$(WINDOWS_BUILD) -ldflags="-s -H=windowsgui -linkmode=external '-extldflags=$(OUT)/icon.o'" -o "$(OUT)/$(WINDOWS)/Petrilab Window.exe" .
	$(WINDOWS_BUILD) -ldflags=-s -o "$(OUT)/$(WINDOWS)/petrilab.exe" .
	cp -R README.md docs "$(OUT)/$(WINDOWS)"
	cd "$(OUT)" && zip -qr "$(WINDOWS).zip" "$(WINDOWS)"
	@echo "Made $(OUT)/$(WINDOWS).zip"

# This is untried: nobody has run it on a Mac, where alone it can run.
package-macos: APP = $(OUT)/$(MACOS)/Petrilab.app
package-macos: engine
	@[ "$$(uname -s)" = Darwin ] || { echo "make package-macos must run on a Mac, as the window needs Apple's own libraries." >&2; exit 1; }
	@sh .make/install-packages build
	rm -rf "$(OUT)/$(MACOS)" && mkdir -p "$(APP)/Contents/MacOS" "$(APP)/Contents/Resources"
	go build $(PGO) -ldflags=-s -o "$(APP)/Contents/MacOS/petrilab" .
	sips -s format icns gui/icon.png --out "$(APP)/Contents/Resources/petrilab.icns"
	sed 's/VERSION/$(VERSION)/' .make/Info.plist >"$(APP)/Contents/Info.plist"
	codesign --force --sign - "$(APP)"
	cp -R README.md docs "$(OUT)/$(MACOS)"
	ditto -c -k --keepParent "$(OUT)/$(MACOS)" "$(OUT)/$(MACOS).zip"
	@echo "Made $(OUT)/$(MACOS).zip"
