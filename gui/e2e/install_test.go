//go:build linux

package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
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

// cloneInto makes a repository of the project's files as they are now, and clones that by its URL.
func cloneInto(t *testing.T, folder string) {
	origin := t.TempDir()
	shell(t, origin, "git", "init", "--bare")
	git := []string{"--git-dir", origin, "--work-tree", ".", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}
	shell(t, "../..", "git", append(git, "add", "--all")...)
	shell(t, "../..", "git", append(git, "commit", "--no-verify", "--message", "Everything")...)
	shell(t, origin, "git", "clone", "file://"+origin, folder)
}

// placeToInstall is outside the temporary folder, under which Fyne behaves differently.
// It is the same in every run, since Go's build cache goes by paths. A lock makes other runs wait for it.
func placeToInstall(t *testing.T) string {
	cache := must(os.UserCacheDir())
	check(os.MkdirAll(cache, 0o700))
	lock := must(os.Open(cache))
	check(syscall.Flock(int(lock.Fd()), syscall.LOCK_EX))
	place := filepath.Join(cache, "petrilab test é")
	check(os.RemoveAll(place)) // a run that was killed has left it
	t.Cleanup(func() { check(errors.Join(os.RemoveAll(place), lock.Close())) })
	return place
}

func TestACloneAndItsArchiveInstallAProgramThatDoesEveryJob(t *testing.T) {
	place := placeToInstall(t)
	clone := filepath.Join(place, "clone")
	cloneInto(t, clone)
	// A profile would have every library compiled afresh.
	shell(t, clone, "make", "install", "package", "PGO=", "PREFIX="+filepath.Join(place, "direct"))
	shell(t, place, "sh", "-c", `tar -xzf clone/.build/*.tar.gz && rm -rf clone && petrilab-*/install.sh prefix && rm -r petrilab-*`)
	shell(t, place, "cmp", "direct/bin/petrilab", "prefix/bin/petrilab") // so what follows holds for both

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

// doEveryJob runs the manual's commands and its web page, marks a practical, and opens files as a double click does.
func doEveryJob(t *testing.T, installed string) {
	u := newUser(t)
	u.binary = installed
	for _, page := range []string{"teachers.md", "growth.md", "dish.md", "individuals.md", "flask.md", "sbml.md", "fit-tutorial.md", "practicals.md", "page.md"} {
		u.followPage(page, string(must(docs.Files.ReadFile(page))))
	}
	b := u.browse()
	b.load("flu.html", "seed=7&run")
	b.awaitPhase("ended")
	if _, digest := u.simulated("--preset", "flu", "--seed", "7"); b.text("#digest") != digest {
		t.Errorf("the page has the digest %s, and the program %s", b.text("#digest"), digest)
	}
	u.writeZip("answers.zip", "al_1_7_a.answers", `{"petrilab answers": 1, "practical": "Decay", "student": "", "answers":
		[{"question": "What share is left at t = 2? Run it ten times.", "answer": "36%"}]}`)
	if grades := u.run("grade", "answers.zip", "--exercises", "decay.toml", "--only", "Q1"); !strings.Contains(grades, "\nal,1,2,") {
		t.Errorf("the grades are\n%s", grades)
	}
	for _, c := range [][2]string{{"week2.handout", "Exercises"}, {"epidemic.toml", "Simulation"}} {
		w := u.open(c[0])
		w.await("the tab "+c[1], func() bool { return w.showing(c[1]) })
		w.quit()
	}
	w := u.open("Decay handout.toml")
	u.await("the practical", func() bool { return u.modelInTheForm().IsHandout() })
	w.quit()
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
