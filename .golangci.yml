version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - errorlint
    - funlen
    - lll
    - misspell
    - unconvert
  settings:
    funlen:
      lines: 140
      statements: -1
    lll:
      line-length: 120
    staticcheck:
      checks: ["all", "-QF*", "-ST1003", "-ST1020", "-ST1021", "-ST1022"]
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Tests quote IR and tool output, whose lines cannot be folded.
      - path: _test\.go
        linters: [lll, funlen]
formatters:
  enable:
    - gofmt
