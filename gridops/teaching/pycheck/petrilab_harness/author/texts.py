"""Makes strings that are like some samples. Prose and runs of symbols are invented, and any other text is only varied."""
from __future__ import annotations

import re
import string
from typing import List, Set, Tuple

from .clues import Clues
from .draw import Draw
from .invitations import widened
from .shapes import unique

TOKEN = re.compile(r"[^\W\d_]+|[0-9]+|.", re.DOTALL)
NUMBER = re.compile(r"[0-9]{1,15}")
LONE_NUMBER = re.compile(r"(?<![\w'.-])[0-9]+(?![\w'-]|\.[0-9])")
INNER_MARK = re.compile(r"(?<=[^\W_])[\W_](?=[^\W_])")
PROSE = re.compile(r"""([^\W\d_]|[ '"-]|[,.!?:;](?!\w))*""")
SYMBOLS = re.compile(r"[\W_]*|[0-9]*")
LONGEST_RUN = 10


def texts_like(samples: List[str], clues: Clues) -> Texts:
    filled = unique(sample for sample in samples if sample)
    known = [sample for sample in filled if sample in clues.strings or sample.lower() in clues.strings]
    are_spelt = all(len(sample) == 1 for sample in known) and any(len(each) > 1 and each.isalpha() for each in filled)
    if 2 * len(known) >= len(filled) and not are_spelt or all(len(each) == 1 and not each.isalnum() for each in filled):
        return Options(unique(samples) or [""], clues)
    if len(filled) > 1 and clues.says(" or ".join([quoted_one_of(filled)] * 2)) and set(filled) <= set(clues.quoted()):
        return Options(unique(samples), clues)
    codes = [text for text in clues.quoted() if len(text) <= 2]
    if len(codes) > 2 and max(map(len, filled)) <= 2 and not all(map(str.isalpha, filled)):  # such as cards
        return Options(unique(filled + codes), clues)
    runs = [sample for sample in filled if SYMBOLS.fullmatch(sample) and "\n" not in sample]
    if 2 * len(runs) > len(filled):
        return Run(runs, clues, others=filled)
    if sum(sample.count(" ") for sample in filled) > 4 and all(len(piece) == 1 for piece in " ".join(filled).split()):
        return Pieces(filled, clues)
    if are_prose(filled, clues):
        return Prose(widened(filled, clues), clues)
    pieces = " ".join(filled).split()
    is_code = len(pieces) >= 15 and max(map(len, pieces)) <= 3 and not set(filled) & set(pieces)
    is_code |= len(pieces) >= 8 and max(map(len, pieces)) <= 3 and 2 * len(set(pieces)) < len(pieces)
    return Pieces(filled, clues) if is_code else Texts(widened(filled, clues), clues)


def quoted_one_of(words: List[str]) -> str:
    return f"[\"']({'|'.join(map(re.escape, words))})[\"']"


def are_prose(samples: List[str], clues: Clues) -> bool:
    """A few may have numbers in them, unless the words are commands."""
    plain = [sample for sample in samples if PROSE.fullmatch(sample)]
    has_commands = any(len(word) > 1 and word in clues.strings for word in " ".join(samples).split())
    may_have_numbers = 3 * len(plain) >= 2 * len(samples) and not has_commands
    return all(PROSE.fullmatch(NUMBER.sub("a", sample) if may_have_numbers else sample) for sample in samples)


