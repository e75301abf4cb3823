package storage

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxTags      = 20
	maxTagLength = 40
	tagSeparator = ", "
)

// TagList returns the item's tags.
func (i Item) TagList() []string { return splitTags(i.Tags) }

// splitTags reads tags as a person types them, and drops any that is there twice.
func splitTags(text string) (tags []string) {
	for typed := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' }) {
		tag := strings.TrimLeft(onOneLine(typed), "# ")
		if tag != "" && !slices.ContainsFunc(tags, func(earlier string) bool { return strings.EqualFold(earlier, tag) }) {
			tags = append(tags, tag)
		}
	}
	return tags
}

// CleanTags returns tags, typed with commas between them, as they would be stored, or says why they would be refused.
func CleanTags(text string) (string, error) {
	tags := splitTags(text)
	if len(tags) > maxTags {
		return "", errorf(Invalid, "an item can have up to %d tags, not %d", maxTags, len(tags))
	}
	for _, tag := range tags {
		if n := utf8.RuneCountInString(tag); n > maxTagLength {
			return "", errorf(Invalid, "a tag can have up to %d characters, not %d; put commas between the tags", maxTagLength, n)
		}
	}
	return strings.Join(tags, tagSeparator), nil
}

// TagsWith returns the item's tags with some more, or says why it cannot have them.
func (i Item) TagsWith(more string) (string, error) {
	tags, err := CleanTags(i.Tags + tagSeparator + more)
	if err != nil {
		return "", fmt.Errorf("cannot tag “%s”: %w", i.Name, err)
	}
	return tags, nil
}

// SetTags replaces an item's tags.
func (s *Store) SetTags(ctx context.Context, id int64, tags string) error {
	tags, err := CleanTags(tags)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *transaction) { update(tx, "UPDATE items SET tags = ? WHERE id = ?", tags, id) })
}

// AddTags gives all of these items more tags, or none of them. One that is already gone is no error.
func (s *Store) AddTags(ctx context.Context, tags string, ids ...int64) error {
	return s.forEach(ctx, ids, func(tx *transaction, id int64) {
		var item Item
		if tx.scan([]any{&item.Name, &item.Tags}, "SELECT name, tags FROM items WHERE id = ?", id) {
			all, err := item.TagsWith(tags)
			tx.fail(err)
			tx.exec("UPDATE items SET tags = ? WHERE id = ?", all, id)
		}
	})
}

// SetStarred gives these items a star, or takes it away. One that is already gone is no error.
func (s *Store) SetStarred(ctx context.Context, starred bool, ids ...int64) error {
	return s.forEach(ctx, ids, func(tx *transaction, id int64) {
		tx.exec("UPDATE items SET starred = ? WHERE id = ?", starred, id)
	})
}
