package similar

import "slices"

// A program is a file, taken apart into its functions, classes and constants.
type program struct {
	definitions map[string][]statement
	chosen      map[string]bool // the names of functions, methods and attributes that the student made up
}

// read keeps the last definition of a name, as Python does.
func read(source string) program {
	p := program{definitions: map[string][]statement{}, chosen: map[string]bool{}}
	statements := statementsOf(source)
	for _, s := range statements {
		p.noteChosen(s)
	}
	for start := 0; start < len(statements); {
		first, end := statements[start], start+1
		if defined := first.defines(); defined != "" {
			for end < len(statements) && statements[end].indent > first.indent {
				end++
			}
			p.definitions[defined] = statements[start:end]
		} else if assigned := first.assigns(); assigned != "" && first.indent == 0 {
			p.definitions[assigned] = statements[start:end]
			p.chosen[assigned] = true
		}
		start = end
	}
	return p
}

func (p program) noteChosen(s statement) {
	if defined := s.defines(); defined != "" {
		p.chosen[defined] = true
	}
	for i := 2; i < len(s.tokens); i++ {
		if s.tokens[i-2].is(".") && s.tokens[i].is("=", "+=") {
			p.chosen[s.tokens[i-1].text] = true
		}
	}
}

// defines returns the name of the function or class that the statement begins, if any.
func (s statement) defines() string {
	if len(s.tokens) > 1 && s.tokens[0].is("def", "class") {
		return s.tokens[1].text
	}
	return ""
}

func (s statement) assigns() string {
	if len(s.tokens) > 1 && s.tokens[0].kind == name && s.tokens[1].is("=", ":") {
		return s.tokens[0].text
	}
	return ""
}

// partsFor returns the code of a function and of all that it uses. Each function
// and method is a part of its own, so that their order does not matter.
func (p program) partsFor(function string) (parts [][]token) {
	const mostTokens = 5000
	size := 0
	seen := map[string]bool{function: true}
	for queue := []string{function}; len(queue) > 0; queue = queue[1:] {
		statements := p.definitions[queue[0]]
		locals := localsOf(statements)
		for i, s := range statements {
			if size += len(s.tokens); size > mostTokens {
				return parts
			}
			if i == 0 || s.defines() != "" {
				parts = append(parts, nil)
			}
			tokens := s.plainTokens()
			parts[len(parts)-1] = append(parts[len(parts)-1], tokens...)
			for j, t := range tokens {
				if t.kind == name && !seen[t.text] && !locals[t.text] && !at(tokens, j-1).is(".") {
					seen[t.text] = true
					queue = append(queue, t.text)
				}
			}
		}
	}
	return parts
}

// localsOf finds the parameters and variables, which hide the test data that students keep under the same names.
func localsOf(statements []statement) map[string]bool {
	locals := map[string]bool{}
	for _, s := range statements {
		locals[s.assigns()] = true
		isHeader := s.tokens[0].is("def")
		for i, t := range s.tokens {
			if before := at(s.tokens, i-1); t.kind == name && (before.is("for") || isHeader && before.is("(", ",")) {
				locals[t.text] = true
			}
		}
	}
	return locals
}

// at returns a token that matches nothing, if there is none at that place.
func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

// plainTokens leaves out what a formatter may add or take away: annotations,
// trailing commas, and round brackets that belong to no call.
func (s statement) plainTokens() (plain []token) {
	tokens := s.tokens
	if tokens[0].is("def") {
		tokens = withoutAnnotations(tokens)
	} else if equals := slices.IndexFunc(tokens, func(t token) bool { return t.is("=") }); equals > 1 && s.assigns() != "" {
		tokens = slices.Concat(tokens[:1], tokens[equals:])
	}
	var calls []bool // for each bracket that is open
	for i, t := range tokens {
		keep := true
		switch before := at(tokens, i-1); {
		case t.is("("):
			keep = before.kind == name || before.is(")", "]")
			calls = append(calls, keep)
		case t.is(")") && len(calls) > 0:
			keep, calls = calls[len(calls)-1], calls[:len(calls)-1]
		case t.is(","):
			keep = !at(tokens, i+1).is(")", "]", "}")
		}
		if keep {
			plain = append(plain, t)
		}
	}
	return plain
}

func withoutAnnotations(header []token) (plain []token) {
	depth, inParameterType, inResultType := 0, false, false
	for i, t := range header {
		switch {
		case t.is("(", "[", "{"):
			depth++
		case t.is(")", "]", "}"):
			depth--
			inParameterType = inParameterType && depth > 0
		case depth == 0 && t.is(":"):
			return append(plain, header[i:]...)
		case depth == 1 && t.is(":", ",", "="):
			inParameterType = t.is(":")
		case t.is("->"):
			inResultType = true
		}
		if !inParameterType && !inResultType {
			plain = append(plain, t)
		}
	}
	return plain
}
