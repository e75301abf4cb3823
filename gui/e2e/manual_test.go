//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"petrilab/docs"
)

var (
	// A block may name its file after its language, for the commands below it.
	codeBlock      = regexp.MustCompile("(?ms)^ *```(\\w*) ?(\\S*)\n(.*?)^ *```")
	makeCommand    = regexp.MustCompile("(?m)(?:^|`)make ([a-z-]+)")
	runsOurProgram = regexp.MustCompile(`(?m)(^ *|\./)petrilab `)
)

// followPage runs each model and command of a page in turn, and returns how many blocks that was.
func (u *user) followPage(name, page string) (blocks int) {
	u.Helper()
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		language, file, code := block[1], block[2], block[3]
		if file != "" {
			u.write(file, code)
		}
		if file == "mine.py" {
			u.writeZip("class.zip", "Ann_1_assignsubmission_file/mine.py", code)
		}
		switch {
		case language == "toml":
			u.run("simulate", u.write("shown.toml", code), "--seed", "1")
		case language == "sh" && runsOurProgram.MatchString(code):
			script := u.command("sh", "-e", "-c", strings.ReplaceAll(code, "./petrilab ", "petrilab "))
			script.Env = append(script.Env, "PATH="+filepath.Dir(u.binary)+":"+os.Getenv("PATH"))
			if r := u.finish(script); r.code != 0 {
				u.Errorf("%s: exit %d from\n%s%s", name, r.code, code, r.err)
			}
		default:
			continue
		}
		blocks++
	}
	return blocks
}

// The steps for installing, and for a Go module of one's own, have tests of their own.
func TestEveryCommandAndModelOfTheManualRuns(t *testing.T) {
	pages := append(docs.Pages(), docs.Page{File: "../README.md", Source: must(os.ReadFile("../../README.md"))})
	makefile, blocks := string(must(os.ReadFile("../../Makefile"))), 0
	for _, page := range pages {
		blocks += newUser(t).followPage(page.File, string(page.Source))
		for _, target := range makeCommand.FindAllStringSubmatch(string(page.Source), -1) {
			if !strings.Contains(makefile, "\n"+target[1]+":") {
				t.Errorf("%s: there is no target %s", page.File, target[1])
			}
		}
	}
	if blocks < 17 {
		t.Errorf("only %d blocks were found", blocks)
	}
}

// They have two runs each here, as the tests of package sim check the answers.
func TestEveryCommandOfTheValidationPageRuns(t *testing.T) {
	u := newUser(t)
	commands := regexp.MustCompile("\\| `(--[^`]*--runs [^`]*|--runs [^`]*)` \\|").FindAllStringSubmatch(string(must(docs.Files.ReadFile("validation.md"))), -1)
	for _, command := range commands {
		u.run(strings.Fields("experiment --seed 1 " + command[1] + " --runs 2")...)
	}
	if len(commands) < 15 {
		t.Errorf("only %d commands were found", len(commands))
	}
}

func TestHelpOpensTheManualAndReturnsToTheWindow(t *testing.T) {
	u := newUser(t)
	w := u.open()
	w.press("ctrl+i")
	w.awaitDialog()
	w.press(append(slices.Repeat([]string{"Right"}, len(docs.Pages())), "Escape")...) // through every page
	w.awaitNoDialog()
	w.goTo("Growth")
	w.quit()
}
