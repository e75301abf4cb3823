package exercise

import (
	"path/filepath"
	"regexp"
)

// MaxDataFile is the most bytes of a file that travels in a handout.
const MaxDataFile = 1 << 20

// dataFileName leads to no other folder, and to nothing that Python would import.
var dataFileName = regexp.MustCompile(`^[\pL\d_][\pL\d_ .-]{0,80}\.(?i:txt|csv|tsv|json|dat|xml|fasta|log)$`)

// IsDataFile reports whether a file of that name can travel in a handout.
func IsDataFile(name string) bool { return dataFileName.MatchString(name) && filepath.IsLocal(name) }

func areDataFiles(files map[string][]byte) bool {
	for name, content := range files {
		if !IsDataFile(name) || len(content) > MaxDataFile {
			return false
		}
	}
	return true
}

// DataFiles returns the teacher's files that the exercise's examples open, by name.
func (e *Exercise) DataFiles() map[string][]byte { return e.document().Files }