class Texts:
    """Serves text with a structure, such as a date or a sum. It is a row of words, numbers and other characters."""

    def __init__(self, samples: List[str], clues: Clues) -> None:
        self.samples, self.clues = samples, clues
        self.tokens = [TOKEN.findall(sample) for sample in samples]
        self.characters = "".join(samples)
        patterns = [self.pattern(sample) for sample in samples]
        self.skeletons = set(map(skeleton_of, patterns))
        self.has_fields = len(self.skeletons) == 1 and bool(re.search(r"[^\w ]", self.characters))
        self.fields = {part for sample in samples for part in self.parts_by_field(sample)}
        counts = {mark: {sample.count(mark) for sample in samples} for mark in skeleton_of(patterns[0])}
        self.landmarks = {mark: min(each) for mark, each in counts.items() if len(each) == 1 and len(samples) > 1}
        self.runs = {run for pattern in patterns for length in (2, 3) for run in runs_in(pattern, length)}

    def role(self, token: str) -> str:
        if token in self.clues.strings and len(token) > 1 and token.isalpha():
            return "keyword"
        return "number" if token.isdigit() else "word" if token.isalpha() else token

    def pattern(self, text: str) -> Tuple[str, ...]:
        return tuple(map(self.role, TOKEN.findall(text)))

    def fits(self, text: str) -> bool:
        """Asks for the fields that all the samples have, and that each part has neighbours that it has in them."""
        pattern = self.pattern(text)
        is_whole = skeleton_of(pattern) in self.skeletons and self.parts_by_field(text) <= self.fields
        if self.has_fields and not (is_whole and self.has_usual_numbers(text)):
            return not text
        has_landmarks = all(text.count(mark) == count for mark, count in self.landmarks.items())
        return not text or has_landmarks and runs_in(pattern, 3) <= self.runs

    def has_usual_numbers(self, text: str) -> bool:
        """Each must be as wide as it always is in the samples, and no larger than it ever is."""
        samples = [NUMBER.findall(sample) for sample in self.samples]
        for digits, *seen in zip(NUMBER.findall(text), *samples):
            if len(set(map(len, seen))) == 1 and len(digits) != len(seen[0]) or int(digits) > max(9, *map(int, seen)):
                return False
        return True

    def parts_by_field(self, text: str) -> Set[Tuple[int, str]]:
        """Pairs each word and space with the number of its field, since "win" may belong only after the second ;."""
        fields = enumerate(re.split(r"[^\w ]", text))
        parts = [(i, token) for i, field in fields for token in TOKEN.findall(field) if not token.isdigit()]
        return {(i, kin) for i, token in parts for kin in self.clues.kin_of([token])}

    def make(self, draw: Draw) -> str:
        text: str = draw.one_of(self.samples)
        for _ in range(draw.between(1, 4)):
            text = self.vary(draw, text)
        return text

    def vary(self, draw: Draw, text: str) -> str:
        tokens, other = TOKEN.findall(text), draw.one_of(self.tokens)
        if not tokens:
            return "".join(other)
        place = draw.place_in(tokens)
        alike = [i for i, token in enumerate(other) if self.role(token) == self.role(tokens[place])]
        if alike and draw.chance(0.3):
            tokens[place:] = other[draw.one_of(alike):]
        elif tokens[place].isdigit():
            tokens[place] = self.number_for(draw, tokens[place], place)
        elif self.role(tokens[place]) == "word" and draw.chance(0.15):
            tokens[place] = draw.one_of([token for token in tokens if self.role(token) == "word"])
        else:
            tokens[place] = draw.one_of(self.clues.kin_of([tokens[place]]) + [other[i] for i in alike])
        return "".join(tokens)

    def number_for(self, draw: Draw, old: str, place: int) -> str:
        """Stays within the numbers that the samples have there, as those may be months or minutes."""
        seen = [tokens[place] for tokens in self.tokens if place < len(tokens) and tokens[place].isdigit()] + [old]
        numbers = [int(digits[:15]) for digits in seen]
        width = len(old) if len(set(map(len, seen))) == 1 else 1
        is_padded = any(len(digits) > 1 and digits[0] == "0" for digits in seen)
        lowest = min(*numbers, 1 if is_padded else 10 ** (width - 1))
        highest = max(*numbers, 9) * (1 if self.has_fields or draw.chance(0.7) else 10)
        return str(draw.between(lowest, highest)).zfill(width if is_padded else 1)

    def spoil(self, draw: Draw, text: str) -> str:
        """Adds, drops, replaces or moves one character, whatever that does to the structure."""
        characters = self.characters if draw.chance(0.4) else sorted(set(self.characters))
        place, character = draw.place_in(text), draw.one_of(characters or " ")
        before, here, after = text[:place], text[place:place + 1], text[place + 1:]
        changed: str = draw.one_of([
            before + character + after,
            before + character + after,
            before + after,
            before + character + here + after,
            before + here + here + after,
            before + after[:1] + here + after[1:],
            text + character,
        ])
        return changed


