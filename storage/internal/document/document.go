// Package document turns what the library stores into bytes, and back. A
// document is JSON, gzipped so that a checksum shows any damage.
//
// A document can grow. A field that an older one lacks reads as zero. A
// field that this version does not know is refused, because to open the item
// without it would show, and perhaps save, less than was stored.
package document

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Format is the version of the documents that are written. It changes only
// when a field changes its meaning: adding a field needs no new format.
const Format = 1

// maxBytes is several times the largest that we write.
const maxBytes = 256 << 20

// ErrNewer means that a document is sound, but holds something that this version does not know.
var ErrNewer = errors.New("saved by a newer Petrilab")

// Pack encodes a document.
func Pack(document any) ([]byte, error) {
	var body bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&body, gzip.BestSpeed) // the level is valid
	err := errors.Join(json.NewEncoder(zip).Encode(document), zip.Close())
	return body.Bytes(), err
}

// Read decodes a document strictly.
func Read(format int, body []byte, document any) error {
	if format > Format {
		return ErrNewer
	}
	text, err := unzip(body)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	refusal := decoder.Decode(document)
	if refusal == nil {
		return nil
	}
	// The decoder has no type for an unknown field's error, so ask whether anything else is wrong.
	if err := json.Unmarshal(text, document); err != nil {
		return err
	}
	return fmt.Errorf("%w (%w)", ErrNewer, refusal)
}

// ReadKnown decodes the fields that it knows, and skips the rest. It is for
// the window's settings, which are better restored in part than not at all.
func ReadKnown(body []byte, document any) error {
	text, err := unzip(body)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, document)
}

// Check reports damage to a document of any kind or version.
func Check(body []byte) error { return ReadKnown(body, new(json.RawMessage)) }

// Same reports whether two documents are sound and hold the same, however they were compressed.
func Same(a, b []byte) bool {
	textA, errA := unzip(a)
	textB, errB := unzip(b)
	return errA == nil && errB == nil && bytes.Equal(textA, textB)
}

func unzip(body []byte) ([]byte, error) {
	zip, err := gzip.NewReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(zip, maxBytes))
}
