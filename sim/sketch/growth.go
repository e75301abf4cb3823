package sketch

import (
	"image"
	"strconv"
	"strings"

	"petrilab/gridops/growth"
	"petrilab/sim"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

// FromGrowth returns a model that starts from a dish of the Growth tab, and spreads from it at random.
func FromGrowth(name string, d growth.Dish, rule growth.Rule) (sim.Scenario, error) {
	size := d.Bounds().Size()
	if err := CheckSize(size.Y, size.X); err != nil {
		return sim.Scenario{}, err
	}
	where := rulekind.Eight
	if rule.Spread == growth.Orthogonal {
		where = rulekind.Four
	}
	species := model.SpeciesRules{Name: "Bacteria", Colour: "#108a82", Rules: []sim.Rule{{Do: rulekind.Reproduce, Rate: "growth", Where: where}}}
	if d.Population() > 0 {
		species.Region = "zone(B)"
	}
	s := sim.Scenario{}.WithName(name)
	for symbol, value := range map[string]string{"Q": "1", "TRP": "never", "TS": strconv.Itoa(2 * max(size.X, size.Y))} {
		s, _ = s.With(symbol, value) // each is in range
	}
	return s.WithModel(model.Model{
		Species:    []model.SpeciesRules{species},
		Parameters: []model.Setting{{Name: "growth", Value: "1"}},
		Layout:     sim.Layout{Closed: !rule.Wrap, Map: strings.ReplaceAll(mapOf(d), string(growth.Newborn), string(growth.Bacterium))},
	})
}

// ToGrowth returns the walls of a run, and a bacterium in each cell that has any. cell is as [record.Dish.Cell].
func ToGrowth(g model.Geometry, cell func(x, y int) (food int, occupants []uint8)) (growth.Dish, growth.Rule) {
	d, _ := growth.Build(g.Bounds().Dy(), g.Bounds().Dx(), func(at image.Point) growth.Cell { // any dish of a scenario fits
		switch _, occupants := cell(at.X, at.Y); {
		case g.At(at) == model.Wall:
			return growth.Wall
		case len(occupants) > 0:
			return growth.Bacterium
		}
		return growth.Empty
	})
	return d, growth.Rule{Spread: growth.Diagonal, Wrap: !g.IsClosed()}
}