class Options(Texts):
    """Serves a string that names one of a few things, such as a direction."""

    def __init__(self, samples: List[str], clues: Clues) -> None:
        super().__init__(samples, clues)
        self.options = clues.kin_of(samples)
        marks = [sample for sample in samples if sample and not sample.isalnum()]
        if len(marks) > 2 and clues.treats_characters_alike():  # as it does a separator, which may then be longer
            self.options.append(marks[-1] + marks[0])

    def fits(self, text: str) -> bool:
        return text in self.options

    def make(self, draw: Draw) -> str:
        return str(draw.one_of(self.options))

    def vary(self, draw: Draw, text: str) -> str:
        return self.make(draw)


class Pieces(Texts):
    """Serves a row of short codes with spaces between them, such as a hand of cards."""

    def __init__(self, samples: List[str], clues: Clues) -> None:
        super().__init__(samples, clues)
        self.pieces = " ".join(samples).split()

    def fits(self, text: str) -> bool:
        return set(text.split()) <= set(self.pieces)

    def vary(self, draw: Draw, text: str) -> str:
        pieces = text.split() or [""]
        kept = draw.one_of(pieces)
        alike = [piece for piece in self.pieces if piece != kept and set(piece) & set(kept)]
        pieces[draw.place_in(pieces)] = draw.one_of(alike if alike and draw.chance(0.6) else self.pieces)
        return " ".join(draw.shuffled(pieces) if draw.chance(0.2) else pieces)


