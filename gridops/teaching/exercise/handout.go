package exercise

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"petrilab/gridops/internal/charset"
)

// HandoutExtension ends the name of a handout's file.
const HandoutExtension = ".handout"

// MaxExercises is the most that a set can have.
const MaxExercises = 100

const (
	handoutFormat   = 2
	maxHandoutBytes = 16 << 20
)

// A handout's checksum is of its set with no space between the values, so that it survives a change of line ends.
type handoutDocument struct {
	Format   int             `json:"petrilab_handout"`
	Checksum string          `json:"sha256"`
	Set      json.RawMessage `json:"set"`
}

var handoutStart = regexp.MustCompile(`^\s*\{\s*"petrilab_handout"\s*:\s*(\d{1,9})`)

// IsHandout reports whether a file that begins so is a handout, whatever its name.
func IsHandout(r io.Reader) (bool, error) {
	start, err := io.ReadAll(io.LimitReader(r, 200))
	text, _, _ := charset.Decode(start) // what is not text is no handout
	return handoutStart.MatchString(text), err
}

// ReadHandout reads what [Set.WriteHandout] wrote. It runs nothing.
func ReadHandout(r io.Reader) (*Set, error) {
	data, err := charset.ReadAll(r, maxHandoutBytes)
	if err != nil {
		return nil, err
	}
	text, _, err := charset.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("it is not a Petrilab handout: %w", err)
	}
	start := handoutStart.FindStringSubmatch(text)
	if start == nil {
		return nil, errors.New("it is not a Petrilab handout")
	}
	if format, _ := strconv.Atoi(start[1]); format > handoutFormat { // it is up to nine digits
		return nil, fmt.Errorf("this handout is from a newer version of Petrilab, with format %d; update Petrilab to open it", format)
	}
	damaged := func(why any) error { return fmt.Errorf("this handout is damaged (%v); get a fresh copy of it", why) }
	var file handoutDocument
	if json.Unmarshal([]byte(text), &file) != nil {
		return nil, damaged("it is cut short or garbled")
	}
	if file.Checksum != checksum(file.Set) {
		return nil, damaged("it has changed since it was made")
	}
	set, err := DecodeSet(file.Set)
	if err != nil {
		return nil, damaged(err)
	}
	return set, nil
}

func checksum(set json.RawMessage) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, set) // it has been parsed already
	return fmt.Sprintf("%x", sha256.Sum256(compact.Bytes()))
}

// WriteHandout writes the set as students get it: no solution, and none of the cases that are kept for grading.
func (s *Set) WriteHandout(w io.Writer) error {
	set, err := json.Marshal(s.document.withoutHidden())
	if err != nil {
		return err
	}
	file, err := json.Marshal(handoutDocument{Format: handoutFormat, Checksum: checksum(set), Set: set})
	if err != nil {
		return err
	}
	// None of these can stand inside a string, where quotation marks are escaped.
	text := strings.NewReplacer(`{"function":`, "\n\n"+`{"function":`, `{"arguments":`, "\n"+`{"arguments":`, `{"source":`, "\n"+`{"source":`).Replace(string(file)) + "\n"
	if len(text) > maxHandoutBytes {
		return errors.New("the handout would be over the limit of 16 MB; split the set in two")
	}
	_, err = io.WriteString(w, text)
	return err
}

// ForStudents returns the set with only the cases of its handout.
func (s *Set) ForStudents() *Set {
	set, _ := s.document.withoutHidden().build() // it was sound with more cases
	return set
}
