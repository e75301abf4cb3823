package growth

import (
	"fmt"
	"strconv"
	"strings"
)

// Life is a birth and survival rule, such as B3/S23: an empty cell comes alive if it has 3 live
// neighbours among its eight, and a live one survives if it has 2 or 3. The zero Life is no such rule.
type Life struct {
	isSet           bool
	birth, survival uint16 // a bit for each number of neighbours
}

// NamedLives are the well-known rules, Conway's first.
var NamedLives = []struct {
	Name string
	Life
}{
	{"Life", lifeOf("3", "23")},
	{"HighLife", lifeOf("36", "23")},
	{"Seeds", lifeOf("2", "")},
	{"Day and Night", lifeOf("3678", "34678")},
	{"Maze", lifeOf("3", "12345")},
}

// lifeOf takes digits from 0 to 8.
func lifeOf(birth, survival string) Life {
	set := func(digits string) (counts uint16) {
		for _, digit := range digits {
			counts |= 1 << (digit - '0')
		}
		return counts
	}
	return Life{isSet: true, birth: set(birth), survival: set(survival)}
}

// IsZero reports whether it is no rule.
func (l Life) IsZero() bool { return !l.isSet }

// Lives reports whether a cell with so many live neighbours is alive in the next cycle.
func (l Life) Lives(alive bool, neighbours int) bool {
	if alive {
		return l.survival>>neighbours&1 != 0
	}
	return l.birth>>neighbours&1 != 0
}

// Toggled returns the rule with the opposite outcome for one kind of cell. Nothing can be born with no neighbours.
func (l Life) Toggled(alive bool, neighbours int) Life {
	const counts = 1<<9 - 1
	l.isSet = true
	if alive {
		l.survival ^= 1 << neighbours & counts
	} else {
		l.birth ^= 1 << neighbours & (counts - 1)
	}
	return l
}

func (l Life) counts(alive bool) (digits []string) {
	for neighbours := range 9 {
		if l.Lives(alive, neighbours) {
			digits = append(digits, strconv.Itoa(neighbours))
		}
	}
	return digits
}

// String returns "B3/S23", or "" for no rule.
func (l Life) String() string {
	if l.IsZero() {
		return ""
	}
	return "B" + strings.Join(l.counts(false), "") + "/S" + strings.Join(l.counts(true), "")
}

// Name returns that of a well-known rule, or else [Life.String].
func (l Life) Name() string {
	for _, named := range NamedLives {
		if named.Life == l {
			return named.Name
		}
	}
	return l.String()
}

// Sentence says the rule in words.
func (l Life) Sentence() string {
	either := func(digits []string) string {
		last := len(digits) - 1
		return strings.TrimPrefix(strings.Join(digits[:last], ", ")+" or "+digits[last], " or ")
	}
	born, survives := "Nothing is ever born.", "Every bacterium dies after one cycle."
	if digits := l.counts(false); digits != nil {
		born = fmt.Sprintf("A bacterium is born in an empty cell if %s of its eight neighbours are alive.", either(digits))
	}
	if l.birth == 1<<1 {
		born = "A bacterium is born in an empty cell if 1 of its eight neighbours is alive."
	}
	if digits := l.counts(true); digits != nil {
		survives = fmt.Sprintf("A bacterium survives with %s, and otherwise dies.", either(digits))
	}
	return born + " " + survives
}

// MarshalText writes [Life.String].
func (l Life) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads what [Life.MarshalText] writes.
func (l *Life) UnmarshalText(text []byte) (err error) {
	if *l = (Life{}); len(text) > 0 {
		*l, err = parseLife(string(text))
	}
	return err
}