class Run(Texts):
    """Serves a run of digits, or of symbols such as brackets. A few other samples may have more in them."""

    def __init__(self, samples: List[str], clues: Clues, others: List[str]) -> None:
        super().__init__(samples, clues)
        self.others = others
        if self.characters.isdigit() and set(self.characters) - set("01"):
            self.characters = string.digits
        self.characters = "".join(clues.kin_of(sorted(set(self.characters))))
        self.brackets = [pair for pair in ("()", "[]", "{}") if set(pair) & set(self.characters)]

    def fits(self, text: str) -> bool:
        return set(text) <= set(self.characters) or text in self.others

    def make(self, draw: Draw) -> str:
        length = len(draw.one_of(self.samples)) if draw.chance(0.3) else min(draw.rows * draw.columns, LONGEST_RUN)
        if self.brackets and draw.chance(0.6):
            return self.nested(draw, (length + 1) // 2)
        return "".join(draw.one_of(self.characters) for _ in range(length))

    def nested(self, draw: Draw, pairs: int) -> str:
        text, place = "", 0
        for _ in range(pairs):
            text = text[:place] + draw.one_of(self.brackets) + text[place:]
            place = place + 1 if draw.chance(0.6) else draw.between(0, len(text))
        return text

    def vary(self, draw: Draw, text: str) -> str:
        if draw.chance(0.6):
            return self.spoil(draw, text)
        place = draw.between(0, len(text))
        return text[:place] + str(draw.one_of(self.samples + [text])) + text[place:]


class Prose(Texts):
    """Serves a word or a sentence."""

    def __init__(self, samples: List[str], clues: Clues) -> None:
        super().__init__(samples, clues)
        self.words = [token for tokens in self.tokens for token in tokens if token.isalpha()]
        self.gaps = [gap for sample in samples for gap in re.findall(r"(?<=\w)\W+(?=\w)", sample)]
        self.inner_marks = set(INNER_MARK.findall("\n".join(samples)))
        self.ends = [re.sub(r".*\w", "", sample) for sample in samples]
        letters = "".join(self.words)
        own = sorted(set(letters.lower()))
        sought = [letter for letter in clues.letters.lower() if letter.isalpha()]
        is_code = len(own) <= 7 and (len(letters) >= 3 * len(own) or letters.isupper())  # such as GATTACA
        is_code &= not (all(len(sample) == 1 for sample in samples) and clues.says(r"\b(a|any) (\w+ )?letter"))
        self.alphabets = [own + [letter.lower() for letter in clues.kin_of(sorted(set(letters))) if len(letter) == 1]]
        if not is_code or len(sought) > 7:
            self.alphabets += [own + sought, list(string.ascii_lowercase)]
        self.alphabets += [list(string.digits)] * bool(NUMBER.search(self.characters))
        self.pangram = string.ascii_lowercase if list(string.ascii_lowercase) in self.alphabets else "".join(own)
        self.cases = [str.upper] if letters.isupper() else [str.lower, str.lower, str.lower, str.capitalize, str.upper]
        self.longest = 1 if all(len(sample) == 1 for sample in samples) else LONGEST_RUN

    def role(self, token: str) -> str:
        return "word" if token.isalpha() else token

    def pattern(self, text: str) -> Tuple[str, ...]:
        """Where the samples have a number, any whole word may be one."""
        return super().pattern(LONE_NUMBER.sub("a", text) if NUMBER.search(self.characters) else text)

    def fits(self, text: str) -> bool:
        is_too_long = self.longest == 1 and len(text) > 1
        is_usual = runs_in(self.pattern(text), 2) <= self.runs and set(INNER_MARK.findall(text)) <= self.inner_marks
        is_known = len(self.alphabets) > 1 or set(filter(str.isalpha, text.lower())) <= set(self.alphabets[0])
        return not text or not is_too_long and is_known and (text.isalpha() or is_usual)

    def word(self, draw: Draw, length: int) -> str:
        alphabet = draw.one_of(self.alphabets)
        if draw.style in ("few", "same", "sparse"):
            alphabet = [draw.one_of(alphabet) for _ in range(1 if draw.style == "same" else 3)]
        letters = [draw.one_of(alphabet) for _ in range(length)]
        if draw.chance(0.12):
            letters[length - length // 2:] = reversed(letters[:length // 2])
        word = draw.one_of(self.words) if draw.chance(0.5 if draw.style == "examples" else 0.1) else "".join(letters)
        return str(draw.one_of(self.cases)(word))

    def make(self, draw: Draw) -> str:
        if self.longest > 1 and draw.chance(0.03):
            text = str(draw.one_of(self.cases)(self.pangram))
        elif not self.gaps or draw.chance(0.2):
            text = self.word(draw, min(draw.rows * draw.columns, self.longest))
        else:
            words = [self.word(draw, draw.between(1, draw.columns + 1)) for _ in range(draw.rows)]
            words = [draw.one_of(words) if draw.chance(0.2) else word for word in words]
            words[0] = words[-1][::-1] if words[-1].islower() and draw.chance(0.1) else words[0]
            text = "".join(word + draw.one_of(self.gaps) for word in words[:-1]) + words[-1] + draw.one_of(self.ends)
        draw.longest = max(draw.longest, len(text))
        return text

    def vary(self, draw: Draw, text: str) -> str:
        place, letter = draw.place_in(text), self.word(draw, 1)[:1]
        changed: str = draw.one_of([
            lambda: super(Prose, self).vary(draw, text),
            lambda: self.spoil(draw, text),
            lambda: self.spoil(draw, text),
            lambda: text[:place] + letter + text[place + 1:],
            lambda: text[:place] + text[place:place + 1].swapcase() + text[place + 1:],
            lambda: text.replace(text[place:place + 1], letter if draw.chance(0.7) else ""),
            lambda: letter + text + letter,
            lambda: draw.part_of(text),
            lambda: draw.one_of(self.cases)(text),
        ])()
        return changed


def skeleton_of(pattern: Tuple[str, ...]) -> str:
    return "".join(role for role in pattern if len(role) == 1 and role != " ")


def runs_in(pattern: Tuple[str, ...], length: int) -> Set[Tuple[str, ...]]:
    marked = ("start", *pattern, "end")
    return {marked[i:i + length] for i in range(len(marked) - length + 1)}
