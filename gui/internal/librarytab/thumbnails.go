package librarytab

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"petrilab/gridops/growth/picture"
	"petrilab/gui/internal/desk"
	"petrilab/storage"
)

// thumbnails fetches the pictures of the rows that come into view.
type thumbnails struct {
	desk    *desk.Desk
	arrived func()
	cache   map[string]fyne.Resource
}

const maxCachedThumbnails = 1000

// of returns an item's picture, or nil until it has arrived.
func (t *thumbnails) of(item storage.Item) fyne.Resource {
	// Saving over an item keeps its ID and changes the rest.
	key := fmt.Sprintf("%d %d %s.png", item.ID, item.Created.Unix(), item.Summary)
	if known, asked := t.cache[key]; asked {
		return known
	}
	if len(t.cache) >= maxCachedThumbnails {
		clear(t.cache)
	}
	t.cache[key] = nil
	desk.Read(t.desk, func(ctx context.Context, store *storage.Store) ([]byte, error) {
		data, err := store.Thumbnail(ctx, item.ID)
		if err != nil {
			return nil, err
		}
		return forAnyTheme(item.Kind, data)
	}, func(data []byte, err error) {
		t.cache[key] = fyne.NewStaticResource(key, data)
		if err != nil { // it has none, or a damaged one
			t.cache[key] = theme.NewDisabledResource(theme.ListIcon())
		}
		t.arrived()
	})
	return nil
}

// forAnyTheme takes the white paper from under a dish.
func forAnyTheme(kind storage.Kind, thumbnail []byte) ([]byte, error) {
	decoded, err := png.Decode(bytes.NewReader(thumbnail))
	dish, ok := decoded.(*image.Paletted)
	if !ok || kind != storage.KindDish {
		return thumbnail, err
	}
	picture.SeeThrough(dish)
	var encoded bytes.Buffer
	err = png.Encode(&encoded, dish)
	return encoded.Bytes(), err
}
