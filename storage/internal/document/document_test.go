package document

import (
	"errors"
	"strings"
	"testing"
)

type older struct {
	Name string `json:"name"`
}

type newer struct {
	Name  string `json:"name"`
	Walls bool   `json:"walls"`
	Depth int    `json:"depth"`
}

func packed(t *testing.T, document any) []byte {
	t.Helper()
	body, err := Pack(document)
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func TestWhatAnOlderDocumentLacksIsZero(t *testing.T) {
	var got newer
	err := Read(Format, packed(t, older{Name: "a"}), &got)
	if want := (newer{Name: "a"}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestANewerDocumentIsRefusedAsNewerAndNotAsDamaged(t *testing.T) {
	body := packed(t, newer{Name: "a"})
	var got older
	if err := Read(Format, body, &got); !errors.Is(err, ErrNewer) || !strings.Contains(err.Error(), "walls") {
		t.Errorf("an unknown field gave %v", err)
	}
	if err := Read(Format+1, packed(t, older{}), &got); !errors.Is(err, ErrNewer) {
		t.Errorf("a later format gave %v", err)
	}
	if err := errors.Join(ReadKnown(body, &got), Check(body)); err != nil || got.Name != "a" {
		t.Errorf("reading what is known gave %+v, %v", got, err)
	}
}

func TestDamageIsNotCalledNewer(t *testing.T) {
	whole := packed(t, older{Name: "a"})
	for name, body := range map[string][]byte{
		"cut short":  whole[:len(whole)-3],
		"wrong type": packed(t, map[string]any{"extra": 1, "name": 7}),
	} {
		if err := Read(Format, body, &older{}); err == nil || errors.Is(err, ErrNewer) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
