package pycheck

import (
	"strings"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/prose"
)

const docstringWidth = 72

// Starter returns a file for a learner to begin with. Its docstring is the statement.
func Starter(e *exercise.Exercise) string {
	var docstring strings.Builder
	for i, line := range statementLines(e) {
		switch {
		case line == "":
			docstring.WriteString("\n")
		case i == 0 && line[0] != ' ':
			docstring.WriteString(line)
		default:
			docstring.WriteString("\n    " + line)
		}
	}
	escaped := strings.NewReplacer(`\`, `\\`, `"""`, `\"\"\"`).Replace(docstring.String())
	return e.Signature() + "\n    \"\"\"" + escaped + "\n    \"\"\"\n" + e.EmptyBody()
}

// statementLines fills the paragraphs, and leaves the lines of a diagram whole.
func statementLines(e *exercise.Exercise) (lines []string) {
	if !e.IsMarkdown {
		for line := range strings.SplitSeq(e.Statement, "\n") {
			lines = append(lines, wrapped("", line)...)
		}
		return lines
	}
	blocks := prose.Parse(e.Statement)
	for i, block := range blocks {
		if i > 0 && (block.Kind != prose.Item || blocks[i-1].Kind != prose.Item) {
			lines = append(lines, "")
		}
		switch block.Kind {
		case prose.Paragraph:
			lines = append(lines, wrapped("", block.Text)...)
		case prose.Item:
			lines = append(lines, wrapped(strings.Repeat("  ", block.Depth)+block.Marker+" ", block.Text)...)
		case prose.Diagram:
			for line := range strings.SplitSeq(block.Text, "\n") {
				lines = append(lines, strings.TrimRight("    "+line, " "))
			}
		}
	}
	return lines
}

// wrapped breaks a text at spaces. The first line begins with a marker, and the others are indented as far.
func wrapped(marker, text string) (lines []string) {
	width := max(docstringWidth-len(marker), docstringWidth/2)
	for len(text) > width && strings.Contains(text[1:width], " ") {
		end := strings.LastIndex(text[:width], " ")
		lines, text = append(lines, marker+text[:end]), text[end+1:]
		marker = strings.Repeat(" ", len(marker))
	}
	return append(lines, marker+text)
}
