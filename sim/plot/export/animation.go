package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"math"
	"slices"

	"petrilab/sim/plot"

	"golang.org/x/sync/errgroup"
)

// WriteGIF animates a figure whose chart is a [plot.Picture]. It asks for so many moments in turn,
// and draws and packs each on another core while the next is being made.
func WriteGIF(w io.Writer, f plot.Figure, frames int, moment func(frame int) (plot.Moment, error)) error {
	picture, ok := f.Chart.(plot.Picture)
	if !ok {
		return errors.New("only a picture of a dish can be animated")
	}
	if err := plot.CheckAnimation(cmp.Or(f.Size, plot.StandardSize), frames); err != nil {
		return err
	}
	moments := make(chan plot.Moment, 2)
	group, failed := errgroup.WithContext(context.Background())
	group.Go(func() error { return newStage(f, picture).record(w, frames, moments) })
	group.Go(func() error {
		defer close(moments)
		for frame := range frames {
			next, err := moment(frame)
			if err != nil {
				return err
			}
			select {
			case moments <- next:
			case <-failed.Done():
				return nil
			}
		}
		return nil
	})
	return group.Wait()
}

// record writes each frame as it comes, where gif.EncodeAll would need them all in memory.
// So it encodes each as a file of its own, and joins what stands between their headers and ends.
func (s *stage) record(w io.Writer, frames int, moments <-chan plot.Moment) error {
	const (
		headerLength = 13 // with no table of colours
		loopForEver  = "!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
		end          = ";"
	)
	var file bytes.Buffer
	frame, region := 0, s.raster.Image.Rect
	blank := slices.Clone(s.raster.Image.Pix)
	for m := range moments {
		copy(s.raster.Image.Pix, blank)
		s.show(m)
		file.Reset()
		err := gif.EncodeAll(&file, &gif.GIF{
			Image:  []*image.Paletted{paletted(s.raster.Image, region)},
			Delay:  []int{delayOf(frame, frames)},
			Config: image.Config{Width: s.raster.Image.Rect.Dx(), Height: s.raster.Image.Rect.Dy()},
		})
		if err != nil {
			return err
		}
		header, body := file.Bytes()[:headerLength], file.Bytes()[headerLength:file.Len()-len(end)]
		if frame == 0 {
			body = slices.Concat(header, []byte(loopForEver), body)
		}
		if _, err := w.Write(body); err != nil {
			return err
		}
		frame, region = frame+1, s.pixels(s.dishes[0].Union(s.legend)) // all that a moment may change
	}
	_, err := io.WriteString(w, end)
	return err
}

// delayOf is in hundredths of a second. The whole takes about ten seconds, and rests at both ends.
func delayOf(frame, frames int) int {
	switch frame {
	case 0:
		return 80
	case frames - 1:
		return 200
	}
	return min(max(1000/frames, 4), 50)
}

// paletted keeps the 256 commonest colours exactly, and gives each of the rest the nearest of those.
func paletted(from *image.RGBA, region image.Rectangle) *image.Paletted {
	areas := map[color.RGBA]int{}
	for y := region.Min.Y; y < region.Max.Y; y++ {
		if !repeatsLineAbove(from, region, y) {
			eachRun(from, region, y, func(colour color.RGBA, _, length int) { areas[colour] += length })
		}
	}
	colours := slices.SortedFunc(maps.Keys(areas), func(a, b color.RGBA) int {
		return cmp.Or(areas[b]-areas[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	to, indexOf := image.NewPaletted(region, nil), map[color.RGBA]uint8{}
	for i, colour := range colours {
		if i <= math.MaxUint8 {
			to.Palette = append(to.Palette, colour)
			indexOf[colour] = uint8(i)
		} else {
			indexOf[colour] = uint8(to.Palette.Index(colour))
		}
	}
	for y := region.Min.Y; y < region.Max.Y; y++ {
		line := to.Pix[to.PixOffset(region.Min.X, y):][:region.Dx()]
		if repeatsLineAbove(from, region, y) {
			copy(line, to.Pix[to.PixOffset(region.Min.X, y-1):])
			continue
		}
		eachRun(from, region, y, func(colour color.RGBA, start, length int) {
			index := indexOf[colour]
			for i := range length {
				line[start+i] = index
			}
		})
	}
	return to
}

func lineOf(from *image.RGBA, region image.Rectangle, y int) []uint8 {
	return from.Pix[from.PixOffset(region.Min.X, y):][:4*region.Dx()]
}

func repeatsLineAbove(from *image.RGBA, region image.Rectangle, y int) bool {
	return y > region.Min.Y && bytes.Equal(lineOf(from, region, y), lineOf(from, region, y-1))
}

// eachRun visits each stretch of one colour along a line.
func eachRun(from *image.RGBA, region image.Rectangle, y int, visit func(colour color.RGBA, start, length int)) {
	line := lineOf(from, region, y)
	for start := 0; start < len(line); {
		pixel, end := [4]uint8(line[start:]), start+4
		for end < len(line) && [4]uint8(line[end:]) == pixel {
			end += 4
		}
		visit(color.RGBA{pixel[0], pixel[1], pixel[2], 255}, start/4, (end-start)/4)
		start = end
	}
}
