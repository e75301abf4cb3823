package exercisetab

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"petrilab/gridops/pycheck"
	"petrilab/gridops/userfile"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
)

const handInLabel = "My Code to Hand In…"

// codeOfSet returns the code for each exercise of the set on show.
func (w *writing) codeOfSet() (all []*codestate.Code) {
	for _, s := range w.tab.sheets {
		if s.set == w.tab.current.set {
			all = append(all, s.code)
		}
	}
	return all
}

// handIn asks first if any function has a syntax error, since that would make the whole file fail.
func (w *writing) handIn() {
	var titles, sources []string
	for _, c := range w.codeOfSet() {
		titles = append(titles, c.Exercise.Title)
		sources = append(sources, c.Text())
	}
	export := func() { w.export("Save your code to hand in", func(string) {}) }
	withPython(w.tab.python, &w.exporting, func(ctx context.Context, p pycheck.Python) (warning string, err error) {
		for i, source := range sources {
			problem, err := p.CheckSyntax(ctx, source)
			if err != nil {
				return "", err
			}
			if problem != nil {
				return fmt.Sprintf("Your code for “%s” has a syntax error on line %d.", titles[i], problem.Line), nil
			}
		}
		return "", nil
	}, func(warning string, _ error) { // code can be handed in without Python
		if warning == "" {
			export()
			return
		}
		warning += " Python cannot read any of a file that has one, so every function in it would fail. Correct that line, or delete it."
		w.tab.desk.Confirm("Your code has a syntax error", warning, "Export it anyway", export)
	})
}

// export writes one file with every function of the set on show, and then calls written with its path.
func (w *writing) export(title string, written func(path string)) {
	d := w.tab.desk
	text, warning := codestate.File(w.codeOfSet())
	name := "my_" + strings.TrimPrefix(cmp.Or(w.tab.current.set.Name(), "grids"), "my_") + ".py"
	d.ChooseDestination(title, name, func(path string) {
		desk.Load(d, filepath.Base(path), func() (any, error) {
			return nil, userfile.Write(path, func(out io.Writer) error {
				_, err := io.WriteString(out, text)
				return err
			})
		}, func(any) {
			d.Status.SayInFull("Wrote " + path + ". " + warning)
			written(path)
		})
	})
}
