package docs

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEveryPageIsListedAndEveryLinkAndPictureIsThere(t *testing.T) {
	folder := t.TempDir()
	if _, err := WriteHTML(folder, Pages()[0]); err != nil {
		t.Fatal(err)
	}
	files, _ := fs.Glob(Files, "*.md")
	if len(files) != len(Pages()) {
		t.Errorf("there are %d pages, and the contents list %d", len(files), len(Pages()))
	}
	written, _ := filepath.Glob(filepath.Join(folder, "*.html"))
	for _, path := range written {
		page, _ := os.ReadFile(path)
		for _, link := range regexp.MustCompile(`(?:href|src)="([^"#]*)#?([^"]*)"`).FindAllStringSubmatch(string(page), -1) {
			target, err := os.ReadFile(filepath.Join(folder, cmp.Or(link[1], filepath.Base(path))))
			if err != nil || link[2] != "" && !strings.Contains(string(target), `id="`+link[2]+`"`) {
				t.Errorf("%s: %s leads nowhere", filepath.Base(path), link[0])
			}
		}
	}
}
