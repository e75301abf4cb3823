package similar

import (
	"hash/fnv"
	"slices"
	"strings"
)

// runLength is the number of tokens in a run, which is the least that can match.
const runLength = 12

// A fingerprint is the hash of a run. MOSS and Dolos winnow these down to a sample,
// but an exercise is so short that all can be kept, and a sample would only add chance.
type fingerprint uint64

type run struct {
	fingerprint fingerprint
	start       int // the place of its first token
}

// A document is what is compared of one student's file.
type document struct {
	lines []int // of each token
	runs  []run // in order
}

func (p program) documentFor(function string) (d document) {
	for _, part := range p.partsFor(function) {
		codes := p.encode(part)
		for start := 0; start+runLength <= len(codes); start++ {
			if !isData(part[start : start+runLength]) {
				d.runs = append(d.runs, run{fingerprintOf(codes[start : start+runLength]), len(d.lines) + start})
			}
		}
		for _, t := range part {
			d.lines = append(d.lines, t.line)
		}
	}
	return d
}

// isData is true within a table of values, which everyone takes from the exercise's statement.
func isData(tokens []token) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return t.kind == name })
}

// A code is a token with nothing left that renaming would change.
type code struct {
	hash uint64
	back int // for a name that the student chose, how many tokens ago it last stood, or 0
}

func (p program) encode(tokens []token) []code {
	codes := make([]code, len(tokens))
	last := map[string]int{}
	for i, t := range tokens {
		isCalledOrAttribute := at(tokens, i+1).is("(") || at(tokens, i-1).is(".")
		switch {
		case t.kind == name && (p.chosen[t.text] || !isCalledOrAttribute):
			if before, ok := last[t.text]; ok {
				codes[i].back = i - before
			}
			last[t.text] = i
			t.text = ""
		case t.kind == text && strings.ContainsAny(t.text, " {"): // a message is easily reworded, and an f-string holds names
			t.text = ""
		}
		hash := fnv.New64a()
		_, _ = hash.Write(append([]byte{byte(t.kind)}, t.text...)) // it never fails
		codes[i].hash = hash.Sum64()
	}
	return codes
}

// fingerprintOf tells a + a from a + b, by where each name last stood within the run.
func fingerprintOf(codes []code) fingerprint {
	const prime = 1099511628211
	var hash uint64
	for i, c := range codes {
		hash = hash*prime + c.hash
		if c.back <= i {
			hash += uint64(c.back)
		}
	}
	return fingerprint(hash)
}

// fingerprints returns each one once, in order of size.
func (d document) fingerprints() []fingerprint {
	all := make([]fingerprint, len(d.runs))
	for i, r := range d.runs {
		all[i] = r.fingerprint
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// keeping returns the document with only the wanted runs.
func (d document) keeping(isWanted func(fingerprint) bool) document {
	d.runs = slices.DeleteFunc(slices.Clone(d.runs), func(r run) bool { return !isWanted(r.fingerprint) })
	return d
}

// cover returns how many tokens are in a run, and their lines.
func (d document) cover() (tokens int, lines []int) {
	end := 0
	for _, r := range d.runs {
		lines = append(lines, d.lines[max(end, r.start):r.start+runLength]...)
		end = r.start + runLength
	}
	tokens = len(lines)
	slices.Sort(lines)
	return tokens, slices.Clone(slices.Compact(lines))
}
