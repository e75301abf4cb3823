//go:build linux

package e2e

import (
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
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
	shell(t, "../..", "make", "package", "OUT="+filepath.Join(place, "out"))
	shell(t, place, "sh", "-c", `tar -xzf out/*.tar.gz && rm -r out && petrilab-*/install.sh prefix`)

	u := newUser(t)
	u.binary = filepath.Join(place, "prefix/bin/petrilab")
	launcher := string(must(os.ReadFile(filepath.Join(place, "prefix/share/applications/petrilab.desktop"))))
	if !strings.Contains(launcher, `Exec="`+u.binary+`" %f`) {
		t.Errorf("the launcher is\n%s", launcher)
	}
	must(os.Stat(filepath.Join(place, "prefix/share/icons/hicolor/256x256/apps/petrilab.png")))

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
