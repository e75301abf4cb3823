package lettering

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"
)

// These tests need a system font with Arabic and Hebrew, such as DejaVu Sans.

func TestACharacterThatTheOwnFontLacksComesFromTheSystem(t *testing.T) {
	s := NewSetter(false, []byte("not a font"), goregular.TTF)
	box := s.Set("\U0010fffd")
	for _, letter := range []string{"ب", "א"} {
		if line := s.Set(letter); len(line.Outlines) == 0 || reflect.DeepEqual(line.Outlines, box.Outlines) {
			t.Errorf("%s is a gap or a box", letter)
		}
	}
	if width := s.Set("M").Width; width < 0.7 || width > 1 {
		t.Errorf("an M is %v ems wide", width)
	}
}

func TestArabicLettersJoin(t *testing.T) {
	s := NewSetter(false, goregular.TTF)
	if joined, alone := s.Set("ببب").Width, s.Set("ب").Width; joined > 2.5*alone {
		t.Errorf("three letters are %v wide, and one is %v", joined, alone)
	}
}

func TestRightToLeftWordsBeginAtTheRight(t *testing.T) {
	s := NewSetter(false, goregular.TTF)
	last := s.Set("ש").Outlines
	for _, text := range []string{"אש", "ب אש", "אש 12"} {
		if !reflect.DeepEqual(s.Set(text).Outlines[:len(last)], last) {
			t.Errorf("the last letter of %q is not at the left", text)
		}
	}
}

func TestAnEndlessLineIsCutShort(t *testing.T) {
	s := NewSetter(true, goregular.TTF)
	if letters := s.Set(strings.Repeat("א", 1<<20)).Width / s.Set("א").Width; math.Round(letters) != longest {
		t.Errorf("it set %v letters", letters)
	}
}
