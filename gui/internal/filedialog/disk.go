package filedialog

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// allDrives stands for the folder above every Windows drive.
const allDrives = ""

func above(folder string) string {
	if parent := filepath.Dir(folder); folder != allDrives && (parent != folder || runtime.GOOS != "windows") {
		return parent
	}
	return allDrives
}

type entry struct {
	name     string
	isFolder bool
}

// list returns the folders and then the files with this extension.
func list(folder, extension string) ([]entry, error) {
	if folder == allDrives {
		return drives(), nil
	}
	found, err := os.ReadDir(folder)
	slices.SortFunc(found, func(a, b fs.DirEntry) int {
		return strings.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name()))
	})
	var folders, files []entry
	for _, f := range found {
		switch name := f.Name(); {
		case strings.HasPrefix(name, "."):
		case f.IsDir() || f.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 && isFolder(filepath.Join(folder, name)):
			folders = append(folders, entry{name, true})
		case strings.HasSuffix(strings.ToLower(name), extension):
			files = append(files, entry{name, false})
		}
	}
	return append(folders, files...), err
}

func drives() (found []entry) {
	for letter := 'A'; letter <= 'Z'; letter++ {
		if root := string(letter) + `:\`; isFolder(root) {
			found = append(found, entry{root, true})
		}
	}
	return found
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// target is what a typed name turns out to be.
type target struct {
	path             string
	exists, isFolder bool
	stranded         bool // its folder does not exist
}

func resolve(folder, name, extension string) target {
	path := strings.Trim(strings.TrimSpace(name), `"`)
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		path = filepath.Join(home, rest)
	} else if path != "" && path == filepath.VolumeName(path) {
		path += string(filepath.Separator)
	} else if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	if isFolder(path) {
		return target{path: filepath.Clean(path), exists: true, isFolder: true}
	}
	if !strings.HasSuffix(strings.ToLower(path), extension) {
		path += extension
	}
	_, noFolder := os.Stat(filepath.Dir(path))
	_, noFile := os.Stat(path)
	return target{path: path, exists: noFile == nil, stranded: noFolder != nil}
}
