"""Reads an exercise's statement and solution for signs of which inputs it is meant for."""
from __future__ import annotations

import ast
import math
import re
from typing import Iterator, List, Optional, Set, Tuple, Union

COLLECTIONS = (ast.List, ast.Tuple, ast.Set)
# With 0 on the right, these tell a negative number from the others. With 0 on the left, their opposites do.
SIGN_TESTS, MIRRORED_SIGN_TESTS = (ast.Lt, ast.GtE), (ast.Gt, ast.LtE)

ANY_ORDER = r"(?m)^(?!\s*:param).*any order|order (does not|doesn't) matter"
ANY_ANSWER = r"one of the possible|any one of|any (of them|valid|such)|any( \w+){0,2} will do|return any\b"
SETTLES_TIES = r"\b(ties?|tied|first|last|earl\w+|later|latest|\w+most|equal\w*|several|more than once)\b"
LIST_OF_NAMES = re.compile(r"(?<![\w#])[\w#]+(, [\w#]+){5,}( (and|or) [\w#]+)?")
DISTINCT = r"distinct|unique|different|no (duplicate|repeat)|permutation|coin"
NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split()
UPPER_END = re.compile(r"(?:\bto|at most|less than|out of|[<≤]=?) ?(\d{2,15})(?![\w^*]|\.\d)|\b(\d{2,15}) down to")
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
MONTHS = "January February March April May June July August September October November December".split()
KNOWS_CHARACTERS = {
    "ord", "int", "float", "eval", "re", "sorted", "sort", "ascii_letters", "ascii_lowercase", "ascii_uppercase",
    *dir(str)} - {"join", "count", "index"}


