// Package gui is the window: its tabs, menus and theme. It serves only the app.
package gui

import (
	"context"
	_ "embed" // for the icon

	"fyne.io/fyne/v2"
	"github.com/BurntSushi/toml"

	"petrilab/gui/internal/fynefix"
	"petrilab/gui/internal/task"
	"petrilab/storage"
)

//go:embed icon.png
var icon []byte

// Metadata reads the app's name and version from the text of FyneApp.toml, which an installed binary cannot find.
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
// It opens file in the fitting tab, unless that is empty. If openStore fails, it is called again later.
func Run(ctx context.Context, metadata fyne.AppMetadata, openStore func(context.Context) (*storage.Store, error), file string) error {
	application := fynefix.NewApp(metadata)
	var loop fynefix.Loop
	queue := task.NewQueue(loop.Do)
	shell, err := fynefix.NewWindow(application, "Petrilab")
	if err != nil {
		return err
	}
	w := newWindow(application, shell, queue, openStore)
	if err := fynefix.Show(shell); err != nil {
		queue.Close()
		return err
	}
	w.fitScreen()
	w.begin()
	if file != "" {
		w.openAnywhere(file)
	}
	defer context.AfterFunc(ctx, func() { queue.Post(w.exit) })()
	loop.Start(shell.Canvas(), w.animating, queue.Closed)
	application.Run()
	// Saving happens here because a signal skips Fyne's own hooks for closing.
	return w.close()
}
