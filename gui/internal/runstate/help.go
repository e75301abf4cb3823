package runstate

import (
	"strings"

	"petrilab/sim/draft"
	"petrilab/sim/model"
)

// Help returns the help for a field, or with nil for the scenario.
func (f *Form) Help(p *model.Parameter) (title, text string) {
	switch {
	case p == nil && f.scenario.Notes() != "" && f.about != f.base.Notes():
		return "About this model", draft.WithMoreNotes(f.scenario, f.about).Notes()
	case p == nil && f.scenario.Notes() != "":
		return "About this model", f.scenario.Notes()
	case p == nil && (f.Edited() || f.about == ""):
		return "Parameters", "Point at a field, or click in it, to read what it does."
	case p == nil:
		return "What to look for", f.about
	case p.Symbol == "N" && !f.scenario.Uses(p.Symbol):
		return p.String(), "It plays no part, as the dish has a size of its own. Change that under Draw."
	case p.Symbol == "N" && f.scenario.DescribeDish() != "":
		return p.String(), "Side of the dish, in cells, unless it has been given rows and columns or a map. This is " + f.scenario.DescribeDish() + "."
	case !f.scenario.Uses(p.Symbol) && f.scenario.HasOwnSpecies():
		return p.String(), p.Meaning + " It plays no part while no species feeds on food."
	case !f.scenario.Uses(p.Symbol):
		return p.String(), p.Meaning + " It plays no part under rounds timing."
	}
	text = strings.TrimSpace(p.Meaning + " " + p.Effect)
	if p.Symbol != SeedParameter.Symbol && p.Choices == nil {
		text += " Takes " + p.Allowed() + "."
	}
	return p.String(), text
}
