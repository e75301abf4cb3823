package librarytab

import (
	"slices"
	"strings"
	"testing"

	"petrilab/gui/internal/look"
)

// typeOn leaves the focus alone, which test.Type gives again at each call.
func typeOn(field *look.Entry, text string) {
	for _, r := range text {
		field.TypedRune(r)
	}
}

func TestANameAndTagsAreSavedWhileTheyAreStillBeingTyped(t *testing.T) {
	b, tab := start(t, "old")
	isStored := func(name, tags string) func() bool {
		return func() bool {
			item, err := b.Store.Item(t.Context(), 1)
			return err == nil && item.Name == name && item.Tags == tags
		}
	}
	look.Focus(tab.preview.tags)
	typeOn(tab.preview.tags, "week 3, ")
	b.Until("the tags", isStored("old", "week 3"))
	typeOn(tab.preview.tags, "due")
	b.Until("more tags", isStored("old", "week 3, due"))

	look.Focus(tab.preview.name)
	typeOn(tab.preview.name, "new ")
	b.Until("the name", isStored("new", "week 3, due"))
	if tab.preview.name.Text != "new " {
		t.Errorf("saving changed the field to %q", tab.preview.name.Text)
	}
	tab.preview.name.SetText("")
	b.Until("the name that it had", isStored("old", "week 3, due"))
}

func TestATagTooManyIsRefusedInItsDialog(t *testing.T) {
	b, tab := start(t, "full")
	twenty := strings.Join(strings.Split("abcdefghijklmnopqrst", ""), ", ")
	tab.preview.tags.SetText(twenty)
	b.Press("Tag…")
	b.Answer("one more")
	if text := b.DialogText(); !strings.Contains(text, "Cannot tag “full”: an item can have up to 20 tags, not 21") {
		t.Errorf("it says %q", text)
	}
	b.Answer("A")
	b.UntilSaid("Tagged")
	if got := stored(t, b); !slices.Equal(got, []string{"full"}) || b.Unsaved() > 0 {
		t.Errorf("the library has %v, and %d changes are unsaved", got, b.Unsaved())
	}
}