class Clues:
    def __init__(self, function: str, paragraphs: List[str], parts: List[ast.stmt]) -> None:
        self.words = "\n".join([function.replace("_", " "), *paragraphs])
        self.words = re.sub(r"\b10 ?(\^|\*\*) ?(\d\d?)\b", lambda power: str(10 ** int(power[2])), self.words)
        self.nodes = [node for part in parts for node in working_nodes(part)]
        self.names = {getattr(node, "id", None) or getattr(node, "attr", "") for node in self.nodes}
        self.defaults = [value for node in self.nodes if isinstance(node, ast.arguments) for value in node.defaults]
        self.is_recursive = function in self.names
        constants = [node.value for node in self.nodes if isinstance(node, ast.Constant)]
        self.numbers: List[Union[int, float]] = sorted({
            int(value) if value >= 1000 else value for value in constants
            if type(value) in (int, float) and 2 < value < 10**15})
        comparisons = [node for node in self.nodes if isinstance(node, ast.Compare)]
        self.bounds = {side.value for node in comparisons for side in sides_of(node) if isinstance(side, ast.Constant)}
        self.fixed_results = {ast.dump(node.value) for node in self.nodes if isinstance(node, ast.Return) and node.value}
        self.families = list(families_in(self.nodes))
        self.families += [names for names in (WEEKDAYS, MONTHS) if self.says(rf"{names[0]}\W+(to|through)\W+{names[-1]}")]
        self.families += [WEEKDAYS] if self.says("weekday|day of (the )?week") else []
        self.lists = [re.split(r", | and | or ", found[0]) for found in LIST_OF_NAMES.finditer(" ".join(self.words.split()))]
        self.strings = {word for family in self.families for word in family}
        self.letters = "".join(sorted({letter for word in self.strings if len(word) <= 26 for letter in word}))

    def says(self, pattern: str) -> bool:
        return re.search(pattern, self.words, re.IGNORECASE) is not None

    def allows(self, pattern: str) -> bool:
        """Tells a statement that speaks of something, and not to rule it out."""
        return self.says(pattern) and not self.says(rf"\b(no|not|without|never|only)\b[^.]{{0,30}}({pattern})")

    def names_number(self, number: int) -> bool:
        return self.says(rf"\b({number}|{NUMBER_WORDS[number] if number < len(NUMBER_WORDS) else number})\b")

    def allows_negatives(self) -> bool:
        return self.allows(r"\bintegers|negative") and not self.says("positive|non-?negative")

    def ranges(self) -> List[Tuple[int, int]]:
        """Finds each "from 1 to 10" and "between 1 and 10"."""
        words = re.sub(r"(?<=\d),(?=\d{3}\b)", "", self.words)
        found = re.findall(r"(?<![\w.])(-?\d+) (?:to|through) (\d+)\b|between (-?\d+) and (\d+)\b", words)
        return [(int(a or c), int(b or d)) for a, b, c, d in found]

    def bounds_of(self, name: str) -> Tuple[float, float]:
        """Finds an "at least 2" or an "at most 100" that closely follows the name of a parameter."""
        def bound(words: str) -> Optional[float]:
            found = re.search(rf"\b{re.escape(name)}\b[^.]{{0,30}}?(?:{words})\s?(-?\d+)\b", self.words)
            return float(found[1]) if found else None

        lowest, highest = bound(r"at least|>=|≥|\bis from"), bound("at most|up to|<=|≤")
        chain = re.search(rf"(?<![\w^*.])(-?\d+) ?(<=|≤)( ?[a-z_]+ ?(<=?|≤))* ?{re.escape(name)}\b(?![.\[])", self.words)
        lowest = float(chain[1]) if chain else lowest
        above, below = bound(r"above|greater than|more than|(?<=\w) ?>(?!=)"), bound(r"less th[ae]n|(?<=\w) ?<(?!=)")
        highest = below - 1e-9 if below is not None else highest
        lowest = above + 1e-9 if above is not None else lowest
        return -math.inf if lowest is None else lowest, math.inf if highest is None else highest

    def ceiling_above(self, largest: float) -> float:
        """Returns the statement's highest limit, if that is beyond the examples and the solution does not work with it."""
        words = re.sub(r"(?<=\d),(?=\d{3}\b)", "", self.words)
        highest = max((int(found[1] or found[2]) for found in UPPER_END.finditer(words)), default=0)
        sums = [node for node in self.nodes if isinstance(node, ast.BinOp)]
        used = self.bounds | {getattr(side, "value", None) for node in sums for side in (node.left, node.right)
                              if isinstance(side, ast.Constant)}
        return highest if highest >= max(largest, 1) and highest not in used else math.inf

    def listed_numbers(self) -> List[int]:
        """Finds the numbers of a "1, 4 or 5"."""
        found = re.search(r"\b\d+(, \d+)*,? or \d+\b", self.words)
        return [int(digits) for digits in re.findall(r"\d+", found[0])] if found else []

    def quoted(self) -> List[str]:
        """Finds the words in quotation marks, and all that '2' to '10' stands for."""
        spans = re.findall(r"'(\d\d?)' to '(\d\d?)'", self.words)
        between = [str(number) for low, high in spans for number in range(int(low), int(high))]
        return [*re.findall(r"""(?<!\w)['"]([^'"\s]{1,20})['"](?!\w)""", self.words), *between]

    def largest_like(self, samples: List[int]) -> int:
        """Returns the size of the largest sample, or the end of a stated range that holds them all."""
        ends = [high for low, high in self.ranges() if samples and low <= min(samples) and max(samples) <= high]
        return max(ends + [abs(sample) for sample in samples], default=0)

    def treats_characters_alike(self) -> bool:
        texts = strings_among([node for node in self.nodes if isinstance(node, ast.expr) and node not in self.defaults])
        return self.names.isdisjoint(KNOWS_CHARACTERS) and not texts

    def keeps_secret(self, answer: object) -> bool:
        """Tells an answer such as -1 or "none found", which the solution has in a return and the statement does not."""
        if answer is None:
            return not self.says(r"\bnone\b|nothing")
        if answer != -1 and not isinstance(answer, str) or answer == "":
            return False
        is_fixed = ast.dump(ast.parse(repr(answer), mode="eval").body) in self.fixed_results
        return is_fixed and not self.says(re.escape(str(answer)))

    def kin_of(self, words: List[str]) -> List[str]:
        """Adds the strings that the solution treats as it treats one of these, as "down" for "up"."""
        kin = [word for family in self.families + self.lists if not set(family).isdisjoint(words) for word in family]
        if any(len(word) > 1 and word in self.words for word in words):  # then the statement lists all that a student knows
            kin = [word for word in kin if word in self.words or word in WEEKDAYS + MONTHS]
        return list(dict.fromkeys(words + kin))

    def is_annotated(self, name: str, kind: str) -> bool:
        return any(isinstance(node, ast.arg) and node.arg == name and node.annotation is not None
                   and is_name(node.annotation, kind) for node in self.nodes)

    def tests_sign_of(self, name: str) -> bool:
        if name == "value":  # as the operand of an operator is called, whatever its method calls it
            powers = [node for node in self.nodes if isinstance(node, ast.FunctionDef) and node.name == "__pow__"]
            name = powers[0].args.args[-1].arg if powers else name
        loop_tests = [node.test for node in self.nodes if isinstance(node, ast.While)]
        for node in self.nodes:
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "abs" and is_name(node.args[0], name):
                return True
            if isinstance(node, ast.Compare) and node not in loop_tests:
                for left, test, right in zip(sides_of(node), node.ops, node.comparators):
                    if is_name(left, name) and is_zero(right) and isinstance(test, SIGN_TESTS):
                        return True
                    if is_zero(left) and is_name(right, name) and isinstance(test, MIRRORED_SIGN_TESTS):
                        return True
        return False

    def backtracks(self) -> bool:
        """Tells a solution with a function that calls itself in a loop."""
        functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        return any(function.name in map(name_called, ast.walk(loop))
                   for function in functions for loop in ast.walk(function) if isinstance(loop, ast.For))

    def has_untold_least_length(self) -> bool:
        """Tells a solution that refuses a short list, where the statement does not say how short."""
        tests = [node.test for node in self.nodes if isinstance(node, ast.If) and isinstance(node.body[0], ast.Raise)]
        comparisons = [test for test in tests if isinstance(test, ast.Compare) and name_called(test.left) == "len"]
        bounds = [getattr(test.comparators[0], "value", None) for test in comparisons if isinstance(test.ops[0], ast.Lt)]
        return any(type(bound) is int and bound > 1 for bound in bounds) and not self.says(r"least|fewer|less than|shorter")

    def returns_a_place(self) -> bool:
        loops = [node for node in self.nodes if isinstance(node, ast.For) and name_called(node.iter) == "enumerate"]
        return any(names_in(getattr(loop.target, "elts", [loop.target])[0]) & names_in(node)
                   for loop in loops for node in ast.walk(loop) if isinstance(node, ast.Return))

    def uses_as_position(self, name: str) -> bool:
        places = [node.slice for node in self.nodes if isinstance(node, ast.Subscript)]
        return any(name in names_in(node) for node in [*places, *self.calls_of("range")])

    def counts_with(self, name: str) -> bool:
        """Tells a number that says how often a loop goes round, and for which the solution has no test against 0."""
        tests = [node.test for node in self.nodes if isinstance(node, ast.If)]
        is_tested = any(name in names_in(test) and any(map(is_zero, ast.walk(test))) and "Mod" not in ast.dump(test)
                        for test in tests)
        loops = [node.test for node in self.nodes if isinstance(node, ast.While)]
        return not is_tested and any(name in names_in(node) for node in [*loops, *self.calls_of("range")])

    def is_only_compared(self, name: str) -> bool:
        """Tells a number that chooses between two ways, and goes into no sum."""
        sums = [node for node in self.nodes if isinstance(node, (ast.BinOp, ast.AugAssign, ast.Subscript))]
        return not any(name in names_in(node) for node in sums)

    def uses_as_index(self, name: str) -> bool:
        return any(isinstance(node, ast.Subscript) and names_in(node.slice) == {name} and "Slice" not in ast.dump(node.slice)
                   for node in self.nodes)

    def looks_up(self, name: str) -> bool:
        """Tells a value that may be sought or stored, as it is unless the solution only ever goes through it."""
        uses = [node for node in self.nodes if is_name(node, name)]
        loops = [node.iter for node in self.nodes if isinstance(node, (ast.For, ast.comprehension))]
        passes = [part for loop in loops for part in ast.walk(loop) if is_name(part, name)]
        return not uses or len(passes) < len(uses)

    def measures(self, name: str) -> bool:
        """Tells whether the solution compares a parameter with a length, or brings it within one."""
        tests = [node for node in self.nodes if isinstance(node, ast.Compare) or name_called(node) == "min"]
        remainders = [node for node in self.nodes if isinstance(getattr(node, "op", None), ast.Mod)]
        return any({name, "len"} <= names_in(node) for node in tests) or any(name in names_in(node) for node in remainders)

    def zips(self, first: str, second: str) -> bool:
        """Tells whether the solution goes through two lists in step."""
        if any({first, second} <= names_in(call) for call in self.calls_of("zip")):
            return True
        loops = [node for node in self.nodes if isinstance(node, (ast.For, ast.comprehension))]
        items = [node for node in self.nodes if isinstance(node, ast.Subscript)]
        return any(
            names_in(loop.iter) - {"enumerate", "range", "len"} == {one} and name_called(loop.iter) != ""
            and is_name(item.value, other) and names_in(item.slice) & names_in(loop.target)
            for one, other in ((first, second), (second, first)) for loop in loops for item in items)

    def has_floor_at_zero(self) -> bool:
        """Tells a solution such as `best = 0`, and later `max(best, x)`, which is not meant for negative numbers."""
        starts = [node.targets[0] for node in self.nodes if isinstance(node, ast.Assign) and is_zero(node.value)]
        counters = [node.target for node in self.nodes if isinstance(node, ast.AugAssign)]
        floors = {getattr(node, "id", "") for node in starts} - {getattr(node, "id", "") for node in counters}
        rivals = [argument for call in self.calls_of("max") for argument in call.args]
        orderings = [node.test for node in self.nodes if isinstance(node, ast.If) and isinstance(node.test, ast.Compare)]
        compared = [side for test in orderings if isinstance(test.ops[0], (ast.Lt, ast.Gt)) for side in sides_of(test)]
        names = {node.id for node in rivals + compared if isinstance(node, ast.Name)}
        return any(map(is_zero, rivals)) or not all(map(self.uses_as_position, names & floors))

    def calls_of(self, function: str) -> List[ast.Call]:
        return [node for node in self.nodes if isinstance(node, ast.Call) and name_called(node) == function]


