package pycheck

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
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

var installations sync.Map // by Python

func (p Python) installation(ctx context.Context) (*installation, error) {
	if known, ok := installations.Load(p); ok {
		return known.(*installation), nil
	}
	names, _ := fs.Glob(harness, "petrilab_harness/*.py") // they are embedded
	sources := map[string]string{}
	for _, name := range names {
		source, _ := harness.ReadFile(name)
		sources[name] = string(source)
	}
	var found installation
	if err := p.runScript(ctx, "installation.py", sources, &found); err != nil {
		return nil, fmt.Errorf("cannot find Python's own files: %w", err)
	}
	installations.Store(p, &found)
	return &found, nil
}

// furnish gives a scratch folder the harness, and an empty folder for the code to work in.
func (i *installation) furnish(scratch, module string) error {
	err := os.CopyFS(scratch, harness)
	if module == authorModule {
		err = errors.Join(err, os.CopyFS(scratch, authoring))
	}
	for _, folder := range []string{"work", "petrilab_harness/__pycache__"} {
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
