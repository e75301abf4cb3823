package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The things that a reader may leave out.
const (
	Title     = "title"
	Comment   = "comment"
	RuledLine = "ruled line"
	EmptyRow  = "empty row"
	OtherText = "text"
)

// mostSpans keeps a note readable. Lines past so many spans are counted.
const mostSpans = 100

// omissions are the lines that one reading has left out.
type omissions struct {
	spans      []span
	more, last int // how many lines have no span, and the last of them

	offset int32 // how far lines have been counted
	line   int   // at that offset, from 0
}

// A span is lines in a row that are left out for one reason.
type span struct {
	what     string
	from, to int
}

func (o *omissions) add(what string, line int) {
	n := len(o.spans)
	switch {
	case n > 0 && o.spans[n-1].what == what && (line == o.spans[n-1].to || line == o.spans[n-1].to+1):
		o.spans[n-1].to = line
	case n < mostSpans:
		o.spans = append(o.spans, span{what, line, line})
	default:
		o.more++
		o.last = max(o.last, line)
	}
}

// Fork returns a source for one way of reading the text, which keeps its own note of what it leaves out.
func (s Source) Fork() Source {
	forked := *s.leftOut
	forked.spans = slices.Clone(forked.spans)
	forked.offset, forked.line = 0, 0
	s.leftOut = &forked
	return s
}

// LeaveOut notes that something on the line at an offset is no part of the result.
func (s Source) LeaveOut(what string, offset int) { s.leftOut.add(what, s.Line(int32(offset))) }

// LeaveOutLines is [Source.LeaveOut] for each line between two offsets that is not blank.
func (s Source) LeaveOutLines(what string, from, to int) {
	for line := range strings.Lines(s.Text[from:to]) {
		if strings.TrimSpace(line) != "" {
			s.LeaveOut(what, from)
		}
		from += len(line)
	}
}

// Describe completes the name of a form, as in "values separated by commas in
// UTF-16, without the title on line 1 and the comments on lines 4, 7 to 9".
func (s Source) Describe(form string) string {
	spans := slices.SortedStableFunc(slices.Values(s.leftOut.spans), func(a, b span) int { return cmp.Compare(a.from, b.from) })
	var reasons, phrases []string
	for _, each := range spans {
		if !slices.Contains(reasons, each.what) {
			reasons = append(reasons, each.what)
			phrases = append(phrases, describeSpans(each.what, spans))
		}
	}
	if s.leftOut.more > 0 {
		phrases = append(phrases, fmt.Sprintf("%d more such lines, up to line %d", s.leftOut.more, s.leftOut.last))
	}
	if phrases == nil {
		return form + s.origin
	}
	return form + s.origin + ", without " + listed(phrases)
}

func describeSpans(what string, spans []span) string {
	var numbers []string
	several := false
	for _, s := range spans {
		switch {
		case s.what != what:
		case s.to > s.from+1:
			numbers, several = append(numbers, fmt.Sprintf("%d to %d", s.from, s.to)), true
		case s.to > s.from:
			numbers = append(numbers, fmt.Sprint(s.from), fmt.Sprint(s.to))
		default:
			numbers = append(numbers, fmt.Sprint(s.from))
		}
	}
	if len(numbers) == 1 && !several {
		return fmt.Sprintf("the %s on line %s", what, numbers[0])
	}
	if what != OtherText {
		what += "s"
	}
	return fmt.Sprintf("the %s on lines %s", what, listed(numbers))
}

func listed(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
