package grading

import (
	"context"
	"fmt"
	"slices"

	"petrilab/gridops/teaching/gradebook"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/gridops/teaching/similar"
	"petrilab/gridops/util/spreadsheet"
)

// Pair is two students whose code for an exercise is unusually alike.
type Pair struct {
	Exercise string  // its function
	Share    float64 // from 0 to 1
	Sides    [2]Side
}

// Side is one student of a pair.
type Side struct {
	Student    string // their label
	File, Code string
	Lines      []int // that are like the other's, from 1
}

// SimilarPairs looks through every exercise of the graded students, and lists the most similar pairs first. It runs nothing.
func SimilarPairs(ctx context.Context, book gradebook.Book) (pairs []Pair, err error) {
	set, err := SetOf(book.Assignment)
	if err != nil {
		return nil, err
	}
	var exercises []similar.Exercise
	for _, e := range set.Exercises {
		works := make([]similar.Work, len(book.Students))
		for i, s := range book.Students {
			if mark := book.Mark(s, e.Function); mark.Outcome != gradebook.Missing {
				works[i] = similar.Work{Source: s.Result.Code[mark.File], Function: e.Function}
			}
		}
		exercises = append(exercises, similar.Exercise{Works: works, Starter: pycheck.Starter(e)})
	}
	found, err := similar.Find(ctx, exercises...)
	if err != nil {
		return nil, err
	}
	for _, p := range found {
		works := exercises[p.Exercise].Works
		side := func(i int, lines []int) Side {
			s := book.Students[i]
			return Side{Student: book.Label(s), File: book.Mark(s, works[i].Function).File, Code: works[i].Source, Lines: lines}
		}
		pairs = append(pairs, Pair{Exercise: works[p.A].Function, Share: p.Share, Sides: [2]Side{side(p.A, p.LinesA), side(p.B, p.LinesB)}})
	}
	return pairs, nil
}

// PairTable has a row for each pair: student, other, exercise, share.
func PairTable(pairs []Pair) spreadsheet.Table {
	var rows [][]string
	for _, p := range pairs {
		rows = append(rows, []string{p.Sides[0].Student, p.Sides[1].Student, p.Exercise, fmt.Sprintf("%.2f", p.Share)})
	}
	return spreadsheet.Table{
		Columns: slices.Concat(spreadsheet.Words("student", "other", "exercise"), spreadsheet.Numbers("share")),
		Rows:    slices.Values(rows),
		Length:  len(rows),
	}
}
