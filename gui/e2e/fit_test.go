//go:build linux

package e2e

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"petrilab/sim"
	"petrilab/sim/fit"
	"petrilab/storage"
)

// paste puts a text on the clipboard, which xclip holds until the test ends.
func (w *window) paste(text string) {
	holder := w.command("xclip", "-quiet", "-selection", "clipboard")
	holder.Stdin = strings.NewReader(text)
	check(holder.Start())
	w.Cleanup(func() {
		_ = holder.Process.Kill() // it has gone already if the display has
		_ = holder.Wait()
	})
	w.await("the clipboard", func() bool { return w.finish(w.command("xclip", "-out", "-selection", "clipboard")).out == text })
	w.press("ctrl+v")
	w.awaitDialog()
	w.press("Return")
	w.awaitNoDialog()
}

// exportFigure saves the tab's first export, which is a figure.
func (w *window) exportFigure(name string) string {
	w.await("something to export", func() bool {
		w.press("ctrl+e") // which does nothing under a dialog
		return w.dimmed()
	})
	w.press("Return")
	w.write(name + "\n")
	file := w.awaitFile(name)
	w.awaitNoDialog()
	return file
}

// modelInTheForm is that of the Simulation tab, as the library has it.
func (u *user) modelInTheForm() sim.Scenario {
	form := remembered[struct {
		Form struct{ Base, Written string }
	}](u, "simulation form").Form
	if s, err := sim.ParseScenario(form.Written); err == nil {
		return s
	}
	s, _ := sim.ParseScenario(form.Base) // there is none at first
	return s
}

func TestTheFluIsPastedFittedUsedExportedAndFoundAgain(t *testing.T) {
	u := newUser(t)
	flu := must(must(sim.PresetScenario("flu")).With("beta", "0.6"))
	w := u.openModel(flu.WithDataOf(sim.Scenario{}))
	w.paste(strings.Replace(shownIn("fit-tutorial.md", "counts.txt"), "Boys_in_bed", "Infected", 1))
	u.await("the data", func() bool { return u.modelInTheForm().Data().SameNumbers(flu.Data()) })

	w.goTo("Experiments")
	w.click(1062, 79) // Fit to data
	u.await("the fit's form", func() bool { return remembered[struct{ Fitting bool }](u, "experiment form").Fitting })
	w.press("ctrl+r")
	saved := u.awaitItems(1)[0]
	if !strings.Contains(saved.Summary, "beta = 1.669 (") || saved.Kind != storage.KindFit {
		t.Errorf("saved a %s: %s", saved.Kind, saved.Summary)
	}
	u.await("the values to be used", func() bool {
		if w.showing("Experiments") {
			w.click(480, 472) // Use these values
		}
		return u.modelInTheForm().Value("beta") == "1.669"
	})
	w.goTo("Experiments")
	figure := w.exportFigure("fit.svg")
	if !strings.Contains(figure, "I (data)") || !strings.Contains(figure, "beta = 1.669") {
		t.Errorf("the figure is %.300s", figure)
	}
	w.quit()

	w = u.open()
	if again := w.exportFigure("again.svg"); again != figure {
		t.Error("the figure differs after a restart")
	}
	result := inLibrary(u, func(s *storage.Store, ctx context.Context) (*fit.Result, error) { return s.Fit(ctx, saved.ID) })
	_, seed, _ := strings.Cut(saved.Details, "seed=")
	printed := u.run("fit", u.write("fitted.toml", sim.FormatScenario(result.Scenario.WithoutSeed())), "--fit", "beta,gamma", "--seed", seed, "--workers", "1")
	if stored := u.run("library", "export", "1"); printed != stored || !u.modelInTheForm().Data().SameNumbers(flu.Data()) {
		t.Errorf("the command gives\n%s\nand the library has\n%s", printed, stored)
	}
	w.quit()
}

func TestTheCommandIsToldWhichRowsToTakeAndWhatACommaMeans(t *testing.T) {
	u := newUser(t)
	plain := u.write("plain.csv", "time,Bacteria\n0,1600\n2,2100\n4,2900\n6,3700\n")
	mixed := u.write("mixed.csv", "strain;time;cells\nD;0;1,600\nD;2;2,100\nD;4;2,900\nD;6;3,700\nT;0;900\nT;2;800\nT;4;700\nT;6;600\n")
	want := u.run("fit", "--preset=growth-curve", plain, "--fit=r", "--seed=1")
	if got := u.run("fit", "--preset=growth-curve", mixed, "--fit=r", "--seed=1", "--rows=strain=D", "--marks=thousands"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestATableThatIsOpenedInSimulationBecomesItsData(t *testing.T) {
	u := newUser(t)
	w := u.openModel(must(sim.PresetScenario("sir")))
	w.press("ctrl+o")
	w.awaitDialog()
	w.write(u.write("counts.csv", "Date;I\n22.01.1978;5\n24.01.1978;7,5\n") + "\n")
	u.await("the data", func() bool {
		w.press("Return")
		return u.modelInTheForm().Data().End() == 2
	})
	w.quit()
}

func TestATableWithNoModelIsFittedAndDrawn(t *testing.T) {
	u := newUser(t)
	table := "Time (h);OD 600\n"
	for hour := range 13 {
		table += strings.Replace(fmt.Sprintf("%d;%.4f\n", hour, 1.2/(1+59*math.Exp(-0.8*float64(hour)))), ".", ",", 1)
	}
	w := u.open()
	w.press("ctrl+3", "ctrl+n", "Tab", "Tab", "Return") // from my table
	w.write(u.write("growth.csv", table) + "\n")
	u.await("the model", func() bool {
		w.press("Return")
		return w.showing("Experiments")
	})
	w.awaitNoDialog()
	w.press("ctrl+r")
	if fitted := u.awaitItems(1)[0]; fitted.Name != "Logistic growth of OD_600, fit of r, K and start" {
		t.Errorf("it is called %q", fitted.Name)
	}
	u.await("the estimates", func() bool { return strings.HasPrefix(u.items()[0].Summary, "By equations") })
	if summary := u.items()[0].Summary; !regexp.MustCompile(`r = 0\.(8|799\d|800\d) .*K = 1\.2 `).MatchString(summary) {
		t.Error(summary)
	}
	if figure := w.exportFigure("growth.svg"); !strings.Contains(figure, "time (hours)") {
		t.Errorf("the figure is %.200q", figure)
	}
	w.quit()
}
