package gallery

import (
	"math"

	"petrilab/sim"
	"petrilab/sim/plot"
)

// These are the answers for the flasks.

// arePositive reports whether each of some parameters is above 0, as the formulas below assume.
func arePositive(s sim.Scenario, symbols ...string) bool {
	for _, symbol := range symbols {
		if s.Number(symbol) <= 0 {
			return false
		}
	}
	return true
}

func flu(s, _ sim.Scenario) Answer {
	r0, n := s.Number("beta")/s.Number("gamma"), s.Number("N")
	switch {
	case !arePositive(s, "beta", "gamma") || n < 20:
		return Answer{}
	case r0 <= 1:
		return answer("R₀ = beta/gamma = %s is not above 1, so there is no large outbreak.", plot.Short(r0, 3))
	}
	return answer("R₀ = beta/gamma = %s. A large outbreak has probability %s, and reaches %s of the boys. This is exact for a large school.",
		plot.Short(r0, 3), plot.Short(1-1/r0, 3), percent(finalSize(r0)))
}

func haresAndLynxes(s, _ sim.Scenario) Answer {
	if !arePositive(s, "birth", "attack", "growth", "death") {
		return Answer{}
	}
	birth, death := s.Number("birth"), s.Number("death")
	return answer("over a cycle of the equations there are on average %s hares and %s lynxes. A small cycle takes %s years.",
		plot.Figures(death/s.Number("growth")), plot.Figures(birth/s.Number("attack")), plot.Short(2*math.Pi/math.Sqrt(birth*death), 3))
}

func enzyme(s, _ sim.Scenario) Answer {
	substrate, enzymes := s.Number("substrate"), s.Number("enzymes")
	half := (s.Number("unbind") + s.Number("convert")) / s.Number("bind")
	if !arePositive(s, "substrate", "enzymes", "bind", "convert") || s.Number("unbind") < 0 || enzymes > (substrate+half)/10 {
		return Answer{}
	}
	fastest := s.Number("convert") * enzymes
	return answer("Vmax = %s and Km = %s, so the product first rises by about %s a second. This is the law of Michaelis and Menten, which holds while enzymes are few.",
		plot.Short(fastest, 3), plot.Short(half, 3), plot.Short(fastest*substrate/(half+substrate), 2))
}

func bursts(s, _ sim.Scenario) Answer {
	if !arePositive(s, "transcription", "translation", "mrna_decay", "protein_decay") {
		return Answer{}
	}
	translation, mrnaDecay, proteinDecay := s.Number("translation"), s.Number("mrna_decay"), s.Number("protein_decay")
	mean := s.Number("transcription") * translation / (mrnaDecay * proteinDecay)
	variance := mean * (1 + translation/(mrnaDecay+proteinDecay))
	return answer("in the long run the protein has mean %s and SD %s. Without bursts its SD would be %s. This is exact.",
		plot.Figures(mean), plot.Figures(math.Sqrt(variance)), plot.Figures(math.Sqrt(mean)))
}

// toggle asks whether the state with as much U as V is stable.
func toggle(s, _ sim.Scenario) Answer {
	n := s.Number("n")
	switch {
	case !arePositive(s, "production", "K", "n", "decay"):
		return Answer{}
	case n <= 1:
		return answer("n is not above 1, so the equations have only one stable state, and there is no switch.")
	}
	threshold := s.Number("K") * s.Number("decay") * n * math.Pow(n-1, -(n+1)/n)
	if s.Number("production") <= threshold {
		return answer("production is not above the threshold of %s, so the equations have only one stable state.", plot.Short(threshold, 3))
	}
	return answer("production is above the threshold of %s, so the equations have two stable states.", plot.Short(threshold, 3))
}
