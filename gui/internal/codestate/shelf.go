package codestate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"petrilab/gridops/teaching/exercise"
	"petrilab/storage"
)

// Shelf is the sets of exercises that the window lists. The zero Shelf has those that come with Petrilab.
type Shelf struct {
	// Draft is the teacher's own file as students would get it, or nil.
	Draft *exercise.Set
	// AwaitsCases means that the draft has only its examples so far.
	AwaitsCases bool
	// Graded is the set of a class, while a student's work on it is on show, or nil.
	Graded *exercise.Set

	handouts []*exercise.Set
	files    map[string]string // of those, by key
}

// draftPrefix begins the keys under which work on a draft is stored.
const draftPrefix = "file: "

// SetDraft lists a teacher's own set.
func (s *Shelf) SetDraft(set *exercise.Set, awaitsCases bool) {
	s.AwaitsCases = awaitsCases
	s.Draft = set.ForStudents().WithKey(draftPrefix + set.Name())
}

// IsDraftKey reports whether a stored key is of an exercise of some draft.
func IsDraftKey(key string) bool { return strings.HasPrefix(key, draftPrefix) }

// Sets lists the user's own first.
func (s *Shelf) Sets() []*exercise.Set {
	sets := slices.Concat(s.handouts, exercise.Shipped())
	if s.Draft != nil {
		return slices.Insert(sets, 0, s.Draft)
	}
	return sets
}

// Listed is [Shelf.Sets], after any that is Graded.
func (s *Shelf) Listed() []*exercise.Set {
	if s.Graded != nil {
		return slices.Insert(s.Sets(), 0, s.Graded)
	}
	return s.Sets()
}

// IsHandout reports whether the set is one that the user has opened.
func (s *Shelf) IsHandout(set *exercise.Set) bool { return slices.Contains(s.handouts, set) }

// IsOwnOrShipped reports whether any code in the set is the user's, or Petrilab's.
func (s *Shelf) IsOwnOrShipped(set *exercise.Set) bool {
	return set == s.Draft || set == s.Graded || slices.Contains(exercise.Shipped(), set)
}

// Adopt takes the library's handouts, and reports whether any was new. It tells of those that cannot be read, once.
func (s *Shelf) Adopt(stored []storage.Handout) (changed bool, err error) {
	for _, h := range stored {
		if s.files[h.Key] == h.File {
			continue
		}
		s.remember(h)
		set, readErr := exercise.ReadHandout(strings.NewReader(h.File))
		if readErr != nil {
			err = errors.Join(err, fmt.Errorf("“%s” in the library: %w", h.Key, readErr))
			continue
		}
		s.put(set.WithKey(h.Key))
		changed = true
	}
	return changed, err
}

// Earlier returns the handout that a set may be a new version of, or nil. Unless that is clear, the user must be asked.
func (s *Shelf) Earlier(set *exercise.Set) (earlier *exercise.Set, isClear bool) {
	sameTitle := func(each *exercise.Set) bool { return set.Corrects(each) && each.Title == set.Title }
	for _, matches := range []func(*exercise.Set) bool{sameTitle, set.Corrects, set.Resembles} {
		for _, each := range slices.Backward(s.handouts) {
			if matches(each) {
				return each, set.Corrects(each)
			}
		}
	}
	return nil, false
}

// Add puts a set on the shelf, and returns what is to be saved. If it replaces another,
// it gets that one's key, and so the work that was done on it. replaced may be nil.
func (s *Shelf) Add(set, replaced *exercise.Set, now time.Time) (added *exercise.Set, h storage.Handout, err error) {
	var file strings.Builder
	if err := set.WriteHandout(&file); err != nil {
		return nil, h, err
	}
	h = storage.Handout{Key: s.unusedKey(set.Title), Saved: now, File: file.String()}
	if replaced != nil {
		h.Key = replaced.Key()
	}
	added = set.WithKey(h.Key)
	s.remember(h)
	s.put(added)
	return added, h, nil
}

func (s *Shelf) unusedKey(title string) string {
	key := title
	for n := 2; slices.ContainsFunc(s.Sets(), func(each *exercise.Set) bool { return each.Key() == key }); n++ {
		key = fmt.Sprintf("%s (%d)", title, n)
	}
	return key
}

func (s *Shelf) put(set *exercise.Set) {
	if i := slices.IndexFunc(s.handouts, func(each *exercise.Set) bool { return each.Key() == set.Key() }); i >= 0 {
		s.handouts[i] = set
	} else {
		s.handouts = append(s.handouts, set)
	}
}

func (s *Shelf) remember(h storage.Handout) {
	if s.files == nil {
		s.files = map[string]string{}
	}
	s.files[h.Key] = h.File
}

// Remove takes a handout off the shelf. Adding it in place of itself puts it back.
func (s *Shelf) Remove(set *exercise.Set) {
	s.handouts = slices.DeleteFunc(s.handouts, func(each *exercise.Set) bool { return each == set })
	delete(s.files, set.Key())
}
