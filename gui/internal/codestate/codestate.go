// Package codestate is the code that a learner writes in the window, its versions, and the sets of exercises, without any widgets.
package codestate

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"time"

	"petrilab/gridops/codeedit"
	"petrilab/gridops/exercise"
	"petrilab/gridops/pycheck"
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
	c := &Code{Buffer: codeedit.New(e.Signature() + "\n    " + body + "\n"), Exercise: e}
	c.SelectWord(c.PositionAt(1, len(body)))
	c.saved.Text = c.Text()
	return c
}

// For returns the code for a corrected version of its exercise. If nothing is written yet, that has the new signature.
func (c *Code) For(corrected *exercise.Exercise) *Code {
	if c.saved.Identity == "" && c.Text() == c.saved.Text {
		return New(corrected)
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

var definition = regexp.MustCompile(`(?m)^def\s+([\pL_][\pL\d_]*)[^\n]*(?:\n(?:[ \t][^\n]*)?)*`)

// File returns one Python file with the code for every exercise. warning tells of a function that two of them define differently.
func File(all []*Code) (text, warning string) {
	var parts []string
	defined := map[string]string{}
	for _, c := range all {
		part := c.Text()
		if part == New(c.Exercise).Text() || strings.TrimSpace(part) == "" {
			if defined[c.Exercise.Function] != "" {
				continue // an empty one would hide it
			}
			part = pycheck.Starter(c.Exercise)
		}
		for _, found := range definition.FindAllStringSubmatch(part, -1) {
			name, body := found[1], strings.TrimSpace(found[0])
			if before := defined[name]; before != "" && before != body {
				warning = fmt.Sprintf("Two exercises define %s differently. In one file, the later takes the place of the earlier.", name)
			}
			defined[name] = body
		}
		parts = append(parts, strings.Trim(part, "\n"))
	}
	return strings.Join(parts, "\n\n\n") + "\n", warning
}
