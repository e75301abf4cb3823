package pycheck

import (
	"os"
	"path/filepath"
	"regexp"

	"petrilab/gridops/teaching/exercise"
)

var (
	lineOfAnExample = regexp.MustCompile(`(?m)^\s*(?:>>>|\.\.\.) .*`)
	quotedText      = regexp.MustCompile(`'([^'"]+)'|"([^'"]+)"`)
)

// dataFilesOf reads the files beside a teacher's set that its examples name. An example tells of one that cannot be read.
func dataFilesOf(path, source string) map[string][]byte {
	files := map[string][]byte{}
	for _, line := range lineOfAnExample.FindAllString(source, -1) {
		for _, quoted := range quotedText.FindAllStringSubmatch(line, -1) {
			if name := quoted[1] + quoted[2]; exercise.IsDataFile(name) && files[name] == nil {
				if content, ok := readDataFile(filepath.Join(filepath.Dir(path), name)); ok {
					files[name] = content
				}
			}
		}
	}
	return files
}

// readDataFile follows no link, since what it reads goes to students.
func readDataFile(path string) (content []byte, ok bool) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > exercise.MaxDataFile {
		return nil, false
	}
	content, err := os.ReadFile(path)
	return content, err == nil
}
