// Package codestate is the code that a learner writes in the window, its versions,
// the sets of exercises, and the Python that runs them, without any widgets.
package codestate

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"petrilab/gridops/teaching/codeedit"
	"petrilab/gridops/teaching/exercise"
	"petrilab/gridops/teaching/pycheck"
	"petrilab/storage"
)

// longestVersion is for how long typing goes on changing one version.
const longestVersion = 5 * time.Minute

// Code is the learner's code for one exercise.
type Code struct {
	*codeedit.Buffer
	Exercise *exercise.Exercise
	// Report is on the text as it was when it was last checked, or is nil.
	Report *pycheck.Report

	saved storage.Code // the last version that was read or handed over
	// began is when this window started that version, or zero if the next change must start another.
	// So two windows never write over each other's work.
	began   time.Time
	longest int // the most bytes that the version has had
}

// New returns the signature, with its body selected so that typing replaces it.
func New(e *exercise.Exercise) *Code {
	const body = "pass"
	c := &Code{Buffer: codeedit.New(e.Signature() + "\n" + e.EmptyBody()), Exercise: e}
	before, _, _ := strings.Cut(c.Text(), " "+body+"\n")
	c.SelectWord(c.PositionAt(strings.Count(before, "\n"), len(before)-strings.LastIndex(before, "\n")))
	c.saved.Text = c.Text()
	return c
}

// For returns the code for a corrected version of its exercise. If nothing is written yet, that has the new signature.
func (c *Code) For(corrected *exercise.Exercise) *Code {
	if fresh := New(corrected); c.saved.Identity == "" && c.Text() == c.saved.Text && c.Text() != fresh.Text() {
		return fresh
	}
	c.Exercise, c.Report = corrected, nil
	return c
}

// Adopt takes the library's newest version, unless that is no news or something has been typed since the last save.
func (c *Code) Adopt(latest storage.Code) {
	if c.Text() != c.saved.Text || !latest.Saved.After(c.saved.Saved) {
		return
	}
	if latest.Text != c.Text() {
		c.Buffer = codeedit.New(latest.Text)
	}
	c.saved, c.began = latest, time.Time{}
}

// Unsaved returns the version to save, if the text has changed since the last time.
func (c *Code) Unsaved(now time.Time) (version storage.Code, ok bool) {
	text := c.Text()
	if text == c.saved.Text {
		return storage.Code{}, false
	}
	hasLostMuch := len(text) < c.longest/2
	if now.Sub(c.began) > longestVersion || hasLostMuch {
		c.saved.Identity, c.began, c.longest = rand.Text(), now, 0
	}
	c.longest = max(c.longest, len(text))
	saved := now.Truncate(time.Millisecond)
	if !saved.After(c.saved.Saved) { // the newest must come last, even if the clock has been put back
		saved = c.saved.Saved.Add(time.Millisecond)
	}
	c.saved = storage.Code{Identity: c.saved.Identity, Exercise: c.Exercise.Key(), Saved: saved, Text: text}
	return c.saved, true
}

// Seal keeps the saved version as it is, so that the next change starts another. It returns that version.
func (c *Code) Seal() storage.Code {
	c.began = time.Time{}
	return c.saved
}

// IsChecked reports whether the report is on the text as it is now.
func (c *Code) IsChecked() bool { return c.Report != nil && c.Report.Source == c.Text() }

// Parts returns the code for every exercise, to be put in one file. An exercise that has none gets its starter.
func Parts(all []*Code) (parts []pycheck.Part) {
	for _, c := range all {
		hasFunction := func(other *Code) bool {
			return other.isWritten() && pycheck.DefinitionLine(other.Text(), c.Exercise.Function) > 0
		}
		switch {
		case c.isWritten():
			parts = append(parts, pycheck.Part{Exercise: c.Exercise, Source: c.Text()})
		case !slices.ContainsFunc(all, hasFunction): // or an empty one would take its name
			parts = append(parts, pycheck.Part{Exercise: c.Exercise, Source: pycheck.Starter(c.Exercise)})
		}
	}
	return parts
}

func (c *Code) isWritten() bool {
	return c.Text() != New(c.Exercise).Text() && strings.TrimSpace(c.Text()) != ""
}
