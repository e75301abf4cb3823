// Package prose reads the Markdown of a teacher's statement.
//
// It knows only paragraphs, lists, diagrams, code and emphasis, and everything else stays as it was
// written. A full Markdown reader would take characters out of a*b*c, __init__, <name> and "# is a wall".
package prose

import (
	"regexp"
	"strings"
	"unicode"
)

// Kind is what a block is.
type Kind int

// The kinds.
const (
	Paragraph Kind = iota
	Item           // of a list
	Diagram        // which keeps its lines and its spaces
)

// Block is one part of a statement.
type Block struct {
	Kind Kind
	// Text is one line, with the marks that [Spans] reads, unless it is a diagram.
	Text string
	// An item has a Marker, such as "-" or "2.", and a Depth, which counts the items that it is inside.
	Marker string
	Depth  int
}

var (
	fence = regexp.MustCompile("^ *```[^` ]*$")
	// An item has a letter or a digit, since "* * *" is more likely a row of a picture.
	item = regexp.MustCompile(`^ *([-*+]|\d{1,3}[.)]) +(.*[\pL\pN].*)$`)
	// A subItem is numbered as "2.1". Its capital tells it from a sentence that goes on with a decimal.
	subItem = regexp.MustCompile(`^ +(\d\d?(?:\.\d\d?)+\.?) +(\p{Lu}.*)$`)
	// A field is a line such as ":param grid: the board", which many docstrings have.
	field = regexp.MustCompile(`^:\pL[^:]*:`)
)

// Parse splits a statement into blocks.
func Parse(text string) []Block {
	var r reader
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\t", "    "), "\n") {
		r.read(strings.TrimRightFunc(line, unicode.IsSpace))
	}
	for i, block := range r.blocks {
		if block.Kind == Diagram {
			r.blocks[i].Text = dedented(strings.Trim(block.Text, "\n"))
		}
	}
	return r.blocks
}

type reader struct {
	blocks   []Block
	isOpen   bool // the next line may belong to the last block
	isFenced bool
	indents  []int // of the items that the last block is inside, and its own
}

func (r *reader) read(line string) {
	const diagramIndent = 4 // from which a line that looks like an item is none, outside a list
	indent, asItem := indentOf(line), item.FindStringSubmatch(line)
	if asItem == nil && r.indents != nil {
		asItem = subItem.FindStringSubmatch(line)
	}
	switch {
	case fence.MatchString(line):
		if r.isFenced = !r.isFenced; r.isFenced {
			r.begin(Block{Kind: Diagram})
		}
		r.isOpen = r.isFenced
	case r.isFenced, r.isIn(Diagram) && indent > 0:
		r.last().Text += "\n" + line
	case line == "":
		r.isOpen = false
	case asItem != nil && (indent < diagramIndent || r.indents != nil):
		r.beginItem(asItem[1], asItem[2], indent)
	case field.MatchString(line):
		r.begin(Block{Text: line})
	case r.isDrawn(line) && r.isIn(Diagram):
		r.last().Text += "\n" + line
	case r.isDrawn(line):
		r.begin(Block{Kind: Diagram, Text: line})
	case r.isIn(Paragraph), r.isIn(Item):
		r.last().Text += " " + strings.TrimSpace(line)
	default:
		r.begin(Block{Text: line})
	}
}

// isDrawn reports whether a line is indented, is a row of a table, or has no words and ends no sentence.
func (r *reader) isDrawn(line string) bool {
	isInSentence := (r.isIn(Paragraph) || r.isIn(Item)) && !strings.HasSuffix(r.last().Text, ":")
	switch {
	case line[0] == '|':
		return true
	case !strings.ContainsFunc(line, unicode.IsLetter) && !isInSentence:
		return true
	}
	mayHang := r.isIn(Item) || r.isIn(Paragraph) && field.MatchString(r.last().Text)
	return indentOf(line) > 0 && !mayHang
}

func (r *reader) last() *Block { return &r.blocks[len(r.blocks)-1] }

func (r *reader) isIn(kind Kind) bool { return r.isOpen && r.last().Kind == kind }

func (r *reader) begin(block Block) {
	r.blocks, r.isOpen = append(r.blocks, block), true
	if block.Kind != Item {
		r.indents = nil
	}
}

func (r *reader) beginItem(marker, text string, indent int) {
	for len(r.indents) > 0 && r.indents[len(r.indents)-1] >= indent {
		r.indents = r.indents[:len(r.indents)-1]
	}
	r.begin(Block{Kind: Item, Text: text, Marker: marker, Depth: len(r.indents)})
	r.indents = append(r.indents, indent)
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// dedented takes away the spaces that begin every line.
func dedented(text string) string {
	lines, shared := strings.Split(text, "\n"), len(text)
	for _, line := range lines {
		if line != "" {
			shared = min(shared, indentOf(line))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(shared, len(line)):]
	}
	return strings.Join(lines, "\n")
}
