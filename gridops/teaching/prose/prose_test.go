package prose

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestBlocks(t *testing.T) {
	diagram := func(text string) Block { return Block{Kind: Diagram, Text: text} }
	for text, want := range map[string][]Block{
		"One\ntwo, up to\n10.\n\n# is a wall":  {{Text: "One two, up to 10."}, {Text: "# is a wall"}},
		"So:\n\n```text\n#.\n\n .#\n```\nEnd.": {{Text: "So:"}, diagram("#.\n\n .#"), {Text: "End."}},
		"So:\n   B .\n  * a b\nEnd.":           {{Text: "So:"}, diagram(" B .\n* a b"), {Text: "End."}},
		"So:\n* * *\n1 2 3":                    {{Text: "So:"}, diagram("* * *\n1 2 3")},
		"| a | b |\n|---|---|":                 {diagram("| a | b |\n|---|---|")},
		":param a: one\n    more\n:return: b":  {{Text: ":param a: one more"}, {Text: ":return: b"}},
		"1. A\n   0.5 of\n   1.1 B":            {{Kind: Item, Marker: "1.", Text: "A 0.5 of"}, {Kind: Item, Marker: "1.1", Depth: 1, Text: "B"}},
		"Rules:\n1. one\n   more\n    - in\n2) two": {
			{Text: "Rules:"}, {Kind: Item, Marker: "1.", Text: "one more"}, {Kind: Item, Marker: "-", Depth: 1, Text: "in"}, {Kind: Item, Marker: "2)", Text: "two"},
		},
	} {
		if got := Parse(text); !slices.Equal(got, want) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestCodeAndEmphasis(t *testing.T) {
	want := []Span{
		{Text: "Use "}, {Text: "a*b*", IsCode: true}, {Text: ", "}, {Text: "not ", IsBold: true}, {Text: "c", IsBold: true, IsCode: true},
		{Text: " ("}, {Text: "ever", IsItalic: true}, {Text: ") "}, {Text: "at all", IsItalic: true}, {Text: "."},
	}
	if got := Spans("Use `a*b*`, **not `c`** (*ever*) _at all_."); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestWhatOnlyLooksLikeMarkdownStaysAsItIs(t *testing.T) {
	for _, text := range []string{
		"a*b*c", "2 * 3 * 4", "2**3**4", "f(*args, **kwargs)", "__init__ and row_total_of", "'*' or '*'", "an odd ` mark",
		"<b>x</b> &lt; y", `a \* b \n`, "![a](b.png) and [c](https://example.com)",
	} {
		if got := Spans(text); !slices.Equal(got, []Span{{Text: text}}) {
			t.Errorf("%s gives %+v", text, got)
		}
	}
}

func FuzzOnlyMarksAndSpacesAreLeftOut(f *testing.F) {
	f.Add("So:\n\n- **a** `b`\n  c\n\n    #.\n<i>_d_")
	withoutMarks := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("*_`", r) }), "")
	}
	f.Fuzz(func(t *testing.T, text string) {
		var shown strings.Builder
		for _, block := range Parse(text) {
			shown.WriteString(" " + block.Marker + " ")
			for _, span := range Spans(block.Text) {
				shown.WriteString(span.Text)
			}
		}
		if withoutMarks(shown.String()) != withoutMarks(text) && !strings.Contains(text, "```") { // a fence may name a language
			t.Errorf("%q gives %q", text, &shown)
		}
	})
}
