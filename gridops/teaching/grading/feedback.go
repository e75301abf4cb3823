package grading

import (
	"context"
	_ "embed" // for the page
	"fmt"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/util/userfile"
)

//go:embed feedback.html
var pageText string

var pageTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(pageText)) })

type page struct {
	Student, Title string
	Passed         int
	// Points says how many were earned, unless each exercise is worth one.
	Points    string
	IsUnknown bool
	Notes     []string
	Sections  []section
}

type section struct {
	Exercise  *exercise.Exercise
	Mark      Mark
	Sentences []string
	Code      []codeLine
}

type codeLine struct {
	Number  int
	Text    string
	IsWrong bool
}

// WriteFeedback writes a page for each graded student in a folder, which it makes if need be.
// It tells progress, from any goroutine, how many are done.
func (r Results) WriteFeedback(ctx context.Context, python pycheck.Python, folder string, progress func(done int)) error {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	names := r.pageNames()
	var done atomic.Int64
	return forEach(ctx, len(r.Students), func(ctx context.Context, i int) error {
		defer func() { progress(int(done.Add(1))) }()
		g := r.Grades[i]
		if g == nil {
			return nil
		}
		p := page{Student: r.Label(r.Students[i]), Title: r.Title, Passed: g.count(Passed), IsUnknown: g.IsUnknown(), Notes: g.Notes}
		if slices.ContainsFunc(r.Exercises, func(e *exercise.Exercise) bool { return e.Points() != 1 }) && !g.IsUnknown() {
			p.Points = fmt.Sprintf("That earns %v of %v points.", r.Total(g), r.Possible())
		}
		for column, e := range r.Exercises {
			p.Sections = append(p.Sections, sectionOf(ctx, python, e, g.Marks[column]))
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return userfile.Write(filepath.Join(folder, names[i]), func(w io.Writer) error { return pageTemplate().Execute(w, p) })
	})
}

// pageNames differ even on a disk that ignores case.
func (r Results) pageNames() (names []string) {
	taken := map[string]bool{}
	for _, s := range r.Students {
		base := userfile.SafeName(strings.TrimSpace(fmt.Sprintf("%.50s %.20s", s.Name, s.ID)))
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s (%d)", base, n)
		}
		taken[strings.ToLower(name)] = true
		names = append(names, name+".html")
	}
	return names
}

func sectionOf(ctx context.Context, python pycheck.Python, e *exercise.Exercise, m Mark) section {
	s := section{Exercise: e, Mark: m}
	switch m.Outcome() {
	case Passed:
		s.Sentences = []string{"It is right in " + m.Verdict.AllCases() + "."}
	case Missing:
		s.Sentences = []string{"This " + e.Noun() + " is not written. It should begin with the line " + e.Signature()}
	case Unknown:
		s.Sentences = []string{m.Unchecked.Why, "That does not count as a mistake. This exercise has no mark yet."}
	case Unloadable:
		s.Sentences = []string{m.Unchecked.Why}
		s.Code = excerpt(m.Report.Source, m.Unchecked.Line)
	case Failed:
		s.Sentences = m.Verdict.Failure.Explanation()
		// The verdict stands without its line, so a failure to find that is passed over.
		if run, err := python.TraceFailure(ctx, m.Report, m.Verdict); err == nil && run.Blame != nil {
			s.Sentences = append(s.Sentences, run.Blame.Sentence())
			s.Code = excerpt(m.Report.Source, run.Blame.Line)
		}
	}
	return s
}

func excerpt(source string, wrong int) (code []codeLine) {
	const before, after = 6, 3
	lines := strings.Split(strings.TrimRight(source, "\n"), "\n")
	for number := max(wrong-before, 1); wrong > 0 && number <= min(wrong+after, len(lines)); number++ {
		code = append(code, codeLine{Number: number, Text: fmt.Sprintf("%.300s", lines[number-1]), IsWrong: number == wrong})
	}
	return code
}
