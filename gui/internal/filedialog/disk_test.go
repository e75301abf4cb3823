package filedialog

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestFoldersAndLinksToThemComeBeforeTheFittingFiles(t *testing.T) {
	folder := t.TempDir()
	at := func(name string) string { return filepath.Join(folder, name) }
	err := errors.Join(os.Mkdir(at("Work"), 0o700), os.Symlink(at("Work"), at("link")),
		os.WriteFile(at("a.CSV"), nil, 0o600), os.WriteFile(at("b.png"), nil, 0o600), os.WriteFile(at(".c.csv"), nil, 0o600))
	if err != nil {
		t.Fatal(err)
	}
	got, err := list(folder, ".csv")
	if want := []entry{{"link", true}, {"Work", true}, {"a.CSV", false}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestGoingUpEndsSomewhereThatCanBeListed(t *testing.T) {
	folder := t.TempDir()
	for folder != above(folder) {
		folder = above(folder)
	}
	if entries, err := list(folder, ""); err != nil || len(entries) == 0 || !isFolder(filepath.Join(folder, entries[0].name)) {
		t.Errorf("%q has %v, %v", folder, entries, err)
	}
}
