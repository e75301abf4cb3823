package classview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/gui/internal/look"
	"petrilab/gui/internal/table"
)

// studentsTable has a row for each student. Each mark leads to its work.
func studentsTable(book gradebook.Book, chosen gradebook.Target, goTo func(gradebook.Target)) table.Data {
	data := table.Data{
		Columns: columnsOf(book.Assignment),
		Rows:    len(book.Students),
		Row:     func(i int) []table.Cell { return studentsRow(book, book.Students[i], goTo) },
		Lit:     book.Place(chosen.Student) + 1,
		Choose:  func(i int) { goTo(gradebook.Target{Student: book.Students[i].Key}) },
	}
	help := "Click a mark to see that code and change the mark, or a name for the whole work. “–” is not written, and “!” has changed since you marked it."
	if book.IsPractical() {
		help = "Click a mark to see that answer and change the mark, or a name for the whole work. “–” is empty, and “!” has changed since you marked it."
	}
	if chosen.Student == "" {
		data.Notes = []string{book.Summary() + "." + onUnknown(book), help}
	}
	return data
}

func onUnknown(book gradebook.Book) string {
	count := 0
	for _, s := range book.Students {
		if book.Unsettled(s) != nil {
			count++
		}
	}
	switch {
	case count == 0:
		return ""
	case count == len(book.Students) && book.IsPractical():
		return " Press Next to look at, and mark the answers question by question."
	}
	task := "settle the marks that are unknown"
	if book.IsPractical() {
		task = "mark the rest of their answers"
	}
	return " " + look.Plural(count, "student has", "students have") + " no total until you " + task + "."
}

// columnsOf names the points, unless each exercise is worth one.
func columnsOf(a *gradebook.Assignment) []table.Column {
	total := "Total"
	if a.IsWeighted() {
		total = fmt.Sprint("Total of ", a.Possible())
	}
	var marks []string
	for _, c := range a.Columns {
		title := c.Name
		if c.Points != 1 {
			title = fmt.Sprintf("%s (%v points)", c.Name, c.Points)
		}
		marks = append(marks, title)
	}
	return slices.Concat(table.Words("Student"), table.Numbers(total), table.Words(marks...), table.Words("Notes"))
}

var markTones = map[gradebook.Outcome]table.Tone{
	gradebook.Passed:     table.Good,
	gradebook.Failed:     table.Bad,
	gradebook.Unloadable: table.Bad,
	gradebook.Unknown:    table.Caution,
	gradebook.Unmarked:   table.Caution,
	gradebook.Missing:    table.Faint,
}

func studentsRow(book gradebook.Book, s *gradebook.Student, goTo func(gradebook.Target)) []table.Cell {
	longestNotes := 20 // so that the marks get the width
	if book.IsPractical() || len(book.Columns) <= 4 {
		longestNotes = 80 // as the headings are short, or few
	}
	cells := table.Texts(shortened(book.Label(s), 30))
	if !book.IsGraded(s) {
		return append(cells, make([]table.Cell, len(book.Columns)+2)...)
	}
	total := book.Total(s)
	cells = append(cells, flagged(table.Cell{Text: total.String()}, total))
	for _, c := range book.Columns {
		outcome, score := book.Mark(s, c.Name).Outcome, book.Score(s, c)
		cell := table.Cell{Text: book.WordFor(outcome), Tone: markTones[outcome], Link: func() { goTo(gradebook.Target{Student: s.Key, Column: c.Name}) }}
		if score.IsDecided {
			cell.Text, cell.Tone = score.String(), table.Plain
		} else if outcome == gradebook.Missing {
			cell.Text = "–"
		}
		cells = append(cells, flagged(cell, score))
	}
	return append(cells, table.Cell{Text: shortened(strings.Join(slices.Concat(book.Notes(s), book.Doubts(s), book.Comments(s)), " "), longestNotes)})
}

func flagged(cell table.Cell, score gradebook.Score) table.Cell {
	if score.IsFlagged {
		cell.Text, cell.Tone = cell.Text+" !", table.Caution
	}
	return cell
}

// shortened also puts a text on one line.
func shortened(text string, most int) string {
	text = strings.Join(strings.Fields(text), " ")
	if short := fmt.Sprintf("%.*s", most, text); short != text {
		return short + "…"
	}
	return text
}

// mistakesTable has a row for each way of going wrong, the commonest first.
func mistakesTable(book gradebook.Book, chosen gradebook.Target, goTo func(gradebook.Target)) table.Data {
	mistakes := book.Mistakes()
	data := table.Data{
		Columns: slices.Concat(table.Numbers("Students"), table.Words("Exercise", "Mark", "Mistake", "Your comment")),
		Rows:    len(mistakes),
		Row:     func(i int) []table.Cell { return mistakesRow(book, mistakes[i]) },
		Empty:   "No function that has been checked is wrong.",
		Lit:     slices.IndexFunc(mistakes, func(m gradebook.Mistake) bool { return m.Target == chosen }) + 1,
		Choose:  func(i int) { goTo(mistakes[i].Target) },
	}
	if data.Lit == 0 && mistakes != nil {
		data.Notes = []string{"Open a mistake to see an example of it. Its mark and comment go to everyone who makes it, also in work that you add later."}
	}
	return data
}

func mistakesRow(book gradebook.Book, m gradebook.Mistake) []table.Cell {
	decision := book.Decisions[m.Target]
	mark := table.Cell{Text: fmt.Sprintf("%v of %v", min(decision.Points, book.OutOf(m.Target)), book.OutOf(m.Target))}
	if book.NeedsLook(m) {
		mark.Text, mark.Tone = "to look at", table.Caution
	}
	return slices.Concat(table.Texts(strconv.Itoa(len(m.Students)), m.Column), []table.Cell{mark},
		table.Texts(shortened(m.Mistake, 200), cmp.Or(shortened(decision.Comment, 40), "–")))
}
