package exercisetab

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/util/userfile"
	"petrilab/gui/internal/codestate"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/look"
)

const handInLabel = "My Code to Hand In…"

// An export is one file with every function of the set on show.
type export struct {
	pycheck.Joined
	warning   string // why it may not be fit to hand in
	unwritten int    // exercises
}

func (w *writing) handIn() { w.export("Save your code to hand in", func(string) {}) }

// export checks the file, asks if anything is wrong with it, writes it, and then calls written with its path.
func (w *writing) export(title string, written func(path string)) {
	var code []*codestate.Code
	for _, e := range w.binder.current.set.Exercises {
		code = append(code, w.binder.opened[e.Key()].code)
	}
	d, parts := w.desk, codestate.Parts(code)
	if isAsking, _ := w.consent.permit(w.binder.current.set, pycheck.Written(parts), func() { w.export(title, written) }); isAsking {
		return
	}
	withheld := w.consent.withheld(w.binder.current.set)
	name := "my_" + strings.TrimPrefix(cmp.Or(w.binder.current.set.Name(), "grids"), "my_") + ".py"
	d.Status.Working("Checking your code as one file…")
	d.Status.Offer("Cancel", w.exporting.Cancel)
	codestate.WithPython(w.python, &w.exporting, func(ctx context.Context, p pycheck.Python) (export, error) {
		return checkedExport(ctx, p, parts, withheld)
	}, func(file export, err error) {
		d.Status.Say("")
		if err != nil { // code can be handed in without Python
			file = export{Joined: pycheck.Concatenate(parts)}
			file.warning = "The file could not be checked, so make sure that no two exercises use one name for different things. " + desk.Sentence(err)
		}
		file.unwritten = len(parts) - len(pycheck.Written(parts))
		choose := func() { d.ChooseDestination(title, name, func(path string) { w.write(path, file, written) }) }
		if file.warning == "" {
			choose()
		} else {
			d.Confirm("Before you hand it in", file.warning, "Export it anyway", choose)
		}
	})
}

// checkedExport does not check the exercises that are withheld.
func checkedExport(ctx context.Context, p pycheck.Python, parts []pycheck.Part, withheld []*exercise.Exercise) (file export, err error) {
	if file.Joined, err = p.Join(ctx, parts); err != nil {
		return file, err
	}
	var warnings []string
	for _, part := range parts {
		problem, err := p.CheckSyntax(ctx, part.Source)
		if err != nil {
			return file, err
		}
		if problem != nil {
			warnings = append(warnings, fmt.Sprintf("Your code for “%s” has a syntax error on line %d. Correct that line, or delete it.", part.Exercise.Title, problem.Line))
		}
	}
	for _, e := range pycheck.Written(parts) {
		if slices.Contains(withheld, e) {
			warnings = append(warnings, fmt.Sprintf("“%s” was not checked, because you have not allowed the teacher's code in this handout to run.", e.Title))
		}
	}
	allowed := slices.DeleteFunc(slices.Clone(parts), func(part pycheck.Part) bool { return slices.Contains(withheld, part.Exercise) })
	spoilt, err := p.Spoilt(ctx, allowed, file.Text)
	for _, e := range spoilt {
		warnings = append(warnings, fmt.Sprintf("“%s” passes here, but fails in one file with your other code. Do two exercises import different things under one name?", e.Title))
	}
	file.warning = strings.Join(warnings, "\n")
	return file, err
}

func (w *writing) write(path string, file export, written func(path string)) {
	writeText(w.desk, path, file.Text, func() {
		message := "Wrote " + path + "."
		if file.unwritten > 0 {
			message += " In it, " + look.Plural(file.unwritten, "exercise has", "exercises have") + " no code yet."
		}
		if file.Renamed != nil {
			message += fmt.Sprintf(" Several exercises use the same name, so in the file it has a number after it: %.200s.", strings.Join(file.Renamed, ", "))
		}
		w.desk.Status.SayInFull(message)
		written(path)
	})
}

// writeText makes a file in the background, and calls written if that succeeds.
func writeText(d *desk.Desk, path, text string, written func()) {
	desk.Load(d, filepath.Base(path), func() (any, error) {
		return nil, userfile.Write(path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
	}, func(any) { written() })
}
