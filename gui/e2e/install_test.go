//go:build linux

package e2e

import (
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"petrilab/docs"
	"petrilab/storage"
)

func TestWithoutAUsableDisplayItPointsToTheCommands(t *testing.T) {
	for cause, prepare := range map[string]func(*user){
		"DISPLAY is not set": func(*user) {},
		"does not answer":    func(u *user) { u.display = filepath.Join(u.home, "no-server") },
		"OpenGL":             func(u *user) { u.startDisplay("-extension", "GLX") },
	} {
		u := newUser(t)
		prepare(u)
		if r := u.try(); r.code != 1 || !strings.Contains(r.err, cause) || !strings.Contains(r.err, "petrilab --help") {
			t.Errorf("%s: exit %d: %s", cause, r.code, r.err)
		}
	}
}

func shell(t *testing.T, folder, program string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
}

// Fyne behaves differently under the temporary folder, so this installs outside it.
func TestThePackageInstallsAndItsProgramRunsAndReopensARun(t *testing.T) {
	place := filepath.Join(must(os.UserCacheDir()), "petrilab test é "+rand.Text())
	defer func() { check(os.RemoveAll(place)) }()
	// A profile would have every library compiled afresh.
	shell(t, "../..", "make", "package", "PGO=", "OUT="+filepath.Join(place, "out"))
	shell(t, place, "sh", "-c", `tar -xzf out/*.tar.gz && rm -r out && petrilab-*/install.sh prefix`)

	u := newUser(t)
	u.binary = filepath.Join(place, "prefix/bin/petrilab")
	launcher := string(must(os.ReadFile(filepath.Join(place, "prefix/share/applications/petrilab.desktop"))))
	if !strings.Contains(launcher, `Exec="`+u.binary+`" %f`) {
		t.Errorf("the launcher is\n%s", launcher)
	}
	must(os.Stat(filepath.Join(place, "prefix/share/icons/hicolor/256x256/apps/petrilab.png")))

	for file, want := range map[string]string{
		"mime/globs2":                 "application/x-petrilab-handout:*.handout",
		"applications/mimeinfo.cache": "application/x-petrilab-handout=petrilab.desktop",
	} {
		if list := string(must(os.ReadFile(filepath.Join(place, "prefix/share", file)))); !strings.Contains(list, want) {
			t.Errorf("%s is\n%s", file, list)
		}
	}
	doEveryJob(t, u.binary)

	w := u.open()
	w.runSeven()
	u.awaitItems(1)
	w.press("ctrl+shift+r")
	w.quit()
	w = u.open()
	w.openNewest("Simulation")
	u.await("the run to open", func() bool { return remembered[int64](u, "open run") == 1 })
	if w.export("run.csv") != u.run("simulate", "--seed", "7") {
		t.Error("the reopened run has other samples")
	}
	w.quit()
	if strings.Contains(w.log.String(), "fyne.Do") {
		t.Errorf("Fyne did not get its metadata: %s", &w.log)
	}
}

// doEveryJob runs the manual's commands, and opens a handout and a model as a double click does.
func doEveryJob(t *testing.T, installed string) {
	u := newUser(t)
	u.binary = installed
	for _, page := range []string{"teachers.md", "growth.md", "tutorial.md"} {
		u.followPage(page, string(must(docs.Files.ReadFile(page))))
	}
	for _, c := range [][2]string{{"week2.handout", "Exercises"}, {"epidemic.toml", "Simulation"}} {
		w := u.open(c[0])
		w.await("the tab "+c[1], func() bool { return w.showing(c[1]) })
		w.quit()
	}
	if len(inLibrary(u, (*storage.Store).Handouts)) != 1 {
		t.Error("the handout is not in the library")
	}
}

func TestCommandsKeepStandardErrorCleanUnderTheCLocale(t *testing.T) {
	u := newUser(t)
	for _, setting := range []string{"LC_ALL=C", "LANG=C.UTF-8", "LANG=POSIX", "LANG="} {
		command := u.command(u.binary, "--version")
		command.Env = append(command.Env, setting)
		if r := u.finish(command); r.err != "" || !strings.HasPrefix(r.out, "petrilab version") {
			t.Errorf("%s: %q, %q", setting, r.out, r.err)
		}
	}
}
