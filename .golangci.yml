version: "2"

run:
  build-tags: [bench, e2e, live]
  allow-serial-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gci, gofmt]
  settings:
    gci:
      sections: [standard, default, localmodule]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilnesserr
    - nolintlint
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  exclusions:
    presets: [std-error-handling]
    rules:
      - { path: _test\.go, linters: [misspell] } # tests misspell on purpose
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports run one way: from app, through service, down to conversation.
      rules:
        wails:
          files: ["$all", "!**/app/*.go"]
          deny: [{ pkg: github.com/wailsapp, desc: only package app imports Wails }]
        cli:
          files: ["**/app/cli/**", "**/app/engine/**"]
          deny:
            - { pkg: kosmo/app$, desc: the kosmo command must not link WebKit }
            - { pkg: kosmo/frontend, desc: the kosmo command has no page }
        backend:
          files: ["**/backend/**"]
          deny:
            - { pkg: kosmo/app, desc: the backend knows none of its faces }
            - { pkg: kosmo/frontend, desc: the backend knows none of its faces }
        product:
          files: ["!$test", "!**/app/e2e/**"]
          deny: [{ pkg: kosmo/backend/scripted, desc: only tests use the scripted server }]
        # Each package below service, with all that it may import from Kosmo.
        problem:
          files: ["**/backend/problem/**", "!$test"]
          list-mode: lax
          deny: &layers [{ pkg: kosmo, desc: "imports run one way, as .golangci.yml lists them" }]
        beacon:
          files: ["**/backend/beacon/**", "!$test"]
          list-mode: lax
          deny: *layers
        conversation:
          files: ["**/backend/conversation/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/problem]
        model:
          files: ["**/backend/model/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/conversation, kosmo/backend/problem]
        store:
          files: ["**/backend/store/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/conversation, kosmo/backend/problem, kosmo/backend/workspace/disk]
        settings:
          files: ["**/backend/settings/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/model, kosmo/backend/problem]
        shell:
          files: ["**/backend/shell/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/problem]
        permission:
          files: ["**/backend/permission/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/conversation, kosmo/backend/problem]
        workspace:
          files: ["**/backend/workspace/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/conversation, kosmo/backend/problem, kosmo/backend/workspace]
        fold:
          files: ["**/backend/fold/**", "!$test"]
          list-mode: lax
          deny: *layers
        finder:
          files: ["**/backend/finder/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/fold, kosmo/backend/workspace]
        history:
          files: ["**/backend/history/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/conversation, kosmo/backend/fold, kosmo/backend/problem]
        git:
          files: ["**/backend/git/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/conversation, kosmo/backend/problem, kosmo/backend/workspace]
        attachment:
          files: ["**/backend/attachment/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/conversation, kosmo/backend/problem, kosmo/backend/workspace]
        web:
          files: ["**/backend/web/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/workspace/text]
        guide:
          files: ["**/backend/guide/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/problem, kosmo/backend/settings, kosmo/backend/workspace]
        remote:
          files: ["**/backend/remote/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/beacon, kosmo/backend/problem]
        provider:
          files: ["**/backend/provider/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/conversation, kosmo/backend/model, kosmo/backend/problem]
        scripted:
          files: ["**/backend/scripted/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/model]
        roster:
          files: ["**/backend/roster/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/model, kosmo/backend/problem, kosmo/backend/provider, kosmo/backend/settings]
        prompt:
          files: ["**/backend/prompt/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/conversation, kosmo/backend/provider]
        tool:
          files: ["**/backend/tool/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/attachment, kosmo/backend/conversation, kosmo/backend/shell, kosmo/backend/web, kosmo/backend/workspace]
        compact:
          files: ["**/backend/compact/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow:
            - kosmo/backend/conversation
            - kosmo/backend/problem
            - kosmo/backend/prompt
            - kosmo/backend/provider
            - kosmo/backend/workspace
        plan:
          files: ["**/backend/plan/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow:
            - kosmo/backend/conversation
            - kosmo/backend/problem
            - kosmo/backend/store
            - kosmo/backend/workspace
        mcp:
          files: ["**/backend/mcp/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/problem, kosmo/backend/prompt, kosmo/backend/settings, kosmo/backend/shell]
        editor:
          files: ["**/backend/editor/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/problem]
        report:
          files: ["**/backend/report/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/conversation, kosmo/backend/plan, kosmo/backend/problem]
        agent:
          files: ["**/backend/agent/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow:
            - kosmo/backend/attachment
            - kosmo/backend/beacon
            - kosmo/backend/compact
            - kosmo/backend/conversation
            - kosmo/backend/git
            - kosmo/backend/guide
            - kosmo/backend/mcp
            - kosmo/backend/model
            - kosmo/backend/permission
            - kosmo/backend/plan
            - kosmo/backend/problem
            - kosmo/backend/prompt
            - kosmo/backend/provider
            - kosmo/backend/roster
            - kosmo/backend/settings
            - kosmo/backend/shell
            - kosmo/backend/store
            - kosmo/backend/tool
            - kosmo/backend/undo
            - kosmo/backend/workspace
        undo:
          files: ["**/backend/undo/**", "!$test"]
          list-mode: lax
          deny: *layers
          allow: [kosmo/backend/conversation, kosmo/backend/problem, kosmo/backend/undo, kosmo/backend/workspace]
