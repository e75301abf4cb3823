// Package docs holds the manual, so that the window can show it with no network. It serves only the app.
package docs

import (
	"bytes"
	"embed"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Files has the pages, and their pictures under images.
//
//go:embed *.md images
var Files embed.FS

// Page is one page of the manual.
type Page struct {
	File, Title string
	Source      []byte // in Markdown
}

const contents = "README.md"

var (
	pageLink = regexp.MustCompile(`\[([^\]]+)\]\(([\w-]+\.md)\)`)
	markdown = goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
)

// Pages returns the contents page, and then the others in its order.
func Pages() []Page {
	source, _ := Files.ReadFile(contents) // a test sees that every page is there
	pages := []Page{{File: contents, Title: "Contents", Source: source}}
	for _, link := range pageLink.FindAllStringSubmatch(string(source), -1) {
		page := Page{File: link[2], Title: link[1]}
		page.Source, _ = Files.ReadFile(page.File)
		pages = append(pages, page)
	}
	return pages
}

// Parse returns the page's tree, whose text is in its Source. Each heading has the attribute id.
func (p Page) Parse() ast.Node { return markdown.Parser().Parse(text.NewReader(p.Source)) }

// Mentions reports whether the page has every word of a search, in any letter case.
func (p Page) Mentions(search string) bool {
	source := strings.ToLower(string(p.Source))
	for word := range strings.FieldsFuncSeq(strings.ToLower(search), unicode.IsSpace) {
		if !strings.Contains(source, word) {
			return false
		}
	}
	return true
}

const webPage = `<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><title>%s - Petrilab</title>
<style>
body { font: 17px/1.5 sans-serif; max-width: 52em; margin: 1em auto; padding: 0 1em }
img { max-width: 100%% } pre { background: #f1f4f5; padding: .7em; overflow: auto }
table { border-collapse: collapse } td, th { border: 1px solid #ccd3d6; padding: .3em .6em; text-align: left }
</style>
<p><a href="README.html">Contents</a></p>
%s</html>
`

var linkToPage = regexp.MustCompile(`(href="[\w-]+)\.md`)

// WriteHTML puts the whole manual in a folder, as web pages, and returns the path of one of them.
func WriteHTML(folder string, first Page) (string, error) {
	pathOf := func(p Page) string { return filepath.Join(folder, strings.TrimSuffix(p.File, ".md")+".html") }
	images, _ := fs.Sub(Files, "images") // the name is valid
	if err := os.RemoveAll(filepath.Join(folder, "images")); err != nil {
		return "", err
	}
	if err := os.CopyFS(filepath.Join(folder, "images"), images); err != nil {
		return "", err
	}
	for _, p := range Pages() {
		var body bytes.Buffer
		if err := markdown.Convert(p.Source, &body); err != nil {
			return "", err
		}
		page := fmt.Appendf(nil, webPage, html.EscapeString(p.Title), linkToPage.ReplaceAll(body.Bytes(), []byte("$1.html")))
		if err := os.WriteFile(pathOf(p), page, 0o600); err != nil {
			return "", err
		}
	}
	return pathOf(first), nil
}
