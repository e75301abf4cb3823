package librarystate

import (
	"cmp"
	"slices"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"petrilab/storage"
)

// Order is a way to sort the list. Its value is stored in the library.
type Order string

// The orders.
const (
	Newest  Order = "Newest first"
	Oldest  Order = "Oldest first"
	ByName  Order = "By name"
	ByKind  Order = "By kind"
	Starred Order = "Starred first"
)

// sort is given items that are newest first, and keeps that order among equals.
func (b *Browser) sort(items []storage.Item, order Order) {
	switch order {
	case Oldest:
		slices.Reverse(items)
	case ByName:
		slices.SortStableFunc(items, func(x, y storage.Item) int { return b.compareNames(x.Name, y.Name) })
	case ByKind:
		slices.SortStableFunc(items, func(x, y storage.Item) int { return cmp.Compare(x.Kind, y.Kind) })
	case Starred:
		putFirst(items, func(item storage.Item) bool { return item.Starred })
	}
}

// putFirst moves some items before the others, and otherwise keeps their order.
func putFirst(items []storage.Item, isFirst func(storage.Item) bool) {
	others := slices.DeleteFunc(slices.Clone(items), isFirst)
	first := slices.DeleteFunc(items, func(item storage.Item) bool { return !isFirst(item) })
	copy(items[len(first):], others)
}

// collator puts "Week 3" before "Week 12", and É beside E. It belongs to the UI thread.
var collator = sync.OnceValue(func() *collate.Collator { return collate.New(language.Und, collate.Numeric) })

func (b *Browser) compareNames(x, y string) int { return cmp.Compare(b.keyOf(x), b.keyOf(y)) }

func (b *Browser) keyOf(name string) string {
	if b.nameKeys == nil {
		b.nameKeys = map[string]string{}
	}
	key, ok := b.nameKeys[name]
	if !ok {
		key = string(collator().KeyFromString(&collate.Buffer{}, name))
		b.nameKeys[name] = key
	}
	return key
}
