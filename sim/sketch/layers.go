package sketch

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"petrilab/gridops/growth"
	"petrilab/sim"
	"petrilab/sim/model"
)

// Layers lets a cell of a drawing hold a species, a zone and a level of each substance together.
//
// Each of those is a letter, and a cell with several has a mark that stands for them. A mark keeps its meaning
// for as long as the drawing is open, because Undo may bring it back. It is safe for concurrent use.
type Layers struct {
	mu      sync.Mutex
	layerOf map[growth.Cell]layer // a letter that is not here is a plain zone
	letters [256]string           // for each mark, in order
	ranOut  bool
}

// A layer is a set of letters, of which a cell has at most one. The zero layer is that of plain zones.
type layer struct {
	isSpecies bool
	substance string
}

func newLayers(l sim.Layout) *Layers {
	layers := &Layers{layerOf: map[growth.Cell]layer{}}
	for _, mark := range []growth.Cell(model.OverlapMarks) {
		if letters := []byte(l.ZonesOf(byte(mark))); len(letters) > 0 {
			slices.Sort(letters)
			layers.letters[mark] = string(letters)
		}
	}
	return layers
}

// Letters returns what a cell holds. A wall and a plain cell hold nothing.
func (l *Layers) Letters(cell growth.Cell) []growth.Cell {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lettersOf(cell)
}

func (l *Layers) lettersOf(cell growth.Cell) []growth.Cell {
	if strings.IndexByte(capitals+smalls, byte(cell)) >= 0 {
		return []growth.Cell{cell}
	}
	return []growth.Cell(l.letters[cell])
}

// Over implements edit.Layers. A wall replaces everything, and gives way only to a species or the eraser.
func (l *Layers) Over(under, ink growth.Cell) growth.Cell {
	if under == growth.Empty || ink == growth.Empty || ink == growth.Wall {
		return ink
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	added := l.lettersOf(ink)
	hasLayer := func(wanted layer) bool {
		return slices.ContainsFunc(added, func(letter growth.Cell) bool { return l.layerOf[letter] == wanted })
	}
	if under == growth.Wall && !hasLayer(layer{isSpecies: true}) {
		return under
	}
	kept := slices.DeleteFunc(l.lettersOf(under), func(letter growth.Cell) bool { return hasLayer(l.layerOf[letter]) })
	return l.cellOf(append(kept, added...), under)
}

// Without implements edit.Layers.
func (l *Layers) Without(under, ink growth.Cell) growth.Cell {
	if under == ink {
		return growth.Empty
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	letters := l.lettersOf(under)
	i := slices.Index(letters, ink)
	if i < 0 {
		return under
	}
	return l.cellOf(slices.Delete(letters, i, i+1), under)
}

// cellOf returns what stands for some letters. If that needs a new mark and none is left, it returns otherwise.
func (l *Layers) cellOf(letters []growth.Cell, otherwise growth.Cell) growth.Cell {
	switch len(letters) {
	case 0:
		return growth.Empty
	case 1:
		return letters[0]
	}
	slices.Sort(letters)
	if mark := slices.Index(l.letters[:], string(letters)); mark >= 0 {
		return growth.Cell(mark)
	}
	for _, mark := range []growth.Cell(model.OverlapMarks) {
		if l.letters[mark] == "" {
			l.letters[mark] = string(letters)
			return mark
		}
	}
	l.ranOut = true
	return otherwise
}

// TakeProblem says whether any cell has been left as it was since the last call, for want of a mark.
func (l *Layers) TakeProblem() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.ranOut {
		return nil
	}
	l.ranOut = false
	return fmt.Errorf("a drawing can combine its species, zones and levels in up to %d ways, so some cells were left as they were; "+
		"use a level that is painted already", len(model.OverlapMarks))
}

// learn notes which letters are species, and which are levels.
func (l *Layers) learn(brushes []Brush, coats map[growth.Cell]coat) {
	l.mu.Lock()
	defer l.mu.Unlock()
	clear(l.layerOf)
	for letter, c := range coats {
		l.layerOf[letter] = layer{substance: c.substance}
	}
	for _, b := range brushes {
		if b.Species >= 0 {
			l.layerOf[b.Ink] = layer{isSpecies: true}
		}
	}
}

func (l *Layers) isLevel(letter growth.Cell) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.layerOf[letter].substance != ""
}

// overlapsIn returns what [sim.Layout.Overlaps] has to say of the marks in a text.
func (l *Layers) overlapsIn(text string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	var overlaps []string
	for _, mark := range []growth.Cell(model.OverlapMarks) {
		if letters := l.letters[mark]; letters != "" && strings.IndexByte(text, byte(mark)) >= 0 {
			overlaps = append(overlaps, fmt.Sprintf("%c=%s", mark, letters))
		}
	}
	return strings.Join(overlaps, " ")
}

// Read returns the drawing that the text of a map stands for. It may have the marks of this drawing.
func (l *Layers) Read(text string) (growth.Dish, error) {
	s, err := sim.Scenario{}.WithLayout(sim.Layout{Map: text, Overlaps: l.overlapsIn(text)})
	if err == nil && s.Layout().Map == "" {
		err = errors.New("there is no map in it")
	}
	if err != nil {
		return growth.Dish{}, err
	}
	return cellsOf(s.Layout().Map), nil
}

// rubOut takes a zone off a map, and leaves all else that its cells hold.
func rubOut(layout *sim.Layout, zone growth.Cell) {
	if !layout.HasZone(byte(zone)) {
		return
	}
	layers := newLayers(*layout)
	var changes []string
	for _, mark := range []growth.Cell(model.OverlapMarks) {
		letters := slices.DeleteFunc(layers.lettersOf(mark), func(letter growth.Cell) bool { return letter == zone })
		if len(letters) > 1 {
			layers.letters[mark] = string(letters) // so no new mark is needed
		} else {
			changes = append(changes, string(rune(mark)), string(rune(layers.cellOf(letters, mark))))
		}
	}
	text := strings.NewReplacer(append(changes, string(rune(zone)), string(model.Plain))...).Replace(layout.Map)
	setMap(layout, text, layers.overlapsIn(text))
}
