// Package route names the places that one tab can send the user to. The window knows which tab shows each.
package route

import (
	"petrilab/gridops/teaching/exercise"
	"petrilab/sim"
	"petrilab/storage"
)

// A Route is one of the types in this package.
type Route interface{ isRoute() }

type (
	// Item leads to an item of the library, in the tab of its kind. With Again, a run is repeated.
	Item struct {
		storage.Item
		Again bool
	}
	// Model leads to a model in the Simulation tab. With Run, it is run flat out.
	Model struct {
		Scenario sim.Scenario
		Run      bool
		// Equations has those of a flask drawn.
		Equations bool
	}
	// Data leads nowhere. It gives a model's data to the Simulation tab, if that has the same model.
	Data struct{ Scenario sim.Scenario }
	// NewFit leads to the Experiments tab, ready to fit a model that was made from a table. The Simulation tab gets the model too.
	NewFit struct{ Scenario sim.Scenario }
	// GrownModel leads to a model that was made of a dish of the Growth tab.
	GrownModel struct{ Scenario sim.Scenario }
	// ModelFile leads to the model in a file, in the Simulation tab.
	ModelFile struct{ Path string }
	// Grading leads to the class view, to grade the hand-ins in a zip, a folder or a file.
	Grading struct{ Path string }
	// Dish leads to a dish in the Growth tab.
	Dish storage.Dish
	// OwnGrowth leads to the Growth tab, with the learner's growth_cycle driving its dish.
	OwnGrowth struct{}
	// GrowthCode leads to that function, and steps through Input unless it is nil.
	GrowthCode struct{ Input *exercise.Case }
)

func (Item) isRoute()       {}
func (Model) isRoute()      {}
func (Data) isRoute()       {}
func (GrownModel) isRoute() {}
func (NewFit) isRoute()     {}
func (ModelFile) isRoute()  {}
func (Grading) isRoute()    {}
func (Dish) isRoute()       {}
func (OwnGrowth) isRoute()  {}
func (GrowthCode) isRoute() {}
