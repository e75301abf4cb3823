version: "2"

run:
  timeout: 30m

linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usetesting]
  settings:
    misspell:
      mode: restricted
    depguard:
      rules:
        toolkit:
          files: ["**/sim/**", "**/gridops/**", "**/storage/**"]
          deny:
            - {pkg: fyne.io, desc: only gui imports Fyne}
            - {pkg: petrilab/gui, desc: imports run from gui downwards}
        models:
          files: ["**/sim/**", "**/gridops/**"]
          deny:
            - {pkg: petrilab/storage, desc: "storage imports the models, not the reverse"}
        grids:
          files: ["**/gridops/**"]
          deny:
            - {pkg: petrilab/sim, desc: gridops is the bottom layer}
        tabs:
          files: ["**/gui/internal/**"]
          deny:
            - {pkg: petrilab/gui/internal/exercisetab, desc: only the window imports a tab}
            - {pkg: petrilab/gui/internal/growthtab, desc: only the window imports a tab}
            - {pkg: petrilab/gui/internal/simtab, desc: only the window imports a tab}
            - {pkg: petrilab/gui/internal/experimenttab, desc: only the window imports a tab}
            - {pkg: petrilab/gui/internal/librarytab, desc: only the window imports a tab}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
