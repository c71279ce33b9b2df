version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    gocritic:
      enabled-checks: [ruleguard]
      settings:
        ruleguard:
          failOn: all
          rules: ${base-path}/internal/lint/rules.go
    # Data goes one way: scenario, machine, result, report. See docs/architecture.md.
    depguard:
      rules:
        mesh:
          list-mode: lax
          files: ["${base-path}/mesh/**", "!${base-path}/mesh/fastlink/input/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/mesh$
            - github.com/kumiko/kumiko/mesh/fastlink$
        # The only part of mesh that knows file formats. It reads CSV and formulas, and knows no scenario or result type.
        fastlink-input:
          list-mode: lax
          files: ["${base-path}/mesh/fastlink/input/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/internal/config
            - github.com/kumiko/kumiko/internal/table
            - github.com/kumiko/kumiko/mesh
        allocator:
          list-mode: lax
          files: ["${base-path}/allocator/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/allocator
            - github.com/kumiko/kumiko/mesh
        kl1msg:
          list-mode: lax
          files: ["${base-path}/kl1msg/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/internal/panics$
            - github.com/kumiko/kumiko/kl1msg
        router:
          list-mode: lax
          files: ["${base-path}/router/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/mesh
        kl1:
          list-mode: lax
          files: ["${base-path}/internal/kl1/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/internal/kl1
            - github.com/kumiko/kumiko/kl1msg
        # A kind of workload knows the interface in scenarios/workload, and neither another kind nor package scenarios.
        workload:
          list-mode: lax
          files: ["${base-path}/scenarios/workload/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/actors$
            - github.com/kumiko/kumiko/allocator$
            - github.com/kumiko/kumiko/kl1msg$
            - github.com/kumiko/kumiko/mesh$
            - github.com/kumiko/kumiko/router$
            - github.com/kumiko/kumiko/scenarios/result$
        workload-kl1:
          list-mode: lax
          files: ["${base-path}/internal/workload/kl1/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/actors$
            - github.com/kumiko/kumiko/scenarios/result$
            - github.com/kumiko/kumiko/scenarios/workload$
            - github.com/kumiko/kumiko/internal/choice$
            - github.com/kumiko/kumiko/internal/config$
            - github.com/kumiko/kumiko/internal/explore$
            - github.com/kumiko/kumiko/internal/kl1/
            - github.com/kumiko/kumiko/internal/status$
            - github.com/kumiko/kumiko/internal/workload/protocol$
            - github.com/kumiko/kumiko/kl1msg
            - github.com/kumiko/kumiko/mesh$
        workload-script:
          list-mode: lax
          files: ["${base-path}/internal/workload/script/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/actors$
            - github.com/kumiko/kumiko/scenarios/result$
            - github.com/kumiko/kumiko/scenarios/workload$
            - github.com/kumiko/kumiko/internal/explore$
            - github.com/kumiko/kumiko/internal/kl1/heap
            - github.com/kumiko/kumiko/internal/kl1/syntax
            - github.com/kumiko/kumiko/internal/kl1/vm
            - github.com/kumiko/kumiko/internal/workload/protocol$
            - github.com/kumiko/kumiko/kl1msg
        workload-protocol:
          list-mode: lax
          files: ["${base-path}/internal/workload/protocol/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/actors$
            - github.com/kumiko/kumiko/scenarios/result$
            - github.com/kumiko/kumiko/scenarios/workload$
            - github.com/kumiko/kumiko/kl1msg
            - github.com/kumiko/kumiko/mesh$
        workload-jobs:
          list-mode: lax
          files: ["${base-path}/internal/workload/jobs/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/actors$
            - github.com/kumiko/kumiko/scenarios/result$
            - github.com/kumiko/kumiko/scenarios/workload$
            - github.com/kumiko/kumiko/allocator$
            - github.com/kumiko/kumiko/mesh$
            - github.com/kumiko/kumiko/internal/choice$
            - github.com/kumiko/kumiko/internal/config$
        workload-traffic:
          list-mode: lax
          files: ["${base-path}/internal/workload/traffic/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/actors$
            - github.com/kumiko/kumiko/actors/engine$
            - github.com/kumiko/kumiko/router$
            - github.com/kumiko/kumiko/scenarios/result$
            - github.com/kumiko/kumiko/scenarios/workload$
            - github.com/kumiko/kumiko/internal/table$
            - github.com/kumiko/kumiko/mesh$
        explore:
          list-mode: lax
          files: ["${base-path}/internal/explore/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/internal/explore$
            - github.com/kumiko/kumiko/internal/panics$
            - github.com/kumiko/kumiko/kl1msg$
        enumerate:
          list-mode: lax
          files: ["${base-path}/internal/enumerate/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/internal/explore$
            - github.com/kumiko/kumiko/internal/workload/script$
            - github.com/kumiko/kumiko/kl1msg$
        observe:
          list-mode: lax
          files: ["${base-path}/internal/observe/**", "!$test"]
          deny:
            - {pkg: github.com/kumiko/kumiko/cmd, desc: not below this package}
            - {pkg: github.com/kumiko/kumiko/internal/report, desc: not below this package}
            - {pkg: github.com/kumiko/kumiko/internal/workload, desc: not below this package}
            - {pkg: github.com/kumiko/kumiko/scenarios$, desc: not below this package}
        readers:
          list-mode: lax
          files: ["${base-path}/internal/booksim/**", "${base-path}/internal/table/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/internal/choice
            - github.com/kumiko/kumiko/internal/config
            - github.com/kumiko/kumiko/mesh
        status:
          list-mode: lax
          files: ["${base-path}/internal/status/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/actors$
            - github.com/kumiko/kumiko/internal/kl1/vm$
            - github.com/kumiko/kumiko/scenarios/result$
        config:
          list-mode: lax
          files: ["${base-path}/internal/config/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/internal/choice
        result:
          list-mode: lax
          files: ["${base-path}/scenarios/result/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/internal/config
            - github.com/kumiko/kumiko/internal/means
            - github.com/kumiko/kumiko/kl1msg/counts
        counting:
          list-mode: lax
          files: ["${base-path}/kl1msg/counts/**", "${base-path}/kl1msg/weight/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
        report:
          list-mode: lax
          files: ["${base-path}/internal/report/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/internal/expect
            - github.com/kumiko/kumiko/internal/report
            - github.com/kumiko/kumiko/scenarios/result
        expect:
          list-mode: lax
          files: ["${base-path}/internal/expect/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/internal/choice
            - github.com/kumiko/kumiko/internal/confidence
            - github.com/kumiko/kumiko/internal/config
            - github.com/kumiko/kumiko/internal/means
            - github.com/kumiko/kumiko/scenarios/result
        actors:
          list-mode: lax
          files: ["${base-path}/actors/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/actors
            - github.com/kumiko/kumiko/allocator
            - github.com/kumiko/kumiko/internal/panics
            - github.com/kumiko/kumiko/mesh
            - github.com/kumiko/kumiko/router
        cli:
          list-mode: lax
          files: ["${base-path}/cmd/**", "!$test"]
          deny: [{pkg: github.com/kumiko/kumiko, desc: not below this package}]
          allow:
            - github.com/kumiko/kumiko/cmd/cli
            - github.com/kumiko/kumiko/internal/memory
            - github.com/kumiko/kumiko/internal/panics
            - github.com/kumiko/kumiko/internal/report
            - github.com/kumiko/kumiko/internal/wholefile
            - github.com/kumiko/kumiko/mesh
            - github.com/kumiko/kumiko/scenarios
        scenarios:
          list-mode: lax
          files: ["${base-path}/scenarios/**", "!$test"]
          deny:
            - {pkg: github.com/kumiko/kumiko/cmd, desc: not below this package}
            - {pkg: github.com/kumiko/kumiko/internal/report, desc: not below this package}
        protoactor:
          list-mode: lax
          files: ["$all", "!${base-path}/actors/**", "!${base-path}/scenarios/remote/**"]
          deny: [{pkg: github.com/asynkron/protoactor-go, desc: only actors and the sweep worker use it}]
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
