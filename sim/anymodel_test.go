package sim

import (
	"fmt"

	"pgregory.net/rapid"

	"petrilab/sim/internal/formula"
	"petrilab/sim/model"
	"petrilab/sim/rulekind"
)

// A modelMaker draws the parts of a random model.
type modelMaker struct {
	t     *rapid.T
	names []string
	// isPlain keeps to what file format 1 has, which is what the engine's inner loop does by itself.
	isPlain bool
}

func (m modelMaker) pick(choices ...string) string {
	return rapid.SampledFrom(choices).Draw(m.t, "choice")
}
func (m modelMaker) flag() bool        { return rapid.Bool().Draw(m.t, "flag") }
func (m modelMaker) upTo(most int) int { return rapid.IntRange(0, most).Draw(m.t, "number") }
func (m modelMaker) counted(count string) string {
	return count + "(" + formula.Quote(m.pick(m.names...)) + ")"
}

func (m modelMaker) someSpecies() []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(m.names), 1, len(m.names), rapid.ID).Draw(m.t, "species")
}

func anyModel(t *rapid.T, places int) (made model.Model) {
	awkward := []string{"X", `say "hi" \`, "=1+1", "é ü 細菌", "<b>&", "# [[species]] {", "1", "never", "it's"}
	m := modelMaker{t: t, names: rapid.SliceOfNDistinct(rapid.SampledFrom(awkward), 1, 5, rapid.ID).Draw(t, "names")}
	m.isPlain = m.upTo(3) == 3
	made.Parameters = []model.Setting{{Name: "período", Value: m.pick("1", "never")}}
	for _, name := range m.names {
		count := m.upTo(places)
		places -= count
		s := model.SpeciesRules{Name: name, Count: fmt.Sprint(count), Food: m.pick("0", "2"), Colour: m.pick("", "#ABC", "teal")}
		for range m.upTo(5) {
			s.Rules = append(s.Rules, m.rule(m.action))
		}
		made.Species = append(made.Species, s)
	}
	made.Species[0].Rules = append(made.Species[0].Rules, Rule{Do: rulekind.Die, Every: "período"})
	for i := m.upTo(3); i > 0 && !m.isPlain; i-- {
		made.Dish = append(made.Dish, m.dishRule())
	}
	return made
}

func (m modelMaker) rule(action func() Rule) Rule {
	r := action()
	r.Every = m.pick("0,3", "1", "4", "never", "período")
	if m.isPlain {
		return r
	}
	if m.flag() {
		r.Every, r.Rate = "", m.pick("0", "2", "1 / período")
	}
	for last := r; last.Do != rulekind.Die && last.Do != rulekind.Stop && len(r.Then) < 3 && m.flag(); {
		last = action()
		r.Then = append(r.Then, last)
	}
	return r
}

func (m modelMaker) action() Rule {
	kinds := []rulekind.Verb{rulekind.Move, rulekind.Reproduce, rulekind.Fuse, rulekind.Feed, rulekind.Kill, rulekind.Die, rulekind.Become, rulekind.Convert}
	if m.isPlain {
		kinds = kinds[:6]
	}
	r := Rule{Do: rapid.SampledFrom(kinds).Draw(m.t, "do")}
	if r.Do != rulekind.Die && r.Do != rulekind.Become {
		r.Where = rulekind.Neighbourhood(m.upTo(int(rulekind.Box)))
	}
	if r.Where == rulekind.Box {
		r.Reach = m.pick("0", "1", "7")
	}
	flag := m.flag()
	switch r.Swap, r.Partner = flag && r.Do == rulekind.Move, flag && r.Do == rulekind.Reproduce; {
	case r.Do == rulekind.Fuse:
		r.With, r.Into = m.pick(m.names...), m.pick(m.names...)
	case r.Do == rulekind.Become || r.Do == rulekind.Convert && flag:
		r.Into = m.pick(m.names...)
	}
	if r.Do == rulekind.Kill || r.Do == rulekind.Convert || r.Do == rulekind.Feed && flag {
		r.Prey = m.someSpecies()
	}
	if !m.isPlain {
		m.addExtras(&r)
	}
	return r
}

func (m modelMaker) addExtras(r *Rule) {
	r.Chance = m.pick("", "", "0.5", "min(1, "+m.counted("eight")+" / 9)", m.counted("there")+" > x - y", "min(1, time - "+m.counted("here")+")")
	r.Free = (r.Do == rulekind.Move || r.Do == rulekind.Reproduce) && m.flag()
	if r.Do != rulekind.Reproduce {
		return
	}
	r.Replace = m.flag()
	r.Count = m.pick("", "0", "3", "Q / 2")
	r.Child = m.pick("", m.pick(m.names...))
	if m.flag() {
		r.Mutate = rulekind.Mutation{Into: m.pick(m.names...), Chance: "0.4"}
	}
}

func (m modelMaker) dishRule() Rule {
	r := m.rule(m.dishAction)
	switch m.upTo(2) {
	case 1:
		r.Every, r.Rate, r.At, r.Repeat = "", "", m.pick("0", "0.3", "TS"), m.pick("", "0.6")
	case 2:
		if r.Then == nil && r.Do != rulekind.Remove { // such rules cannot set each other off without end
			r.Every, r.Rate, r.When = "", "", m.counted("total")+m.pick(" == 0", " > 5")
		}
	}
	return r
}

func (m modelMaker) dishAction() Rule {
	switch m.upTo(6) {
	case 0, 1:
		return Rule{Do: rulekind.Add, Species: []string{m.pick(m.names...)}, Count: m.pick("", "4")}
	case 2, 3:
		return Rule{Do: rulekind.Remove, Species: m.someSpecies(), Share: m.pick("", "0.5")}
	case 4, 5:
		return Rule{Do: rulekind.Set, Parameter: "período", Value: m.pick("0.5", "never")}
	}
	return Rule{Do: rulekind.Stop}
}
