// Package gui is the window: its tabs, menus and theme. It serves only the app.
package gui

import (
	"context"
	_ "embed" // for the icon
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/BurntSushi/toml"

	_ "petrilab/gui/internal/locale" // see its comment
	"petrilab/gui/internal/task"
	"petrilab/storage"
)

//go:embed icon.png
var icon []byte

// Options say what the window opens.
type Options struct {
	Manifest  string                                        // the text of FyneApp.toml, which an installed binary cannot find
	OpenStore func(context.Context) (*storage.Store, error) // called again later, if it fails
	File      string                                        // to open in the fitting tab, or ""
}

// Metadata reads the app's name and version from the text of FyneApp.toml.
func Metadata(manifest string) (fyne.AppMetadata, error) {
	var file struct {
		Details struct {
			Name, ID, Version string
			Build             int
		}
		Migrations map[string]bool
	}
	_, err := toml.Decode(manifest, &file)
	return fyne.AppMetadata{
		ID: file.Details.ID, Name: file.Details.Name, Version: file.Details.Version, Build: file.Details.Build,
		Icon: fyne.NewStaticResource("petrilab.png", icon), Migrations: file.Migrations,
	}, err
}

// Run shows the window until it is closed or ctx ends, and returns once all work is saved.
func Run(ctx context.Context, options Options) error {
	metadata, err := Metadata(options.Manifest)
	if err != nil {
		return err
	}
	// Given an ID, Fyne keeps a preferences file, which we do not use. It races
	// with its own watcher when it rewrites that file on exit, and logs an error.
	metadata.ID = ""
	enableDeadKeys()
	app.SetMetadata(metadata)
	application := app.NewWithID("")
	// Its hook for saving that file can miss the end of its loop, and then Run never returns.
	application.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }).SetOnStoppedHookExecuted(nil)
	onUIThread := func(f func()) {
		fyne.Do(func() {
			if len(application.Driver().AllWindows()) > 0 { // Fyne's loop outlives the window by a moment
				f()
			}
		})
	}
	var idle dozer
	queue := task.NewQueue(func(f func()) {
		onUIThread(f)
		idle.stir()
	})
	spareACore()
	shell, err := createWindow(application)
	if err != nil {
		return err
	}
	w := newWindow(application, shell, queue, options.OpenStore)
	if err := show(shell); err != nil {
		queue.Close()
		return err
	}
	w.begin()
	if options.File != "" {
		w.openAnywhere(options.File)
	}
	defer context.AfterFunc(ctx, func() { queue.Post(w.exit) })()
	// These pass the queue by, as it would end a doze.
	var repeat func(after time.Duration, chore func() (again time.Duration))
	repeat = func(after time.Duration, chore func() time.Duration) {
		time.AfterFunc(after, func() {
			if !queue.Closed() {
				onUIThread(func() { repeat(chore(), chore) })
			}
		})
	}
	repeat(dozeAfter, func() time.Duration { return idle.doze(w.animating()) })
	repeat(keepAliveEvery, func() time.Duration {
		keepAlive(shell.Canvas())
		return keepAliveEvery
	})
	application.Run()
	// Saving happens here because a signal skips Fyne's own hooks for closing.
	return w.close()
}
