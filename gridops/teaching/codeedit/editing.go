package codeedit

import (
	"slices"
	"strings"
	"unicode"

	"petrilab/gridops/internal/charset"
)

const indent = "    "

// Type puts one character in place of the selection. Each word is a step of undo.
func (b *Buffer) Type(r rune) error {
	if unicode.IsSpace(r) {
		r = ' ' // a no-break space is easy to type by accident, and Python refuses it
		if b.cursor.Offset > 0 && b.lines[b.cursor.Line][b.cursor.Offset-1] != ' ' {
			b.run = noRun
		}
	}
	return b.insert(string(r), typing)
}

func (b *Buffer) insert(text string, r run) error {
	if err := b.fits(text); err != nil {
		return err
	}
	from, to := b.Selection()
	b.replace(from, to, text, r)
	return nil
}

var invisible = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\u200b", "", "\ufeff", "", "\x00", "")

// Paste takes code as it is copied from a web page, a chat or another editor.
func (b *Buffer) Paste(text string) error {
	if err := b.fits(text); err != nil || text == "" {
		return err
	}
	text, _ = charset.WithoutFences(invisible.Replace(strings.ToValidUTF8(text, "\ufffd")))
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		code := strings.TrimLeft(line, " \t")
		lines[i] = strings.Repeat(" ", Width(line[:len(line)-len(code)])) + code
	}
	return b.insert(strings.Join(lines, "\n"), noRun)
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// NewLine starts a line with the indent that Python would expect.
func (b *Buffer) NewLine() error {
	from, to := b.Selection()
	before := b.lines[from.Line][:from.Offset]
	spaces := indentOf(before)
	code := strings.TrimSpace(withoutComment(before))
	word, _, _ := strings.Cut(code, " ")
	switch {
	case code != "" && strings.ContainsAny(code[len(code)-1:], ":([{"):
		spaces += len(indent)
	case slices.Contains([]string{"return", "pass", "break", "continue", "raise"}, word) && isComplete(code):
		spaces = max(spaces-len(indent), 0)
	}
	text := "\n" + strings.Repeat(" ", spaces)
	if err := b.fits(text); err != nil {
		return err
	}
	if rest := b.lines[to.Line][to.Offset:]; code != "" {
		to.Offset += indentOf(rest)
	}
	b.replace(from, to, text, noRun)
	return nil
}

func isComplete(code string) bool {
	return strings.Count(code, "(")+strings.Count(code, "[") <= strings.Count(code, ")")+strings.Count(code, "]")
}

// Backspace deletes the selection, or the character before the cursor. In an indent it deletes one level.
func (b *Buffer) Backspace() {
	from, to := b.Selection()
	switch {
	case from != to:
	case from.Offset > 0 && from.Offset <= indentOf(b.lines[from.Line]):
		from.Offset = (from.Offset - 1) / len(indent) * len(indent)
	default:
		from = b.step(from, Left)
	}
	b.replace(from, to, "", deleting)
}

// Delete deletes the selection, or else as far as a motion goes from the cursor.
func (b *Buffer) Delete(m Motion) {
	from, to := b.Selection()
	if other := b.step(from, m); from == to && other.before(from) {
		from = other
	} else if from == to {
		to = other
	}
	b.replace(from, to, "", deleting)
}

// Indent moves the selected lines in by one level. With nothing selected, it types spaces up to the next.
func (b *Buffer) Indent() error {
	if b.cursor == b.anchor {
		return b.insert(indent[Width(b.lines[b.cursor.Line][:b.cursor.Offset])%len(indent):], noRun)
	}
	if err := b.fits(b.Selected() + strings.Repeat(indent, strings.Count(b.Selected(), "\n")+1)); err != nil {
		return err
	}
	b.shift(func(line string) string {
		if line == "" {
			return line
		}
		return indent + line
	})
	return nil
}

// Outdent moves the selected lines, or the cursor's, out by one level.
func (b *Buffer) Outdent() {
	b.shift(func(line string) string { return line[min(indentOf(line), len(indent)):] })
}

// shift changes the start of each selected line, and keeps the selection on the same text.
func (b *Buffer) shift(change func(line string) string) {
	from, to := b.Selection()
	if to.Offset == 0 && to.Line > from.Line { // nothing of that line is selected
		to.Line--
	}
	next := b.state
	next.lines = slices.Clone(b.lines)
	for i := from.Line; i <= to.Line; i++ {
		next.lines[i] = change(b.lines[i])
	}
	for _, p := range []*Position{&next.cursor, &next.anchor} {
		if p.Offset > 0 {
			p.Offset = max(p.Offset+len(next.lines[p.Line])-len(b.lines[p.Line]), 0)
		}
	}
	if !slices.Equal(next.lines, b.lines) {
		b.change(next, noRun)
	}
}
