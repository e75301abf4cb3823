package typeset

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"petrilab/sim/expression"
)

// greek leaves out the letters that look like Latin ones, since Alpha must not pass for A.
var greek = map[string]string{
	"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "zeta": "ζ", "eta": "η", "theta": "θ",
	"iota": "ι", "kappa": "κ", "lambda": "λ", "mu": "μ", "nu": "ν", "xi": "ξ", "pi": "π", "rho": "ρ",
	"sigma": "σ", "tau": "τ", "upsilon": "υ", "phi": "φ", "chi": "χ", "psi": "ψ", "omega": "ω",
	"Gamma": "Γ", "Delta": "Δ", "Theta": "Θ", "Lambda": "Λ", "Xi": "Ξ", "Pi": "Π", "Sigma": "Σ", "Phi": "Φ", "Psi": "Ψ", "Omega": "Ω",
}

// symbol splits a name such as k1 or beta_max into a letter and its subscript. Any other name is a word, and stays whole.
func symbol(name string) (stem, subscript string, isLetter bool) {
	stem, subscript, _ = strings.Cut(name, "_")
	if subscript == "" {
		stem = strings.TrimRightFunc(name, unicode.IsDigit)
		subscript = name[len(stem):]
	}
	if letter, isGreek := greek[stem]; isGreek {
		return letter, subscript, true
	}
	if utf8.RuneCountInString(stem) == 1 {
		return stem, subscript, true
	}
	return name, "", false
}

func (s setter) name(name string) box {
	stem, subscript, _ := symbol(name)
	if subscript == "" {
		return s.italic(stem)
	}
	return row(s.italic(stem), s.small().upright(subscript).lowered(s.em(0.3)))
}

func (s setter) number(number float64) box {
	if math.IsInf(number, 1) {
		return s.upright("∞")
	}
	digits, exponent, hasExponent := strings.Cut(strings.ReplaceAll(expression.FormatNumber(number), "-", "−"), "e")
	if !hasExponent {
		return s.upright(digits)
	}
	return s.raised(s.upright(digits+" × 10"), s.small().upright(exponent))
}
