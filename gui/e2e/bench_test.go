//go:build linux

package e2e

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// watch shows a strip of the screen to keepWatching, 100 times a second.
func (u *user) watch(x, y int16, keepWatching func(pixels []byte) bool) {
	xgb.Logger.SetOutput(io.Discard)
	screen := must(xgb.NewConnDisplay(u.display))
	defer screen.Close()
	root, poll := xproto.Drawable(xproto.Setup(screen).DefaultScreen(screen).Root), time.NewTicker(10*time.Millisecond)
	defer poll.Stop()
	for keepWatching(must(xproto.GetImage(screen, xproto.ImageFormatZPixmap, root, x, y, 120, 4, 0xffffff).Reply()).Data) {
		<-poll.C
	}
}

func BenchmarkFirstPaintWith10000Runs(b *testing.B) {
	u := newUser(b)
	u.run("simulate", "--save", "one of many")
	u.sql("WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i+1 FROM n WHERE i < 10000) " +
		"INSERT INTO items (id, kind, name, created, summary, details, notes) SELECT i, kind, name || i, created, summary, details, notes FROM n, items")
	u.sql("INSERT INTO documents SELECT id, format, thumbnail, body FROM items, documents WHERE id > 1 AND item_id = 1")
	u.startDisplay()
	for b.Loop() {
		w := u.launch()
		u.watch(10, 12, func(pixels []byte) bool { return bytes.Equal(pixels[4:], pixels[:len(pixels)-4]) }) // until the menus show
		b.StopTimer()
		w.attach()
		w.goTo("Library")
		w.quit()
		b.StartTimer()
	}
}

func (w *window) processorTime() time.Duration {
	fields := strings.Fields(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", w.process.Process.Pid)))))
	return time.Duration(must(strconv.Atoi(fields[13]))+must(strconv.Atoi(fields[14]))) * 10 * time.Millisecond
}

func BenchmarkIdleWindow(b *testing.B) {
	w := newUser(b).open()
	w.runSeven()
	w.awaitItems(1)
	w.export("run.csv")
	w.goTo("Growth") // which takes the focus from the field
	w.goTo("Simulation")
	for b.Loop() {
		<-time.After(2 * time.Second)
		const span = 10 * time.Second
		before := w.processorTime()
		<-time.After(span)
		b.ReportMetric(100*float64(w.processorTime()-before)/float64(span), "%core")
	}
}

// BenchmarkWatchedRun counts the frames in which the clock changes, and sets
// their span against the same run with no window.
func BenchmarkWatchedRun(b *testing.B) {
	for _, size := range [][2]int{{100, 900}, {1000, 20}} {
		b.Run(fmt.Sprint("N=", size[0]), func(b *testing.B) {
			var headless, watched time.Duration
			frames, cells := 0, size[0]*size[0]
			for b.Loop() {
				u := newUser(b)
				file := u.write("large.toml", fmt.Sprintf("seed = 1\n[parameters]\nN = %d\nTS = %d\nNA = %d\nNB = %d\nNC = %[4]d\n", size[0], size[1], cells*3/10, cells/2))
				began := time.Now()
				u.run("simulate", file)
				headless += time.Since(began)

				w := u.open(file)
				<-time.After(2 * time.Second)
				w.press("ctrl+bracketright", "ctrl+bracketright", "ctrl+bracketright", "ctrl+bracketright", "ctrl+r")
				var last []byte
				began = time.Now()
				changed := began
				u.watch(548, 75, func(pixels []byte) bool {
					if !bytes.Equal(pixels, last) {
						frames, last, changed = frames+1, pixels, time.Now()
					}
					return time.Since(changed) < 2*time.Second
				})
				watched += changed.Sub(began)
				u.awaitItems(1)
				w.quit()
			}
			b.ReportMetric(float64(frames)/watched.Seconds(), "frames/s")
			b.ReportMetric(100*headless.Seconds()/watched.Seconds(), "%headless")
		})
	}
}

// BenchmarkPresent counts the frames in which the middle of the dish changes.
func BenchmarkPresent(b *testing.B) {
	for b.Loop() {
		u := newUser(b)
		u.screen = "1920x1080"
		w := u.open(u.writeExample("rock-paper-scissors"))
		<-time.After(2 * time.Second)
		w.press("ctrl+shift+p")
		<-time.After(2 * time.Second)
		w.press("space")
		<-time.After(time.Second)
		const span = 6 * time.Second
		var last []byte
		frames, began := 0, time.Now()
		u.watch(400, 500, func(pixels []byte) bool {
			if !bytes.Equal(pixels, last) {
				frames, last = frames+1, pixels
			}
			return time.Since(began) < span
		})
		b.ReportMetric(float64(frames)/span.Seconds(), "frames/s")
		w.quit()
	}
}
