package grading

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// readOnlineText returns what a student typed into a site's editor, from the page that the site makes of it.
// If code is set apart as preformatted text, it leaves out the prose around that.
func readOnlineText(data []byte) (source string, hasPicture bool, err error) {
	root, err := html.Parse(bytes.NewReader(data))
	if err != nil {
		return "", false, err
	}
	var whole, preformatted typist
	whole.element(root)
	for node := range root.Descendants() {
		if node.DataAtom == atom.Pre {
			preformatted.element(node)
		}
		// Moodle also turns some code into pictures, such as the (n) of range(n).
		hasPicture = hasPicture || node.DataAtom == atom.Img
	}
	definitions := func(t *typist) int { return len(definition.FindAllIndex(t.text, -1)) }
	if count := definitions(&preformatted); count > 0 && count == definitions(&whole) {
		return string(preformatted.text), hasPicture, nil
	}
	return string(whole.text), hasPicture, nil
}

// A typist turns HTML back into lines. Unlike a browser, it keeps every space, since those are Python's syntax.
type typist struct {
	text       []byte
	indent     string // of the paragraph, if the editor's button indented it
	isMidLine  bool
	afterBreak bool
	inPre      bool
}

func (t *typist) element(node *html.Node) {
	switch node.DataAtom {
	case atom.Head, atom.Script, atom.Style, atom.H1: // Canvas heads the page with the student's name
	case atom.Br:
		t.newLine()
		t.afterBreak = true
	case atom.P, atom.Div, atom.Pre, atom.Li, atom.Tr, atom.Blockquote, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		t.block(node)
	default:
		t.children(node)
	}
}

func (t *typist) block(node *html.Node) {
	indent, inPre := t.indent, t.inPre
	t.endLine()
	t.indent += indentOf(node)
	t.inPre = inPre || node.DataAtom == atom.Pre
	t.children(node)
	t.endLine()
	t.indent, t.inPre = indent, inPre
}

func (t *typist) children(node *html.Node) {
	for child := range node.ChildNodes() {
		if child.Type == html.TextNode {
			t.write(child.Data)
		} else {
			t.element(child)
		}
	}
}

var editorSpaces = strings.NewReplacer("\u00a0", " ", "\u2002", " ", "\u2003", "    ", "\u200b", "", "\ufeff", "")

func (t *typist) write(text string) {
	// A line end that follows a tag only lays out the HTML.
	if !t.inPre && !t.isMidLine && strings.HasPrefix(text, "\n") {
		if text = text[1:]; !t.afterBreak {
			text = strings.TrimLeft(text, " \t\n")
		}
	}
	for i, line := range strings.Split(editorSpaces.Replace(text), "\n") {
		if i > 0 {
			t.newLine()
		}
		if line != "" && !t.isMidLine {
			t.text, t.isMidLine = append(t.text, t.indent...), true
		}
		t.text = append(t.text, line...)
	}
}

func (t *typist) newLine() { t.text, t.isMidLine = append(t.text, '\n'), false }

func (t *typist) endLine() {
	if t.isMidLine {
		t.newLine()
	}
	t.afterBreak = false
}

var leftMargin = regexp.MustCompile(`(?:margin|padding)-left: *(\d{1,3})px`)

func indentOf(node *html.Node) string {
	const pixelsPerSpace = 10
	for _, attribute := range node.Attr {
		if found := leftMargin.FindStringSubmatch(attribute.Val); found != nil && attribute.Key == "style" {
			pixels, _ := strconv.Atoi(found[1]) // they are digits
			return strings.Repeat(" ", pixels/pixelsPerSpace)
		}
	}
	return ""
}
