//go:build linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func numbered(n int, format string) (text string) {
	for i := range n {
		text += fmt.Sprintf(format, i)
	}
	return text
}

func TestInputPastEachLimitIsRefusedUnderACapOnMemoryAndTime(t *testing.T) {
	u := newUser(t)
	huge := u.write("huge.txt", "")
	check(os.Truncate(filepath.Join(u.home, huge), 8<<30))
	const species = "[[species]]\nname = 'X'\n"
	for name, text := range map[string]string{
		"wide.csv":   strings.Repeat("1,", 1_000_000) + "1",
		"tall.txt":   strings.Repeat(".\n", 4097),
		"deep.txt":   strings.Repeat("[", 5_000_000),
		"small.txt":  "1 2\n",
		"vast.rle":   "x = 999999999, y = 999999999\no!",
		"deep.toml":  "a = " + strings.Repeat("[", 900_000),
		"dots.toml":  strings.Repeat("a.", 400_000) + "a = 1",
		"loose.toml": numbered(20_000, "a%d = never\n"),
		"zoo.toml":   numbered(17, "[[species]]\nname = 'S%d'\n"),
		"busy.toml":  species + "rules = [" + strings.Repeat("{do = 'die', every = 1},", 17) + "]",
		"knobs.toml": "[parameters]\n" + numbered(65, "p%d = 1\n") + species,
		"name.toml":  "[[species]]\nname = '" + strings.Repeat("x", 41) + "'",
		"long.py":    strings.Repeat("#", 2<<20),
	} {
		u.write(name, text)
	}
	for line, want := range map[string]string{
		"grid show huge.txt": "64 MB", "grow huge.txt": "100 MB", "simulate huge.txt": "1 MB", "check long.py": "1 MB",
		"grid show wide.csv": "1000000 cells", "grid show deep.txt": "nest", "grid reshape small.txt 99999 99999": "1000000 cells",
		"grow tall.txt": "4096×4096", "grow vast.rle": "4096×4096", "grow deep.txt": "nest",
		"simulate deep.toml": "12 deep", "simulate dots.toml": "12 deep", "simulate loose.toml": "line ",
		"simulate zoo.toml": "1 to 16 species", "simulate busy.toml": "up to 16 rules", "simulate knobs.toml": "up to 64", "simulate name.toml": "up to 40",
		"simulate --set N=2049": "to 2048", "simulate --set N=2048 --set NA=9999999": "10,000,000", "simulate --every 1e-7": "ten million",
		"simulate --save " + strings.Repeat("x", 201): "1 to 200 characters",

		"experiment --runs 1000001":                             "1,000,000",
		"experiment --runs 1000000":                             "100 million",
		"experiment --runs 1001 --vary K=1:1000:1":              "1,000,000",
		"experiment --runs 1 --vary K=0:1e6:1e-300":             "1000 values",
		"experiment --runs 1 --vary K=0:100:1 --vary F=0:100:1": "10,000 points",
		"experiment --runs 1 --every 1e-4":                      "100,000 samples",
		"experiment --runs 1 --every 1 --vary TS=99000:99999:1": "100 million",

		"experiment --runs 1 --vary K=1 --vary F=1 --vary TR=1 --vary TD=1 --vary TM=1": "up to 4",
	} {
		r := u.finish(u.command("sh", append([]string{"-c", `ulimit -d 2000000; ulimit -t 20; exec "$0" "$@"`, u.binary}, strings.Fields(line)...)...))
		if r.code != 1 && r.code != 2 || !strings.Contains(r.err+r.out, want) || strings.Contains(r.err, "goroutine") {
			t.Errorf("%.80s: exit %d, %.300q; want %q", line, r.code, r.err, want)
		}
	}
}
