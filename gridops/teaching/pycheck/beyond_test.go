package pycheck

import "testing"

func TestLargeInputsFailAWrongAnswerButNotASlowOne(t *testing.T) {
	runContests(t, map[string]contest{
		"a float that loses digits": {
			set:   function("f(n)", "__import__('math').factorial(n)", "f(5)", "120"),
			right: []string{"def f(n): return 1 if n < 2 else n * f(n - 1)"},
			wrong: map[string]string{"def f(n): return 1 if n < 2 else int(float(n) * f(n - 1))": ""},
		},
		"a formula, against a loop and a recursion": {
			set:   function("f(n)", "n * (n + 1) // 2", "f(4)", "10"),
			right: []string{"def f(n):\n total = 0\n for i in range(n + 1): total += i\n return total", "def f(n): return n and n + f(n - 1)"},
			wrong: map[string]string{"def f(n): return n * (n + 1) // 2 % 2**32": "", "def f(n):\n while n == 7: pass\n return n * (n + 1) // 2": "does not finish"},
		},
		"a number that is 0 in the only example": {
			set:   function("f(items, last)", "items + [last]", "f([4, 2], 0)", "[4, 2, 0]"),
			wrong: map[string]string{"def f(items, last): return items + [0]": ""},
		},
		"a start that is not low enough": {
			set:   function("f(items)", "max(items)", "f([-3, -1])", "-1"),
			wrong: map[string]string{"def f(items): return max([-9999] + items)": ""},
		},
	})
}

func TestACharacterIsCheckedIfTheSolutionTreatsItAsTheExamplesShow(t *testing.T) {
	runContests(t, map[string]contest{
		"all that is no small letter is kept": {
			set:   function("f(text)", "''.join(chr(ord(c) - 32) if 'a' <= c <= 'z' else c for c in text)", "f('Go')", "'GO'", "f('x[1]')", "'X[1]'"),
			right: []string{"def f(text): return text.upper()"},
			wrong: map[string]string{"def f(text): return ''.join(chr(ord(c) - 32) if c >= 'a' else c for c in text)": ""},
		},
		"a cipher has every letter": {
			set:   function("f(text)", "''.join(chr(65 + (ord(c) - 62) % 26) for c in text)", "f('ABBA')", "'DEED'"),
			right: []string{"def f(text): return ''.join('DEFGHIJKLMNOPQRSTUVWXYZABC'[ord(c) - 65] for c in text)"},
			wrong: map[string]string{"def f(text): return ''.join(chr(ord(c) + 3) for c in text)": ""},
		},
		"the else of two brackets is not every character": {
			set:   function("f(text)", "2 * text.count('<') == len(text)", "f('<>')", "True", "f('<<>')", "False"),
			right: []string{"def f(text): return text.count('<') == text.count('>')"},
		},
	})
}

func TestWhatOnlyTheSolutionHappensToDoIsNoCase(t *testing.T) {
	runContests(t, map[string]contest{
		"a search that finds nothing": {
			set: stated("Return the part from the first vowel.", "f(word)",
				"for i, c in enumerate(word):\n  if c in 'aeiou': break\n return word[i:]", "f('string')", "'ing'", "f('walnut')", "'alnut'"),
			right: []string{"def f(word): return word.lstrip('bcdfghjklmnpqrstvwxyz')"},
		},
		"a count of 0": {
			set:   function("f(text, size)", "[text[i:i + size] for i in range(len(text) - size + 1)]", "f('abc', 2)", "['ab', 'bc']"),
			right: []string{"def f(text, size): return list(map(''.join, zip(*(text[i:] for i in range(size)))))"},
		},
		"a number beyond the statement's": {
			set:   stated("A mark out of 40 is worth a quarter.", "f(mark)", "return mark // 4", "f(22)", "5"),
			right: []string{"def f(mark): return [i for i in range(11) for _ in range(4)][mark]"},
		},
		"a test against 0, which is no tie": {
			set:   stated("", "f(n)", "n -= 3\n if n < 0: n = n + 7\n return 'MTWTFSS'[n]", "f(5)", "'W'"),
			right: []string{"def f(n): return 'MTWTFSS'[(n - 3) % 7]"},
			wrong: map[string]string{"def f(n): return 'MTWTFSS'[n - 3 or 1]": "f(3)"},
		},
		"the order of keys": {
			set:   function("f(table)", "{name: n for n, names in table.items() for name in names}", "f({1: ['a', 'e'], 2: ['d']})", "{'a': 1, 'e': 1, 'd': 2}"),
			right: []string{"def f(table): return {name: n for n, names in reversed(table.items()) for name in names}"},
		},
		"the order of all the subsets": {
			set: stated("Return the subsets of two items.", "f(items)", "return sorted(__import__('itertools').combinations(items, 2))",
				"f([1, 2, 3])", "[(1, 2), (1, 3), (2, 3)]"),
			right: []string{"def f(items): return [(a, b) for i, a in enumerate(items) for b in items[i + 1:]]"},
			wrong: map[string]string{"def f(items): return [(a, b) for a in items for b in items if a < b]": ""},
		},
		"brackets that do not match": {
			set: stated("Count the groups, and ignore other characters.", "f(text)",
				"return sum(c == ')' and text[:i].count('(') == text[:i].count(')') + 1 for i, c in enumerate(text))", "f('( ) (( ))')", "2"),
			right: []string{"def f(text): return len(eval('[' + text.replace(')', '),') + ']'))"},
		},
	})
}

func TestCodeThatRemembersALargerInputFails(t *testing.T) {
	runContests(t, map[string]contest{"squares": {
		set:   function("f(n)", "[i * i for i in range(n)]", "f(2)", "[0, 1]"),
		wrong: map[string]string{"def f(n, known=[]):\n known += [i * i for i in range(len(known), n)]\n return known": "f(2)"},
	}})
}

func TestACallInTheStatementIsAnExampleToo(t *testing.T) {
	runContests(t, map[string]contest{"a minus": {
		set:   stated("Return its digits. So f('-41') gives 2.", "f(text)", "return len(text.lstrip('-'))", "f('365')", "3"),
		wrong: map[string]string{"def f(text): return len(text)": "'-"},
	}})
}
