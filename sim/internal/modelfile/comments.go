package modelfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"petrilab/sim/model"
)

var endOfFile = model.Subject{Entry: "the end of the file"}

// comments returns the file's comments, apart from those that [Text] writes by itself. s is what the file says.
func (f File) comments(s model.Scenario) (comments []model.Comment) {
	var above []string
	settle := func(at model.Subject) {
		for _, text := range above {
			comments = append(comments, model.Comment{Text: text, At: at})
		}
		above = nil
	}
	isFirst := true
	for _, l := range outline(s, f.text) {
		if l.isBlank {
			if l.comment != "" {
				above = append(above, l.comment)
			}
			continue
		}
		if isFirst {
			settle(model.Subject{})
			isFirst = false
		}
		settle(l.about)
		if l.comment != "" && !explains(s, l.about, l.comment) {
			comments = append(comments, model.Comment{Text: l.comment, At: l.about, IsBeside: true})
		}
	}
	settle(endOfFile)
	return comments
}

var forSpecies = regexp.MustCompile(`, for [^.]*\.`)

// explains reports whether a comment is our own on a parameter, perhaps from before a species was renamed.
func explains(s model.Scenario, at model.Subject, comment string) bool {
	return at.Table == "parameters" && slices.ContainsFunc(s.Parameters(), func(p model.Parameter) bool {
		return p.Symbol == at.Entry && forSpecies.ReplaceAllString(strings.TrimSpace(commentOn(p)), "") == forSpecies.ReplaceAllString(comment, "")
	})
}

// withComments puts the comments into the text of a file.
func withComments(s model.Scenario, text string) string {
	lines := outline(s, text)
	above, beside := place(s.Comments(), lines)
	var out strings.Builder
	out.WriteString(above[model.Subject{}])
	delete(above, model.Subject{})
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
func place(comments []model.Comment, lines []line) (above, beside map[model.Subject]string) {
	isThere := map[model.Subject]bool{{}: true, endOfFile: true}
	for _, l := range lines {
		isThere[l.about] = true
	}
	stacked, beside := map[model.Subject][]string{}, map[model.Subject]string{}
	for _, comment := range comments {
		at, heading := comment.At, model.Subject{Table: comment.At.Table}
		switch {
		case isThere[at] && comment.IsBeside && beside[at] == "":
			beside[at] = comment.Text
		case isThere[at]:
			stacked[at] = append(stacked[at], comment.Text)
		case isThere[heading]:
			stacked[heading] = append(stacked[heading], fmt.Sprintf("%s (was at %s)", comment.Text, at.Entry))
		default:
			was := strings.TrimSuffix(at.Table+", "+at.Entry, ", ")
			stacked[model.Subject{}] = append(stacked[model.Subject{}], fmt.Sprintf("%s (was at %s)", comment.Text, was))
		}
	}
	above = map[model.Subject]string{}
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
