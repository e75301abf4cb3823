package manualview

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"petrilab/docs"
	"petrilab/gui/internal/look"
)

func children(n ast.Node) (all []ast.Node) {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		all = append(all, child)
	}
	return all
}

func plainText(n ast.Node, source []byte) (text string) {
	switch n := n.(type) {
	case *ast.FencedCodeBlock:
		return string(n.Lines().Value(source))
	case *ast.Text:
		if text = string(n.Value(source)); !n.IsRaw() {
			text = string(util.UnescapePunctuations([]byte(text)))
		}
		if n.SoftLineBreak() {
			text += " "
		}
	}
	for _, child := range children(n) {
		text += plainText(child, source)
	}
	return text
}

// blocks returns one object for each child. Fyne's own Markdown has no tables, and reads pictures only from files.
func (v *View) blocks(parent ast.Node) (objects []fyne.CanvasObject) {
	for _, n := range children(parent) {
		objects = append(objects, v.block(n))
	}
	return objects
}

func (v *View) block(n ast.Node) fyne.CanvasObject {
	switch n := n.(type) {
	case *ast.Heading:
		return v.heading(n)
	case *ast.FencedCodeBlock:
		return v.code(n)
	case *ast.List:
		return v.bullets(n)
	case *tables.Table:
		return v.table(n)
	}
	if image, ok := n.FirstChild().(*ast.Image); ok {
		return v.picture(string(image.Destination))
	}
	return v.text(n, widget.RichTextStyleInline)
}

func (v *View) heading(n *ast.Heading) fyne.CanvasObject {
	style := widget.RichTextStyleStrong
	style.SizeName = map[int]fyne.ThemeSizeName{1: theme.SizeNameHeadingText, 2: theme.SizeNameSubHeadingText}[n.Level]
	heading := v.text(n, style)
	if id, ok := n.AttributeString("id"); ok {
		v.headings[fmt.Sprintf("%s", id)] = heading
	}
	return heading
}

func (v *View) text(n ast.Node, style widget.RichTextStyle) fyne.CanvasObject {
	text := widget.NewRichText(v.segments(n, style)...)
	text.Wrapping = fyne.TextWrapWord
	return text
}

func (v *View) segments(parent ast.Node, style widget.RichTextStyle) (segments []widget.RichTextSegment) {
	for _, n := range children(parent) {
		own, text := style, plainText(n, v.pages[v.page].Source)
		switch n := n.(type) {
		case *ast.Link:
			segments = append(segments, &widget.HyperlinkSegment{Text: text, OnTapped: func() { v.follow(string(n.Destination)) }})
			continue
		case *ast.Emphasis:
			own.TextStyle.Bold = true
		case *ast.CodeSpan:
			own.TextStyle.Monospace = true
		}
		if len(segments) > 0 {
			if last, ok := segments[len(segments)-1].(*widget.TextSegment); ok && last.Style == own {
				last.Text += text
				continue
			}
		}
		segments = append(segments, &widget.TextSegment{Text: text, Style: own})
	}
	return segments
}

func (v *View) bullets(n *ast.List) fyne.CanvasObject {
	list := look.Lines()
	for i, item := range children(n) {
		mark := "•"
		if n.IsOrdered() {
			mark = fmt.Sprint(n.Start+i, ".")
		}
		list.Add(look.Row([]float32{0, 1}, look.Wide(2.4, widget.NewLabel(mark)), look.Tight(v.blocks(item)...)))
	}
	return list
}

// table gives a column more room the longer its text is.
func (v *View) table(n *tables.Table) fyne.CanvasObject {
	const narrowest, widest = 10, 70 // characters
	weights := make([]float32, len(n.Alignments))
	rows := look.Tight()
	for _, row := range children(n) {
		style := widget.RichTextStyleInline
		style.TextStyle.Bold = row == n.FirstChild()
		var cells []fyne.CanvasObject
		for i, cell := range children(row) {
			length := min(narrowest+utf8.RuneCountInString(plainText(cell, v.pages[v.page].Source)), widest)
			weights[i] = max(weights[i], float32(length))
			cells = append(cells, v.text(cell, style))
		}
		rows.Objects = append(rows.Objects, look.Row(weights, cells...), widget.NewSeparator())
	}
	return rows
}

func (v *View) code(n *ast.FencedCodeBlock) fyne.CanvasObject {
	code := plainText(n, v.pages[v.page].Source)
	buttons := container.NewVBox(v.box.Button("Copy", widget.MediumImportance, func() { fyne.CurrentApp().Clipboard().SetContent(code) }))
	if string(n.Language(v.pages[v.page].Source)) == "toml" {
		buttons.Add(v.box.Answer("Open it", widget.MediumImportance, func() { v.openModel(code) }))
	}
	label := look.Paragraph(strings.TrimSuffix(code, "\n"))
	label.TextStyle.Monospace = true
	return look.Card(look.Row([]float32{1, 0}, label, buttons))
}

func (v *View) picture(file string) fyne.CanvasObject {
	data, _ := docs.Files.ReadFile(file) // a test sees that each is there
	image := canvas.NewImageFromResource(fyne.NewStaticResource(file, data))
	image.FillMode = canvas.ImageFillContain
	image.SetMinSize(fyne.NewSize(0, look.Em(30)))
	return image
}
