package storage

import (
	"bytes"
	"context"
	"fmt"
	"image/png"

	"petrilab/gridops/growth"
	"petrilab/gridops/growth/picture"
)

// Dish is a dish with its name and rule.
type Dish struct {
	Name  string
	Cells growth.Dish
	Rule  growth.Rule
}

type dishDocument struct {
	Cells  growth.Dish `json:"cells"` // a line of . B b # for each row
	Spread string      `json:"spread"`
	Wrap   bool        `json:"wrap"`
	Life   growth.Life `json:"life,omitzero"`
}

var errNoCells = errorf(Invalid, "the dish has no cells")

// SaveDish keeps a dish under its name, in place of any with that name.
func (s *Store) SaveDish(ctx context.Context, d Dish) (Item, error) {
	size := d.Cells.Bounds().Size()
	if size.X == 0 {
		return Item{}, errNoCells
	}
	var thumbnail bytes.Buffer
	if err := png.Encode(&thumbnail, picture.Scene{Dish: d.Cells}.Image(84)); err != nil {
		return Item{}, err
	}
	item := Item{
		Kind: KindDish, Name: d.Name,
		Summary: fmt.Sprintf("A %d×%d dish with a population of %d", size.Y, size.X, d.Cells.Population()),
		Details: fmt.Sprintf("spread=%v, wrap=%v", d.Rule.Spread, d.Rule.Wrap),
	}
	if life := d.Rule.Life; !life.IsZero() {
		item.Summary += ", under " + life.Name()
		item.Details = fmt.Sprintf("rule=%v, wrap=%v", life, d.Rule.Wrap)
	}
	document := dishDocument{Cells: d.Cells, Spread: d.Rule.Spread.String(), Wrap: d.Rule.Wrap, Life: d.Rule.Life}
	return s.save(ctx, entry{Item: item, document: document, thumbnail: thumbnail.Bytes()})
}

// Dish returns a saved dish.
func (s *Store) Dish(ctx context.Context, id int64) (Dish, error) {
	return load(ctx, s, id, KindDish, func(d *dishDocument, name string) (Dish, error) {
		spread, err := growth.ParseSpread(d.Spread)
		if d.Cells.Bounds().Empty() {
			err = errNoCells
		}
		return Dish{Name: name, Cells: d.Cells, Rule: growth.Rule{Spread: spread, Wrap: d.Wrap, Life: d.Life}}, err
	})
}
