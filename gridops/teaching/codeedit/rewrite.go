package codeedit

import "strings"

// Rewrite replaces the whole text in one step of undo, and keeps the cursor with its line.
func (b *Buffer) Rewrite(text string) {
	if text == b.text {
		return
	}
	line, _ := FollowLine(b.lines, strings.Split(text, "\n"), b.cursor.Line)
	column := Width(b.lines[b.cursor.Line][:b.cursor.Offset])
	b.SetText(text)
	b.MoveTo(b.PositionAt(line, column), false)
}

// FollowLine returns where a line, from 0, is after an edit. If it is gone, it returns a line near where it was.
func FollowLine(before, after []string, line int) (moved int, isKept bool) {
	if line < 0 || line >= len(before) {
		return len(after) - 1, false
	}
	shorter, head, tail := min(len(before), len(after)), 0, 0
	for head < shorter && before[head] == after[head] {
		head++
	}
	for head+tail < shorter && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	switch {
	case line < head:
		return line, true
	case line >= len(before)-tail:
		return line + len(after) - len(before), true
	}
	// Between the first change and the last, the nearest line that reads the same is taken for it.
	for distance := range max(len(before), len(after)) {
		for _, near := range []int{line + distance, line - distance} {
			if near >= head && near < len(after)-tail && after[near] == before[line] {
				return near, true
			}
		}
	}
	return max(min(line, len(after)-tail-1), 0), len(before) == len(after)
}
