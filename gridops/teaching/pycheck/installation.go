package pycheck

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

//go:embed petrilab_harness/*.py
var harness embed.FS

// authoring is apart from the rest of the harness, since only a teacher's set needs it.
//
//go:embed petrilab_harness/author/*.py
var authoring embed.FS

// An installation is what is asked of a Python once, before it is given any code.
type installation struct {
	Version  string            `json:"version"`  // such as 3.12
	Files    []string          `json:"files"`    // and folders, that it needs to read
	UserBase string            `json:"userBase"` // under which pip installs for one user
	Compiled map[string][]byte `json:"compiled"` // the harness, by the path of each file, which saves a third of every start
}

type installationKey struct {
	python   Python
	isAuthor bool
}

var installations sync.Map // by installationKey

// installation compiles as much of the harness as the module needs.
func (p Python) installation(ctx context.Context, module string) (*installation, error) {
	key := installationKey{p, module == authorModule}
	if known, ok := installations.Load(key); ok {
		return known.(*installation), nil
	}
	sources := sourcesIn(harness, "petrilab_harness")
	if key.isAuthor {
		maps.Copy(sources, sourcesIn(authoring, "petrilab_harness/author"))
	}
	var found installation
	if err := p.runScript(ctx, "installation.py", sources, &found); err != nil {
		return nil, fmt.Errorf("cannot find Python's own files: %w", err)
	}
	installations.Store(key, &found)
	return &found, nil
}

// sourcesIn returns the text of each file by its path.
func sourcesIn(files embed.FS, folder string) map[string]string {
	names, _ := fs.Glob(files, folder+"/*.py") // they are embedded
	sources := map[string]string{}
	for _, name := range names {
		source, _ := files.ReadFile(name)
		sources[name] = string(source)
	}
	return sources
}

// furnish gives a scratch folder the harness, and an empty folder for the code to work in.
func (i *installation) furnish(scratch, module string) error {
	err := os.CopyFS(scratch, harness)
	folders := []string{"work", "petrilab_harness/__pycache__"}
	if module == authorModule {
		err = errors.Join(err, os.CopyFS(scratch, authoring))
		folders = append(folders, "petrilab_harness/author/__pycache__")
	}
	for _, folder := range folders {
		err = errors.Join(err, os.Mkdir(filepath.Join(scratch, folder), 0o700))
	}
	for name, code := range i.Compiled {
		if err == nil {
			err = os.WriteFile(filepath.Join(scratch, name), code, 0o600)
		}
	}
	return err
}

// runScript runs one of the harness's files that stand alone, and run nobody's code. Each reads JSON and prints JSON.
func (p Python) runScript(ctx context.Context, name string, request, answer any) error {
	script, _ := harness.ReadFile("petrilab_harness/" + name) // it is embedded
	input, err := json.Marshal(request)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, importPatience)
	defer cancel()
	command := exec.CommandContext(ctx, string(p), "-I", "-X", "utf8", "-W", "ignore", "-c", string(script))
	command.Stdin = bytes.NewReader(input)
	prepare(command)
	output, err := command.Output()
	if err != nil {
		return err
	}
	return json.Unmarshal(output, answer)
}