def working_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yields a node and its parts in the order of the text, without docstrings, annotations, asserts and raises."""
    if isinstance(node, (ast.Assert, ast.Raise)) or isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    yield node
    annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child is not annotation:
            yield from working_nodes(child)


def families_in(nodes: List[ast.AST]) -> Iterator[List[str]]:
    """Yields the strings that are keys of one dictionary, items of one list, or compared with one variable."""
    compared = {}
    for node in nodes:
        if isinstance(node, ast.Dict):
            yield strings_among(node.keys)
        elif isinstance(node, COLLECTIONS):
            yield strings_among(node.elts)
        elif isinstance(node, ast.arg) and "Literal" in names_in(node):
            yield strings_among([part for part in ast.walk(node) if isinstance(part, ast.expr)])
        elif isinstance(node, ast.Assign):
            yield strings_among([node.value])
        elif isinstance(node, ast.Compare):
            compared[node] = ast.dump(node.left)
    for subject in dict.fromkeys(compared.values()):
        tests = [test for test in compared if compared[test] == subject]
        yield strings_among([side for test in tests for side in sides_of(test)])


def strings_among(nodes: Union[List[ast.expr], List[Union[ast.expr, None]]]) -> List[str]:
    return [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value]


def sides_of(comparison: ast.Compare) -> List[ast.expr]:
    return [comparison.left, *comparison.comparators]


def name_called(node: ast.AST) -> str:
    function = getattr(node, "func", None)
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def names_in(node: ast.AST) -> Set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def is_zero(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value == 0
