# docs/development.md describes the targets.

GOOS := $(shell go env GOOS)
EXE := $(shell go env GOEXE)

LINTER_VERSION := v2.15.0
LINTER := build/tools/golangci-lint$(EXE)
LINTER_STAMP := build/tools/golangci-lint-$(LINTER_VERSION).installed
MODULES := frontend/node_modules/.package-lock.json
MCP_FOLDER := backend/mcp/testdata/servers
MCP_SERVERS := $(MCP_FOLDER)/node_modules/.package-lock.json
PAGE := frontend/dist/index.html
# Folders are listed too, so that removing a file counts as a change.
PAGE_SOURCES := $(shell find frontend/src backend/problem/locales) \
	frontend/index.html frontend/tsconfig.json frontend/vite.config.ts

BIN := build/bin
DIST := build/dist
# Read when a recipe runs, by which time the command is built.
VERSION = $(lastword $(shell $(BIN)/kosmo$(EXE) --version))
WINDOWS_NAME = kosmo_$(VERSION)_windows_amd64
WINRES := github.com/tc-hib/go-winres@v0.3.3

STRIP := -s -w
DESKTOP_LDFLAGS_windows := -H windowsgui
DESKTOP_ENV_darwin := CGO_LDFLAGS='-framework UniformTypeIdentifiers'

.NOTPARALLEL:
.PHONY: build desktop cli run install uninstall package package-deb package-windows \
	test lint lint-go lint-frontend check-generated vet-other-systems \
	test-go test-frontend test-e2e test-live bench screenshot format build-packages test-packages clean

build: desktop cli

desktop: $(PAGE)
	$(DESKTOP_ENV_$(GOOS)) go build -trimpath -tags desktop,production,webkit2_41 \
		-ldflags '$(STRIP) $(DESKTOP_LDFLAGS_$(GOOS))' -o $(BIN)/kosmo-desktop$(EXE) .

cli:
	CGO_ENABLED=0 go build -trimpath -ldflags '$(STRIP)' -o $(BIN)/kosmo$(EXE) ./app/cli

run: build-packages build
	$(BIN)/kosmo-desktop$(EXE)

install: build-packages build
	@build/install.sh install

uninstall:
	@build/install.sh uninstall

package: package-deb package-windows

package-deb: build-packages build
	build/deb.sh $(VERSION) $(DIST)

# Go links the .syso that winres writes into Windows builds only. Wails takes the window's icon from its resource 3.
package-windows: cli $(PAGE)
	@build/packages.sh zip
	go run $(WINRES) make --in build/winres.json --out app/rsrc --arch amd64 --product-version $(VERSION) --file-version $(VERSION)
	rm -rf $(DIST)/$(WINDOWS_NAME) $(DIST)/$(WINDOWS_NAME).zip
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 $(MAKE) --no-print-directory build BIN=$(DIST)/$(WINDOWS_NAME)
	cd $(DIST) && zip -qrmX $(WINDOWS_NAME).zip $(WINDOWS_NAME)

test: test-packages lint test-go test-frontend test-e2e

lint: lint-go lint-frontend check-generated vet-other-systems

lint-go: $(LINTER_STAMP) $(PAGE)
	$(LINTER) run

lint-frontend: $(MODULES)
	cd frontend && npm run --silent lint && npm run --silent typecheck

check-generated: $(PAGE)
	@mkdir -p build/tools
	go run ./app/typegen build/tools/generated.ts
	@diff -u frontend/src/api/generated.ts build/tools/generated.ts || \
		{ echo 'The TypeScript types are out of date. Run: go generate ./app'; exit 1; }

vet-other-systems: $(PAGE)
	CGO_ENABLED=0 GOOS=windows go vet ./...
	CGO_ENABLED=0 GOOS=darwin go vet ./...

test-go: $(PAGE) $(MCP_SERVERS)
	go test -race ./...

test-frontend: $(MODULES)
	cd frontend && npm run --silent test

ifeq ($(GOOS),linux)
test-e2e: test-packages build $(MCP_SERVERS)
	go test -tags e2e -count=1 $(ARGS) ./app/e2e
else
test-e2e:
	@echo 'The real-window tests need Linux, and were not run.'
endif

test-live: cli
	build/live.sh go test -tags live -count=1 -timeout 20m -v $(ARGS) ./app/live

bench: test-packages build
	cd app/e2e && go test -tags e2e,bench -parallel 1 -run '^TestBench' $(ARGS)

screenshot: test-packages build
	go test -tags e2e -count=1 -run '^TestScreenshot$$' ./app/e2e -screenshot '$(CURDIR)/docs/screenshot.png'

format: $(LINTER_STAMP) $(MODULES)
	$(LINTER) fmt
	cd frontend && npm run --silent format

build-packages:
	@build/packages.sh build

test-packages:
	@build/packages.sh test

clean:
	rm -rf $(BIN) $(DIST) app/*.syso build/tools build/failures frontend/dist frontend/node_modules $(MCP_FOLDER)/node_modules

# The go.mod keeps Go's ./... out of the folder.
$(MODULES): frontend/package.json frontend/package-lock.json
	cd frontend && npm ci
	@echo 'module ignored' > frontend/node_modules/go.mod
	@touch $@

$(MCP_SERVERS): $(MCP_FOLDER)/package.json $(MCP_FOLDER)/package-lock.json
	cd $(MCP_FOLDER) && npm ci --ignore-scripts
	@touch $@

$(PAGE): $(MODULES) $(PAGE_SOURCES)
	cd frontend && npm run --silent build

$(LINTER_STAMP):
	GOBIN='$(CURDIR)/build/tools' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
	@touch $@
