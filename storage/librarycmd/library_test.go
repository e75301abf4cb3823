package librarycmd

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/util/spreadsheet"
	"petrilab/storage"
)

func TestExportingAClassTellsOfStudentsWithNoTotal(t *testing.T) {
	store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "library.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = store.Close() }()
	book := gradebook.Book{
		Assignment: &gradebook.Assignment{Title: "Lab", Columns: []gradebook.Column{{Name: "f", Points: 1}}},
		Students: []*gradebook.Student{{
			Person: gradebook.Person{Key: "ana", Identity: gradebook.Identity{Name: "Ana"}},
			Work:   &gradebook.Work{Digest: "not graded"},
		}},
	}
	id, err := store.SaveClass(t.Context(), "Monday", book)
	if err != nil {
		t.Fatal(err)
	}

	var output, notes, table strings.Builder
	command := Command(func(context.Context) (*storage.Store, error) { return store, nil })
	command.SetArgs([]string{"export", fmt.Sprint(id)})
	command.SetOut(&output)
	command.SetErr(&notes)
	if err := command.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := book.Table().Write(&table, spreadsheet.Commas); err != nil || output.String() != table.String() {
		t.Errorf("it prints %q, want %q (%v)", &output, &table, err)
	}
	if !strings.HasPrefix(notes.String(), "Note: Ana gets no grade") {
		t.Errorf("its notes are %q", &notes)
	}
}
