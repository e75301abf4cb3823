package modelfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Comment is a comment of a file, and what it stands at. It knows that by name and not by line, so it stays with it when a model changes.
type Comment struct {
	text     string // from its # on
	at       subject
	isBeside bool // and not above
}

// A subject is what a line of a file is about. The zero subject is the whole file.
type subject struct {
	table string // such as: the species "A"
	entry string // a key or a rule, or "" for the table's heading
}

var endOfFile = subject{entry: "the end of the file"}

// Comments returns the file's comments, apart from those that [Contents.Text] writes by itself. c is what the file says.
func (f File) Comments(c Contents) (comments []Comment) {
	var above []string
	settle := func(at subject) {
		for _, text := range above {
			comments = append(comments, Comment{text: text, at: at})
		}
		above = nil
	}
	isFirst := true
	for _, l := range c.outline(f.text) {
		if l.isBlank {
			if l.comment != "" {
				above = append(above, l.comment)
			}
			continue
		}
		if isFirst {
			settle(subject{})
			isFirst = false
		}
		settle(l.about)
		if l.comment != "" && !c.explains(l.about, l.comment) {
			comments = append(comments, Comment{text: l.comment, at: l.about, isBeside: true})
		}
	}
	settle(endOfFile)
	return comments
}

var forSpecies = regexp.MustCompile(`, for [^.]*\.`)

// explains reports whether a comment is our own on a parameter, perhaps from before a species was renamed.
func (c Contents) explains(at subject, comment string) bool {
	return at.table == "parameters" && slices.ContainsFunc(c.Parameters, func(p Setting) bool {
		return p.Key == at.entry && forSpecies.ReplaceAllString(strings.TrimSpace(p.comment()), "") == forSpecies.ReplaceAllString(comment, "")
	})
}

// withComments puts the comments into the text of a file.
func (c Contents) withComments(text string) string {
	lines := c.outline(text)
	above, beside := c.place(lines)
	var out strings.Builder
	out.WriteString(above[subject{}])
	delete(above, subject{})
	for _, l := range lines {
		if !l.isBlank {
			out.WriteString(indented(above[l.about], l.text))
			delete(above, l.about)
		}
		if comment := beside[l.about]; comment != "" && l.endsItsValue {
			fmt.Fprintf(&out, "%-24s %s\n", strings.TrimRight(strings.TrimSuffix(l.text, l.comment), " "), comment)
			delete(beside, l.about)
		} else {
			out.WriteString(l.text + "\n")
		}
	}
	return out.String() + above[endOfFile]
}

// place returns the lines that go above each subject, and the comment beside it. A comment
// whose subject has gone or changed goes above its table, or else at the top, and says what it was about.
func (c Contents) place(lines []line) (above, beside map[subject]string) {
	isThere := map[subject]bool{{}: true, endOfFile: true}
	for _, l := range lines {
		isThere[l.about] = true
	}
	stacked, beside := map[subject][]string{}, map[subject]string{}
	for _, comment := range c.Comments {
		at, heading := comment.at, subject{table: comment.at.table}
		switch {
		case isThere[at] && comment.isBeside && beside[at] == "":
			beside[at] = comment.text
		case isThere[at]:
			stacked[at] = append(stacked[at], comment.text)
		case isThere[heading]:
			stacked[heading] = append(stacked[heading], fmt.Sprintf("%s (was at %s)", comment.text, at.entry))
		default:
			was := strings.TrimSuffix(at.table+", "+at.entry, ", ")
			stacked[subject{}] = append(stacked[subject{}], fmt.Sprintf("%s (was at %s)", comment.text, was))
		}
	}
	above = map[subject]string{}
	for at, texts := range stacked {
		above[at] = strings.Join(texts, "\n") + "\n"
	}
	return above, beside
}

// indented gives some lines the indent of another.
func indented(lines, like string) string {
	var out strings.Builder
	for l := range strings.Lines(lines) {
		out.WriteString(like[:len(like)-len(strings.TrimLeft(like, " "))] + l)
	}
	return out.String()
}
