package gui

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"petrilab/gridops/growth"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/practical"
	"petrilab/gui/internal/desk"
	"petrilab/gui/internal/route"
	"petrilab/sim/sketch"
	"petrilab/storage"
)

// fileTab is a tab that opens files.
type fileTab interface {
	desk.Tab
	OpenFile(path string)
}

func (w *window) openIn(tab fileTab, path string) {
	w.bringForward(tab)
	tab.OpenFile(path)
}

// openFile gives a grid, dish or table to the tab in front, if that takes them.
func (w *window) openFile(path string) {
	switch {
	case isBackup(path):
		w.openAnywhere(path)
	case w.tabFor(path) == nil && (w.front == w.exercises || w.front == w.experiments):
		w.openIn(w.front.(fileTab), path)
	case w.front == w.growth && w.tabFor(path) != w.simulation && !isForTeaching(path):
		w.openIn(w.growth, path)
	case w.front == w.simulation:
		w.openByContent(path, func([]byte) bool { return true })
	default:
		w.openAnywhere(path)
	}
}

// tabFor returns nil if a file's name does not settle where it belongs.
func (w *window) tabFor(path string) fileTab {
	if sketch.IsPicture(path) {
		return w.simulation
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".toml", ".xml", ".sbml":
		return w.simulation
	case ".rle", ".cells", ".lif", ".life", ".mc":
		return w.growth
	case ".py", ".ipynb", ".zip", exercise.HandoutExtension, practical.Extension:
		return w.exercises
	}
	return nil
}

// openAnywhere is for a file that was not given to any one tab.
func (w *window) openAnywhere(path string) {
	isSimulating := w.front == w.simulation
	w.openByContent(path, func(start []byte) bool { return isSimulating && wordsOverNumbers.Match(start) })
}

// wordsOverNumbers tells a table of measurements from the grid of an exercise.
var wordsOverNumbers = regexp.MustCompile(`^[^\n]*\pL(?s:.*)\n\d`)

// openByContent chooses the tab by the file's name, or else by how it begins. isData says whether what is left over is the model's data.
func (w *window) openByContent(path string, isData func(start []byte) bool) {
	if isBackup(path) {
		w.desk.Confirm("Import a backup", fmt.Sprintf("Add the saved work in %s to your library? Nothing is replaced.", filepath.Base(path)),
			"Import", func() { w.importBackup(path) })
		return
	}
	byName := w.tabFor(path)
	if byName != nil && !strings.EqualFold(filepath.Ext(path), exercise.HandoutExtension) { // a model's handout may have that name too
		w.openIn(byName, path)
		return
	}
	desk.LoadFile(w.desk, path, func(r io.Reader) (fileTab, error) {
		data, err := io.ReadAll(io.LimitReader(r, 1<<20))
		if isHandout, _ := exercise.IsHandout(bytes.NewReader(data)); isHandout {
			return w.exercises, err
		}
		if bytes.Contains(data, []byte("[parameters]")) || bytes.Contains(data, []byte("[[species]]")) || bytes.Contains(data, []byte("[dish]")) {
			return w.simulation, err
		}
		if byName != nil {
			return byName, err
		}
		if resemblesDish(data) {
			return w.growth, err
		}
		if isData(data) {
			return nil, err
		}
		return w.exercises, err
	}, func(tab fileTab) {
		if tab == nil {
			w.simulation.Data.Open(path)
		} else {
			w.openIn(tab, path)
		}
	})
}

func isForTeaching(path string) bool {
	return slices.Contains([]string{".zip", exercise.HandoutExtension, practical.Extension}, strings.ToLower(filepath.Ext(path)))
}

func isBackup(path string) bool {
	return slices.Contains([]string{".db", ".backup"}, strings.ToLower(filepath.Ext(path)))
}

func (w *window) importBackup(path string) {
	w.bringForward(w.library) // now, as the user may be at work in another tab by the time that it ends
	w.desk.Import(path)
}

// resemblesDish lets a dish with a slip in it through, for the Growth tab to explain.
func resemblesDish(start []byte) bool {
	if _, err := growth.Read(bytes.NewReader(start)); err == nil {
		return true
	}
	cells := bytes.Count(start, []byte(".")) + bytes.Count(start, []byte("B"))
	return bytes.Contains(start, []byte("B")) && 4*cells > len(start)
}

// follow brings forward the tab that a route leads to, and has it show what the route names.
func (w *window) follow(to route.Route) {
	switch to := to.(type) {
	case route.Item:
		w.openItem(to)
	case route.Model:
		w.bringForward(w.simulation)
		w.simulation.ShowScenario(to)
	case route.Data:
		w.simulation.Data.Take(to.Scenario)
	case route.NewFit:
		w.follow(route.Model{Scenario: to.Scenario})
		w.bringForward(w.experiments)
		w.experiments.ShowFitting()
	case route.GrownModel:
		w.bringForward(w.simulation)
		w.simulation.OpenModel(to.Scenario)
	case route.ModelFile:
		w.openIn(w.simulation, to.Path)
	case route.Grading:
		w.bringForward(w.exercises)
		w.exercises.Class.Grade(to.Path)
	case route.Dish:
		w.bringForward(w.growth)
		w.growth.Show(storage.Dish(to))
	case route.OwnGrowth:
		w.bringForward(w.growth)
		w.growth.UseOwnCode()
	case route.GrowthCode:
		w.bringForward(w.exercises)
		w.exercises.ShowGrowthCode(to.Input)
	}
}

func (w *window) openItem(to route.Item) {
	switch to.Kind {
	case storage.KindRun:
		w.bringForward(w.simulation)
		w.simulation.OpenRun(to.Item, to.Again)
	case storage.KindScenario:
		w.bringForward(w.simulation)
		w.simulation.OpenScenario(to.Item)
	case storage.KindExperiment:
		w.bringForward(w.experiments)
		w.experiments.Open(to.Item)
	case storage.KindFit:
		w.bringForward(w.experiments)
		w.experiments.OpenFit(to.Item)
	case storage.KindClass:
		w.bringForward(w.exercises)
		w.exercises.Class.OpenSaved(to.ID)
	case storage.KindDish:
		w.bringForward(w.growth)
		w.growth.OpenSaved(to.Item)
	}
}
