package pycheck

import (
	"regexp"
	"slices"
	"strings"

	"petrilab/gridops/teaching/codeedit"
)

var (
	pythonWord      = regexp.MustCompile(`[\pL_][\pL\pM\pN_]*`)
	definitionStart = regexp.MustCompile(`^(?:def[ \t]+([\pL\pM\pN_]+)|class[ \t]+([\pL\pM\pN_]+)[ \t]*(:)?)`)
	exampleLine     = regexp.MustCompile(`(?m)(>>>|^\s*\.\.\.).*`)
	importOrText    = regexp.MustCompile(`^(import\b|from\b|#|(?i:[rbu]?)["'])`)
)

// lookUps can reach a definition without spelling its name.
var lookUps = []string{"globals", "locals", "vars", "eval", "exec", "getattr", "modules", "inspect", "__globals__", "__main__"}

// A block is a statement at the left margin of a file, with the lines under it.
type block struct {
	first int // from 0
	lines []string
	name  string // that it defines as a function or a class, or ""
	// isInert means that it does nothing until its name is used.
	isInert bool
	words   []string
}

// blocksOf errs towards blocks that are not inert.
func blocksOf(source string) (blocks []*block) {
	text := codeedit.New(source)
	colours, isDecorated := text.Colours(0, len(text.Lines())), false
	for i, line := range text.Lines() {
		isInText := len(colours[i]) > 0 && colours[i][0].From == 0 && colours[i][0].Kind == codeedit.Text
		if i == 0 || line != "" && !strings.ContainsAny(line[:1], " \t#)]}") && !isInText {
			b := &block{first: i}
			if found := definitionStart.FindStringSubmatch(line); found != nil {
				hasBase := found[2] != "" && found[3] == ""
				b.name, b.isInert, isDecorated = found[1]+found[2], !isDecorated && !hasBase, false
			}
			isDecorated = isDecorated || strings.HasPrefix(line, "@")
			blocks = append(blocks, b)
		}
		last := blocks[len(blocks)-1]
		last.lines = append(last.lines, line)
	}
	for _, b := range blocks {
		for len(b.lines) > 0 && b.lines[len(b.lines)-1] == "" {
			b.lines = b.lines[:len(b.lines)-1]
		}
		b.words = pythonWord.FindAllString(b.text(), -1)
	}
	return blocks
}

func (b *block) text() string { return strings.Join(b.lines, "\n") }

// An excerpt is the part of a set that can affect one exercise.
type excerpt struct {
	text  string
	lines []int // of the file, from 1, for each line of the text
}

// excerptFor leaves out the definitions that nothing else in the excerpt names. In doubt, it is the whole file.
func excerptFor(function string, exercises []string, blocks []*block) (e excerpt) {
	kept := reachedFrom(function, blocks)
	looksUp := func(b *block) bool {
		return b.mentions(func(word string) bool { return slices.Contains(lookUps, word) })
	}
	isFound := slices.ContainsFunc(kept, func(b *block) bool { return b.name == function })
	if !isFound || slices.ContainsFunc(kept, looksUp) || examplesNeedCode(kept, exercises) {
		kept = blocks
	}
	var lines []string
	for _, b := range kept {
		lines = append(lines, b.lines...)
		for i := range b.lines {
			e.lines = append(e.lines, b.first+i+1)
		}
	}
	e.text = strings.Join(lines, "\n")
	return e
}

func (b *block) mentions(matches func(word string) bool) bool {
	return slices.ContainsFunc(b.words, matches)
}

// reachedFrom begins with the function, its companions such as _cases_f, and every block that is not inert.
func reachedFrom(function string, blocks []*block) []*block {
	isKept, byName := map[*block]bool{}, map[string][]*block{}
	for _, b := range blocks {
		byName[b.name] = append(byName[b.name], b)
	}
	var keep func(*block)
	keep = func(b *block) {
		isKept[b] = true
		for _, word := range b.words {
			named := byName[word]
			delete(byName, word)
			for _, other := range named {
				keep(other)
			}
		}
	}
	for _, b := range blocks {
		if !b.isInert || b.name == function || strings.HasPrefix(b.name, "_") && strings.HasSuffix(b.name, "_"+function) {
			keep(b)
		}
	}
	return slices.DeleteFunc(slices.Clone(blocks), func(b *block) bool { return !isKept[b] })
}

// examplesNeedCode reports whether an example may name a helper or a variable of the file.
// A handout gives such code to students only if no solution at all uses it, so then every exercise matters.
func examplesNeedCode(blocks []*block, exercises []string) bool {
	isOfFile := map[string]bool{}
	for _, b := range blocks {
		if b.name != "" {
			isOfFile[b.name] = true
		} else if !importOrText.MatchString(b.text()) {
			for _, word := range b.words {
				isOfFile[word] = true
			}
		}
	}
	for _, name := range exercises {
		delete(isOfFile, name)
	}
	return slices.ContainsFunc(blocks, func(b *block) bool {
		examples := strings.Join(exampleLine.FindAllString(b.text(), -1), "\n")
		return slices.ContainsFunc(pythonWord.FindAllString(examples, -1), func(word string) bool { return isOfFile[word] })
	})
}
