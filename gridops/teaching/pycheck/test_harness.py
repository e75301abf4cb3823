"""Tests the parts of the harness that need no session. harness_test.go runs them."""
import json
import unittest

from petrilab_harness import FILENAME
from petrilab_harness.data import NotData, TooLarge, from_json, to_json
from petrilab_harness.author.docstrings import Docstring
from petrilab_harness.errors import explain
from petrilab_harness.reading import Reading
from petrilab_harness.source import functions_in, idioms


def read(text):
    reading = Reading()
    reading.add_file(text)
    return reading


class HarnessTest(unittest.TestCase):
    def test_plain_data_comes_back_with_its_types(self):
        value = [(1, 2.0, True), {"a": None, (0, 1): {3}}, float("-inf"), 10**30]
        self.assertEqual(repr(from_json(json.loads(json.dumps(to_json(value))))), repr(value))

    def test_other_values_are_refused(self):
        endless = []
        endless.append(endless)
        self.assertRaises(TooLarge, to_json, endless)
        self.assertRaises(NotData, to_json, [range(3)])
        self.assertRaises(NotData, to_json, float("nan"))

    def test_a_syntax_error_costs_only_its_own_function(self):
        reading = read("!pip install numpy\ndef a(): pass\ndef b(x)\n    return x\ndef c(): pass\n")
        lines = {name: node.lineno for name, node in functions_in(reading.statements).items()}
        self.assertEqual(lines, {"a": 2, "c": 5})
        self.assertEqual([error.lineno for _, error in reading.unreadable], [3])

    def test_idioms_are_found_in_helpers_and_not_in_other_functions(self):
        text = "def f(n): return rows(n)\ndef rows(n): return [[0]] * n\ndef g(s): return s.index(1)\n"
        self.assertEqual(idioms("f", functions_in(read(text).statements)), ["multiplied row"])

    def test_a_docstring_is_cut_into_its_parts(self):
        parts = Docstring("Corner\n\nReturn the last\nvalue.\n\nHint: look far.\n\nExample:\n\n>>> f([1])\n1\n", "f")
        self.assertEqual((parts.title, parts.statement, parts.hints), ("Corner", "Return the last\nvalue.", ["Look far."]))
        self.assertEqual([example.want for example in parts.examples], ["1\n"])


class ScriptErrorTest(unittest.TestCase):
    def explanation_of(self, script):
        try:
            exec(compile(script, FILENAME, "exec"), {})
        except Exception as error:
            return explain(error, script)
        self.fail("it raised nothing")

    def test_an_error_in_a_script_is_explained(self):
        for script, words in {
            "pritn('hello')": "Did you mean print?",
            "print(hello)": "quotation marks",
            "greet()\ndef greet(): pass": "greet is used before",
            "age = '19'\nprint(age > 18)": "> cannot compare a string with a number",
            "int('one')": "not one whole number",
            "max([])": "nothing to choose from",
            "a, b = [1]": "number of names",
            "items = [2, 1]\nitems = items.sort()\nitems[0]": "what sort() gives",
            "def f(): pass\nx = f()\nx + 1": "f gave None",
            "items = [1]\nitems(0)": "square brackets",
            "n = 5\nn[0]": "n is a number",
            "{[1]: 2}": "A tuple can",
            "d = {1: 2}\nfor key in d:\n    del d[key]": "going through",
            "import math\nmath.sqr(4)": "Did you mean sqrt?",
            "def f(a, b): pass\nf(1)": "too few",
            "def f(): f()\nf()": "keeps calling itself",
            "text = ''\ntext =+ 'a'": "not the same as +=",
        }.items():
            with self.subTest(script):
                self.assertIn(words, self.explanation_of(script)["text"])

    def test_what_a_library_or_the_script_itself_raises_is_left_alone(self):
        for script in "raise KeyError('mine')", "import random\nrandom.choice([])", "assert False":
            with self.subTest(script):
                self.assertIsNone(self.explanation_of(script))
