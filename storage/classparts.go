package storage

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/storage/internal/document"
)

// A partKind is what a part of a class holds.
type partKind string

const (
	assignmentPart partKind = "assignment"
	penaltyPart    partKind = "penalty"
	personPart     partKind = "person"
	fullNamePart   partKind = "name"
	workPart       partKind = "work"
	resultPart     partKind = "result"
	decisionPart   partKind = "decision"
)

type partID struct {
	kind partKind
	key  string
}

// A part is one row of a class. With no body, it is one to delete.
type part struct {
	partID
	person string
	body   []byte
}

// A decisionDocument stays when its decision is taken back, so that importing an older backup cannot quietly make that again.
type decisionDocument struct {
	Target   gradebook.Target   `json:"target"`
	Decision gradebook.Decision `json:"decision"`
}

func classParts(ctx context.Context, db querier, id int64) ([]part, error) {
	fields := func(p *part) []any { return []any{&p.kind, &p.key, &p.person, &p.body} }
	return query(ctx, db, fields, "SELECT kind, key, person, body FROM class_parts WHERE item_id = ?", id)
}

func putParts(tx *transaction, id int64, parts []part) {
	for _, p := range parts {
		if p.body == nil {
			tx.exec("DELETE FROM class_parts WHERE (item_id, kind, key) = (?, ?, ?)", id, p.kind, p.key)
		} else {
			tx.exec("REPLACE INTO class_parts (item_id, kind, key, person, body) VALUES (?, ?, ?, ?, ?)", id, p.kind, p.key, p.person, p.body)
		}
	}
	if slices.ContainsFunc(parts, func(p part) bool { return p.kind == personPart || p.kind == fullNamePart }) {
		tx.exec(`UPDATE items SET people = coalesce((SELECT group_concat(person, char(10)) FROM class_parts
			WHERE item_id = ?1 AND kind IN (?2, ?3)), '') WHERE id = ?1`, id, personPart, fullNamePart)
	}
}

// A packer gathers parts, and keeps its first error.
type packer struct {
	parts []part
	err   error
}

func (p *packer) put(id partID, person string, value any) {
	body, err := document.Pack(value)
	p.parts, p.err = append(p.parts, part{id, person, body}), cmp.Or(p.err, err)
}

// changedParts returns those that make one book of another. What the two share in memory has not changed.
func changedParts(before, after gradebook.Book) ([]part, error) {
	var p packer
	if !reflect.DeepEqual(before.Assignment, after.Assignment) {
		p.put(partID{kind: assignmentPart}, "", after.Assignment)
	}
	if before.LatePenalty != after.LatePenalty {
		p.put(partID{kind: penaltyPart}, "", after.LatePenalty)
	}
	left := map[string]gradebook.Student{}
	for _, s := range before.Students {
		left[s.Key] = *s
	}
	for _, s := range after.Students {
		p.putStudent(left[s.Key], *s)
		delete(left, s.Key)
	}
	for key := range left {
		for _, kind := range []partKind{personPart, fullNamePart, workPart, resultPart} {
			p.parts = append(p.parts, part{partID: partID{kind, key}})
		}
	}
	p.putDecisions(before.Decisions, after.Decisions)
	if p.err != nil {
		return nil, errorf(Invalid, "cannot save the class: %w", p.err)
	}
	return p.parts, nil
}

func (p *packer) putStudent(before, after gradebook.Student) {
	if before.Person != after.Person {
		p.put(partID{personPart, after.Key}, after.Name, after.Person)
	}
	if before.FullName != after.FullName {
		p.put(partID{fullNamePart, after.Key}, after.FullName, after.FullName)
	}
	if before.Work != after.Work {
		p.put(partID{workPart, after.Key}, "", after.Work)
	}
	if before.Result != after.Result {
		p.put(partID{resultPart, after.Key}, "", after.Result)
	}
}

