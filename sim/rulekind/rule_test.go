package rulekind

import (
	"reflect"
	"slices"
	"testing"
)

func TestEachKeyHasAFieldOfItsOwn(t *testing.T) {
	var all Rule
	for _, key := range Keys {
		text := map[Type]string{Switch: On, Place: "box"}[key.Type]
		if text == "" {
			text = key.Name
		}
		var r Rule
		r.SetTexts(key, text)
		all.SetTexts(key, text)
		if given := slices.DeleteFunc(slices.Clone(Keys), func(k *Key) bool { return !r.Has(k) }); len(given) != 1 || r.Text(key) != text {
			t.Errorf("setting %s gives %+v", key.Name, r)
		}
	}
	for field, value := range reflect.ValueOf(all).Fields() {
		if value.IsZero() && field.Name != "Do" && field.Name != "Then" {
			t.Errorf("no key reaches the field %s", field.Name)
		}
	}
}

func TestCheckingTidiesARuleOrNamesTheKeyAtFault(t *testing.T) {
	context := Context{Species: []string{"A", "B"}, Number: func(_ *Key, text string) (string, error) { return text, nil }}
	kill := Rule{Do: Kill, Every: "1", Where: Four, Prey: []string{" B "}}
	if _, err := Kill.Kind().Check(&kill, context); err != nil || kill.Sentence() != "On average once every time unit, kill B in one of the 4 neighbours." {
		t.Errorf("%s, %v", kill.Sentence(), err)
	}
	for want, r := range map[*Key]Rule{
		Every: {Do: Die},
		Rate:  {Do: Die, Every: "1", Rate: "1"},
		Reach: {Do: Move, Rate: "1", Where: Box},
		Prey:  {Do: Kill, Rate: "1", Prey: []string{"C"}},
		Swap:  {Do: Reproduce, Rate: "1", Swap: true},
	} {
		if got, err := r.Do.Kind().Check(&r, context); got != want {
			t.Errorf("%+v is not refused for %s: %v", r, want.Name, err)
		}
	}
}
