package pycheck

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestInventedRecordsKeepTheFormOfTheExamples(t *testing.T) {
	runContests(t, map[string]contest{
		"each column keeps its kind, and an ID is there once": {
			set: stated("Return the names of the rows with these IDs.", "f(rows, row_ids)", "return sorted(row[1] for row in rows for each in row_ids if row[0] == each)",
				"f([[1, 'Ada', [9]], [2, 'Bo', [7, 8]]], [2])", "['Bo']"),
			right: []string{"def f(rows, row_ids): return sorted({id: name.strip() and name for id, name, [*marks] in rows if id in row_ids}.values())"},
			wrong: map[string]string{"def f(rows, row_ids): return [row[1] for row in rows if row[0] == row_ids[0]]": ""},
		},
		"a record repeats its key, and names an author once": {
			set: function("f(books, author)", "sorted(key for key in books for each in books[key]['by'] if each == author)",
				"f({'b1': {'key': 'b1', 'by': [('Li', 'An'), ('Wu', 'Bo')]}, 'b2': {'key': 'b2', 'by': [('Wu', 'Bo')]}}, ('Wu', 'Bo'))", "['b1', 'b2']"),
			right: []string{"def f(books, author): return sorted(book['key'] for book in books.values() if author in book['by'])"},
			wrong: map[string]string{"def f(books, author): return sorted(books)": ""},
		},
		"each ballot ranks every party": {
			set: function("f(ballots, parties)", "[sum(ballot.index(party) for ballot in ballots) for party in parties]",
				"f([['Red', 'Tan', 'Sky'], ['Sky', 'Red', 'Tan']], ['Tan', 'Sky', 'Red'])", "[3, 2, 1]"),
			right: []string{"def f(ballots, parties):\n sums = dict.fromkeys(parties, 0)\n for each in ballots:\n  for i, party in enumerate(each): sums[party] += i\n return list(sums.values())"},
		},
	})
}

func TestAPreconditionIsKept(t *testing.T) {
	runContests(t, map[string]contest{
		"in Python": {
			set:   stated("Preconditions:\n  - n % 3 == 0\n  - n is whole", "f(n)", "return n // 3", "f(6)", "2"),
			right: []string{"def f(n): return (n + 2) // 3"},
			wrong: map[string]string{"def f(n): return n % 4": ""},
		},
		"in words, of two parameters": {
			set: stated("Precondition: item occurs in items", "f(items, item)",
				"i = 0\n while i < len(items) and items[i] != item: i += 1\n return items[:i]", "f([4, 7, 5], 7)", "[4]"),
			right: []string{"def f(items, item): return items[:items.index(item)]"},
			wrong: map[string]string{"def f(items, item): return items[:1]": ""},
		},
	})
}

func TestADataFileThatAnExampleOpensTravelsInTheHandout(t *testing.T) {
	folder, searches := t.TempDir(), &Searches{}
	source := function("f(file)", "len(file.read().split())", "f(open('words.txt'))", "2")
	for _, words := range []string{"agar broth\n", "loop flame\n"} {
		for name, content := range map[string]string{"words.txt": words, "marks.txt": "private"} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		report, err := python(t).RemakeSet(t.Context(), filepath.Join(folder, "s.py"), source+"# 'marks.txt'\n", searches, func(int, int) {})
		if err != nil || report.Set == nil {
			t.Fatal(report, err)
		}
		e := report.Set.Exercises[0]
		if files := e.DataFiles(); len(files) != 1 || string(files["words.txt"]) != words || !strings.Contains(e.Statement, strings.TrimSpace(words)) {
			t.Errorf("it has the files %q, and the statement %q", files, e.Statement)
		}
		if checked := checkSet(t, report.Set, "def f(file): return file.read().count(' ') + 1"); !checked.Passed() {
			t.Error(explanationIn(checked))
		}
	}
}
