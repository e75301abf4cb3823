// Package librarystate is what the Library tab knows, without its widgets: which
// items are listed and ticked, what has been typed over them, and what Undo would restore.
package librarystate

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"petrilab/storage"
)

// Browser is the list of items. The zero Browser is empty.
type Browser struct {
	Items, Trash []storage.Item
	InTrash      bool           // the list shows the trash
	Matches      []storage.Item // those that the search and filter let through
	Readings     int            // of the list that have begun so far
	Ticked       map[int64]bool // by ID; [Browser.Tick] changes it

	edits     map[string]*Edit  // by their targets
	nameKeys  map[string]string // for sorting by name
	deletions [][]storage.Item  // that Undo can take back, oldest first
}

// Filter says which items are listed, and in what order. The zero Filter lists them all, newest first.
type Filter struct {
	Search  string
	Kind    storage.Kind // or "" for any
	Tag     string       // or "" for any
	Starred bool
	Order   Order
}

func (f Filter) admits(item storage.Item) bool {
	isWanted := func(tag string) bool { return strings.EqualFold(tag, f.Tag) }
	return (f.Kind == "" || item.Kind == f.Kind) && (item.Starred || !f.Starred) && (f.Tag == "" || slices.ContainsFunc(item.TagList(), isWanted))
}

// Filter lists the items that pass, beginning with those whose names hold the whole search. It lists
// the item kept even if that has stopped matching, so that what is typed next still goes to it.
func (b *Browser) Filter(f Filter, kept int64) {
	items := b.Items
	if b.InTrash {
		items = b.Trash
	}
	search, wasTicked := storage.ParseSearch(f.Search), b.Ticked
	b.Ticked, b.Matches = map[int64]bool{}, nil
	for _, item := range items {
		if item.ID == kept || f.admits(item) && search.Matches(item) {
			b.Matches = append(b.Matches, item)
			b.Tick(wasTicked[item.ID], item) // what the search hides is never deleted
		}
	}
	b.sort(b.Matches, f.Order)
	putFirst(b.Matches, search.Names)
}

// Tags lists every tag in use, in order.
func (b *Browser) Tags() []string {
	spelling := map[string]string{}
	for _, item := range b.Items {
		for _, tag := range item.TagList() {
			spelling[strings.ToLower(tag)] = tag
		}
	}
	return slices.SortedFunc(maps.Values(spelling), b.compareNames)
}

// Place returns where an item is among the matches, or -1.
func (b *Browser) Place(id int64) int { return placeOf(id, b.Matches) }

// Tick ticks some of the matches, or takes their ticks away.
func (b *Browser) Tick(ticked bool, items ...storage.Item) {
	for _, item := range items {
		if ticked {
			b.Ticked[item.ID] = true
		} else {
			delete(b.Ticked, item.ID)
		}
	}
}

// Chosen returns the ticked items, or with none the current one.
func (b *Browser) Chosen(current int64) (items []storage.Item) {
	for _, item := range b.Matches {
		if b.Ticked[item.ID] || len(b.Ticked) == 0 && item.ID == current {
			items = append(items, item)
		}
	}
	return items
}

// NoteDeletion records items that have gone to the trash together.
func (b *Browser) NoteDeletion(items []storage.Item) { b.deletions = append(b.deletions, items) }

// LastDeletion returns what Undo would restore, or nil.
func (b *Browser) LastDeletion() []storage.Item {
	if len(b.deletions) == 0 {
		return nil
	}
	return b.deletions[len(b.deletions)-1]
}

// ForgetDeletions takes items that have left the trash out of what Undo would restore.
func (b *Browser) ForgetDeletions(items []storage.Item) {
	gone := map[int64]bool{}
	for _, item := range items {
		gone[item.ID] = true
	}
	for i, deletion := range b.deletions {
		b.deletions[i] = slices.DeleteFunc(slices.Clone(deletion), func(item storage.Item) bool { return gone[item.ID] })
	}
	b.deletions = slices.DeleteFunc(b.deletions, func(deletion []storage.Item) bool { return len(deletion) == 0 })
}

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
