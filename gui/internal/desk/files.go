package desk

import (
	"context"
	"io"
	"path/filepath"
	"time"

	"petrilab/gridops/userfile"
	"petrilab/gui/internal/filedialog"
	"petrilab/gui/internal/task"
)

// ChooseFile asks for a file to open.
func (d *Desk) ChooseFile(chosen func(path string)) {
	filedialog.Open(d.Window, d.Queue, d.folder, func(path string) {
		d.visit(path)
		chosen(path)
	})
}

// ChooseFolder asks for a folder.
func (d *Desk) ChooseFolder(chosen func(path string)) {
	filedialog.Folder(d.Window, d.Queue, d.folder, chosen)
}

// ChooseDestination asks where to save a file, suggesting a name with its extension.
func (d *Desk) ChooseDestination(title, name string, chosen func(path string)) {
	filedialog.Save(d.Window, d.Queue, title, d.folder, name, func(path string) {
		d.visit(path)
		chosen(path)
	})
}

func (d *Desk) visit(path string) {
	d.folder = filepath.Dir(path)
	d.Keep("folder", d.folder)
}

// Load does slow reading in the background, where the user can cancel it. It
// shows a failure, and calls done only on success.
func Load[T any](d *Desk, what string, read func() (T, error), done func(T)) {
	d.Status.Working("Reading " + what + "…")
	d.Status.Offer("Cancel", d.opening.Cancel)
	task.Start(d.Queue, &d.opening, func(context.Context) (T, error) { return read() }, func(value T, err error) {
		if err != nil {
			d.Status.Fail(err)
			return
		}
		d.Status.Say("")
		done(value)
	})
}

// LoadFile is [Load] for a file.
func LoadFile[T any](d *Desk, path string, parse func(io.Reader) (T, error), done func(T)) {
	Load(d, filepath.Base(path), func() (T, error) { return userfile.Read(path, parse) }, done)
}

// Export asks where to save a file, and writes it in the background.
func (d *Desk) Export(title, name string, write func(context.Context, io.Writer) error) {
	d.ChooseDestination(title, name, func(path string) {
		d.writeFile(path, func(ctx context.Context) (string, error) {
			return "", userfile.Write(path, func(w io.Writer) error { return write(ctx, cancellable{ctx, w}) })
		})
	})
}

// BackUp asks where to copy the library.
func (d *Desk) BackUp() {
	d.ChooseDestination("Back up the library", "Petrilab "+time.Now().Format(time.DateOnly)+".db", func(path string) {
		d.saveMemories()
		d.writeFile(path, func(ctx context.Context) (string, error) {
			d.saver.Wait()
			store, err := d.library.Store(ctx)
			if err != nil {
				return "", err
			}
			kept, err := store.BackupKeeping(ctx, path)
			if kept == "" {
				return "", err
			}
			return ". The file that was there holds something that this backup lacks, so it is kept as " + filepath.Base(kept), err
		})
	})
}

// writeFile runs write in the background and reports on it, with any remark that it returns. Quitting waits for it.
func (d *Desk) writeFile(path string, write func(context.Context) (remark string, err error)) {
	ctx, cancel := context.WithCancel(context.Background())
	d.Status.Working("Writing " + filepath.Base(path) + "…")
	d.Status.Offer("Cancel", cancel)
	d.files.Add(func() {
		defer cancel()
		remark, err := write(ctx)
		cancelled := ctx.Err() != nil
		d.Queue.Post(func() {
			switch {
			case err == nil:
				d.Status.SayInFull("Wrote " + path + remark)
			case cancelled:
				d.Status.Say("Cancelled. Nothing was written.")
			default:
				d.Status.Fail(err)
			}
		})
	})
}

type cancellable struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellable) Write(data []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(data)
}
