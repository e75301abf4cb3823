package storage

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"petrilab/gridops/teaching/gradebook"
)

func sampleClass(students int) gradebook.Book {
	book := gradebook.Book{Assignment: &gradebook.Assignment{Title: "Lab", Columns: []gradebook.Column{{Name: "f", Points: 2}}}}
	for i := range students {
		code := strings.Repeat("# "+rand.Text()+"\n", 150)
		book.Students = append(book.Students, &gradebook.Student{
			Person: gradebook.Person{Key: fmt.Sprint(i), Identity: gradebook.Identity{Name: fmt.Sprint("Zoë Quixote ", i)}},
			Work:   &gradebook.Work{Digest: "w", Programs: []gradebook.Program{{Source: []byte(code)}}, Files: map[string][]byte{"a.py": []byte(code)}},
			Result: &gradebook.Result{Work: "w", Marks: map[string]gradebook.Mark{"f": {Outcome: gradebook.Failed}}, Code: map[string]string{"a.py": code}},
		})
	}
	return book
}

func marked(book gradebook.Book, student, points string) gradebook.Book {
	at := gradebook.Target{Student: student, Column: "f"}
	return book.With(at, must(book.ReadDecision(at, points, "")))
}

func TestAnImportOfAClassLosesNoMark(t *testing.T) {
	ctx, ours, theirs, book := t.Context(), newStore(t), newStore(t), sampleClass(3)
	id, backup := must(ours.SaveClass(ctx, "Lab", book)), filepath.Join(t.TempDir(), "backup.db")
	must(theirs.Import(ctx, ours.Path(), nil))
	if parts := must(changedParts(book, marked(book, "0", "1"))); len(parts) != 1 {
		t.Errorf("one mark writes %d rows", len(parts))
	}
	check(ours.UpdateClass(ctx, id, book, marked(book, "0", "1")))
	check(theirs.UpdateClass(ctx, id, book, marked(book, "1", "2")))
	must(theirs.Backup(ctx, backup))
	if must(ours.Backup(ctx, backup)) == "" {
		t.Error("a backup with another mark was overwritten")
	}
	both := marked(marked(book, "0", "1"), "1", "2")
	if got := must(ours.Import(ctx, theirs.Path(), nil)); got.Classes != 1 || got.Added != 0 || !must(ours.Class(ctx, id)).Same(both) {
		t.Errorf("got %v", got)
	}
	check(theirs.UpdateClass(ctx, id, book, marked(book, "0", "0.5")))
	for range 2 {
		must(ours.Import(ctx, theirs.Path(), nil))
	}
	_, beside, err := ours.ClassNamed(ctx, "Lab (2)")
	if err != nil || len(must(ours.List(ctx))) != 2 || !must(ours.Class(ctx, id)).Same(both) || !beside.Same(must(theirs.Class(ctx, id))) {
		t.Errorf("with two marks for one student, the library has %v, %v", must(ours.List(ctx)), err)
	}
}

func TestADamagedPartOfAClassSpoilsNoOther(t *testing.T) {
	ctx, s, book := t.Context(), newStore(t), marked(sampleClass(3), "1", "1")
	id := must(s.SaveClass(ctx, "Lab", book))
	check(s.execute(ctx, "UPDATE class_parts SET body = x'00' WHERE kind = 'work' AND key = '1'"))
	if got, err := s.Class(ctx, id); err == nil || !got.Same(book) || !got.Students[1].Work.IsLost {
		t.Errorf("got %v", err)
	}
	if got := must(newStore(t).Import(ctx, s.Path(), nil)); got.Added != 1 || !got.Incomplete {
		t.Errorf("got %v", got)
	}
}

func TestAClassIsFoundByAStudentsNameUntilNothingOfItIsInTheFile(t *testing.T) {
	ctx, s := t.Context(), newStore(t)
	id := must(s.SaveClass(ctx, "Lab", sampleClass(40)))
	if !ParseSearch("zoe quixote").Matches(must(s.Item(ctx, id))) {
		t.Error("the name is not found")
	}
	traces := [][]byte{[]byte("Quixote")}
	for _, p := range must(classParts(ctx, s.reader(), id)) {
		traces = append(traces, p.body[len(p.body)-24:])
	}
	deleteForEver(ctx, s, id)
	file := must(os.ReadFile(s.Path()))
	for _, trace := range traces {
		if bytes.Contains(file, trace) {
			t.Fatalf("the file still has %q", trace)
		}
	}
}

func BenchmarkOpenAClassOf300(b *testing.B) {
	s := newStore(b)
	id := must(s.SaveClass(b.Context(), "Lab", sampleClass(300)))
	for b.Loop() {
		must(s.Class(b.Context(), id))
	}
}