func (p *packer) putDecisions(before, after map[gradebook.Target]gradebook.Decision) {
	either := map[gradebook.Target]gradebook.Decision{}
	maps.Copy(either, before)
	maps.Copy(either, after)
	for target := range either {
		if before[target] != after[target] {
			key := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", target.Student, target.Column, target.Mistake))
			p.put(partID{decisionPart, fmt.Sprintf("%x", key)}, "", decisionDocument{target, after[target]})
		}
	}
}

// bookOf leaves out the parts that it cannot read, and returns the error of the first.
func bookOf(parts []part) (book gradebook.Book, err error) {
	book.Decisions = map[gradebook.Target]gradebook.Decision{}
	students := map[string]*gradebook.Student{}
	for _, p := range parts {
		if students[p.key] == nil {
			students[p.key] = &gradebook.Student{}
		}
		err = cmp.Or(err, p.readInto(&book, students[p.key]))
	}
	for _, s := range students {
		switch {
		case s.Key == "": // the key is no student's, or who they are is lost
			continue
		case s.Work == nil && s.Result != nil:
			s.Work = gradebook.LostWork(s.Result.Work)
		case s.Work == nil:
			s.Work = gradebook.LostWork("")
		}
		book.Students = append(book.Students, s)
	}
	gradebook.Sort(book.Students)
	return book, err
}

// readInto is given the student that the part is of, if it is of one.
func (p part) readInto(book *gradebook.Book, s *gradebook.Student) error {
	switch p.kind {
	case assignmentPart:
		return readPart(p, &book.Assignment)
	case penaltyPart:
		return readPart(p, &book.LatePenalty)
	case personPart:
		return readPart(p, &s.Person)
	case fullNamePart:
		return readPart(p, &s.FullName)
	case workPart:
		return readPart(p, &s.Work)
	case resultPart:
		return readPart(p, &s.Result)
	case decisionPart:
		var d decisionDocument
		err := readPart(p, &d)
		if d.Decision != (gradebook.Decision{}) {
			book.Decisions[d.Target] = d.Decision
		}
		return err
	}
	return document.ErrNewer
}

// readPart leaves the value alone unless all of it can be read.
func readPart[T any](p part, value *T) error {
	var read T
	err := document.Read(document.Format, p.body, &read)
	if err == nil {
		*value = read
	}
	return err
}

// compareParts returns those of theirs that our copy of a class lacks, and whether the two disagree on any other.
// Results never disagree, since grading again gives them.
func compareParts(ctx context.Context, db querier, id int64, theirs []part) (lacking []part, disagree bool, err error) {
	parts, err := classParts(ctx, db, id)
	ours := map[partID][]byte{}
	for _, p := range parts {
		ours[p.partID] = p.body
	}
	for _, p := range theirs {
		switch body := ours[p.partID]; {
		case bytes.Equal(body, p.body):
		case body == nil || document.Check(body) != nil:
			lacking = append(lacking, p)
		case p.kind != resultPart && !document.Same(body, p.body):
			disagree = true
		}
	}
	return lacking, disagree, err
}

// hasParts reports whether our copy of a class has all that theirs has.
func hasParts(ctx context.Context, db querier, id int64, theirs []part) bool {
	lacking, disagree, err := compareParts(ctx, db, id, theirs)
	return lacking == nil && !disagree && err == nil
}

// mergeClass gives our copy of a class the students and marks that it lacks. Where the two disagree,
// ours stays, and theirs is added whole beside it, so that no mark is lost.
func (m *merger) mergeClass(tx *transaction, id int64, theirs storedItem) {
	lacking, disagree, err := compareParts(tx.ctx, tx.db, id, theirs.parts)
	tx.fail(err)
	if lacking != nil {
		m.Classes++
		putParts(tx, id, lacking)
		parts, err := classParts(tx.ctx, tx.db, id)
		tx.fail(err)
		if book, _ := bookOf(parts); book.Assignment != nil { // opening it tells of any damage
			describeClass(tx, id, book)
		}
	}
	if disagree {
		m.from.matched[m.add(tx, theirs)] = true
	}
}
