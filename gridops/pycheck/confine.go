package pycheck

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
)

// Confinement is how far this computer can confine other people's code.
type Confinement struct {
	Files   bool // it can read only Python's files and its own, and write only in its scratch folder
	Network bool // it can open no TCP connection
}

// Confines says what can be done here.
func Confines() Confinement { return systemConfinement() }

// IsWhole reports whether all that Petrilab promises can be done.
func (c Confinement) IsWhole() bool { return c.Files && c.Network }

// String is for saying before anything runs.
func (c Confinement) String() string {
	const files = "The code is confined: it can read only Python's files and its own, and write only in a scratch folder."
	switch {
	case c.IsWhole():
		return files + " It can open no TCP connection."
	case c.Files:
		return files + " But this computer cannot keep it off the network, which needs Linux 6.7 or later."
	}
	return "This computer cannot confine the code, which needs Linux with Landlock. It will run with your own rights, and could read or change your files."
}

// The site's folders are asked for by name, since a .pth file can put any folder on sys.path.
const listFolders = `import json, os, site, sys, sysconfig
found = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
found += site.getsitepackages() + [site.getusersitepackages(), sys.executable]
for prefix in sys.prefix, sys.base_prefix:
    found += [os.path.join(prefix, name) for name in ("lib", "lib64", "pyvenv.cfg")]
print(json.dumps(found))`

var pythonFiles sync.Map // by Python

// files lists the files and folders that the interpreter needs to read.
func (p Python) files(ctx context.Context) ([]string, error) {
	if known, ok := pythonFiles.Load(p); ok {
		return known.([]string), nil
	}
	command := exec.CommandContext(ctx, string(p), "-I", "-c", listFolders)
	prepare(command)
	output, err := command.Output()
	var paths []string
	if err == nil {
		err = json.Unmarshal(output, &paths)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot find Python's own files: %w", err)
	}
	pythonFiles.Store(p, paths)
	return paths, nil
}

// plainEnvironment leaves out all but what Python needs, since the rest may hold passwords and keys.
func plainEnvironment(scratch string) []string {
	needed := []string{"PATH", "HOME", "LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH", "SYSTEMROOT", "APPDATA", "USERPROFILE"}
	kept := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return !slices.Contains(needed, strings.ToUpper(name))
	})
	return append(kept, "TMPDIR="+scratch)
}
