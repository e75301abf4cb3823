package datum

import "testing"

func TestTypedValuesReadAsPythonReadsThem(t *testing.T) {
	for typed, want := range map[string]string{
		"7": "7", " -0.5 ": "-0.5", "true": "True", `"it's"`: `"it's"`, "1,2": "(1, 2)", "(1)": "1", "(1,)": "(1,)", "[ ]": "[]",
		"[(0,1) ,(2,3),]": "[(0, 1), (2, 3)]", "{'a': [None]}": "{'a': [None]}", "{1, 2}": "{1, 2}", "{}": "{}", "set()": "set()", "-inf": "-inf",
		"[1 2]": "", "[1, 2": "", "1)": "", "{1: 2, 3}": "", "{1, 2: 3}": "", "word": "", "[,]": "", "'open": "",
	} {
		got, err := Parse(typed)
		if (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%s gives %v, %v", typed, got, err)
		}
	}
}

func TestAnAnswerNeedsTheRightTypeButNotTheOrderOfASet(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"[1.0]", "[1]"}: true, {"{2, 1}", "{1, 2}"}: true, {"{1: 2, 3: 4}", "{3: 4, 1: 2}"}: true, {"0.30000000000000004", "0.3"}: true,
		{"1", "True"}: false, {"'1'", "1"}: false, {"[1]", "(1,)"}: false, {"[2, 1]", "[1, 2]"}: false, {"0.3001", "0.3"}: false,
		{"1.0000000001", "1"}: false, {"{1: 4, 3: 2}", "{3: 4, 1: 2}"}: false, {"1e300", "inf"}: false,
	} {
		got, _ := Parse(pair[0])
		wanted, _ := Parse(pair[1])
		if Same(got, wanted) != want {
			t.Errorf("%s for %s is not %v", got, wanted, want)
		}
	}
}

func FuzzDecodeAndParse(f *testing.F) {
	f.Add(`[{"tuple":[1,2.0,"a"]},{"dict":[{"tuple":[null,{"set":[true]}]}]},{"float":"inf"},123456789012345678901234567890]`)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = Parse(text) // it must only not panic
		if d, err := Decode([]byte(text)); err == nil && (!Same(d, d) || d.String() == "") {
			t.Errorf("%v differs from itself", d)
		}
	})
}
