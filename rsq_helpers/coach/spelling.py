"""Corrects typos in the words that the rules rest on."""

from functools import cache, lru_cache

_KEY_WORDS = """
    accounted accounts account accuracy accurate accurately actual always approximately because
    cannot causal causation caused causes causing certain certainly claim collected confounder
    confounding correct correctly data dataset definitely determined determines differences driven
    drives exactly explain explained explains future guarantee guaranteed guarantees imply
    incorrect influenced influences measured mistake model necessarily observations observed
    percent perfect perfectly points predict predicted prediction predictions predicts probability
    proves recorded regression reliable reliably remaining residual residuals responsible right
    sample sampled studied surveyed these unaccounted unexplained variability variance variation
    whether wrong
"""
# Real words that lie one slip away from a key word, and must stay as they are.
_LOOKALIKES = """
    cased cases casing casual cause certainty cessation claims clam clauses confounded corrected
    courses curtain date dates derives determine difference dives dries drive driver drivers futures
    granite influence measure measures misread mistaken mistakes modal mode models modem motel
    observation observe observer observes paints percents pints point predictor predictors present
    prints probes production productions products prove proved proven recorder regressions
    retaining rights samples simple studies theme there theses those variable variances variations
"""
_SHORT_FORMS = {
    "abt": "about", "approx": "approximately", "bc": "because", "cuz": "because", "coz": "because",
    "cant": "can not", "cannot": "can not", "wont": "will not", "gonna": "going to",
    "its": "it is", "thats": "that is", "itll": "it will", "pct": "percent", "ur": "your",
    "u": "you", "teh": "the", "thier": "their", "wich": "which", "rite": "right",
    "dosent": "does not", "dosnt": "does not", "doesent": "does not", "deosnt": "does not",
    "nto": "not", "w": "with", "obs": "observations", "var": "variation",
}  # fmt: skip
_NEGATED = "do does did is are was were has have had could would should need must"
_SHORT_FORMS |= {f"{verb}nt": f"{verb} not" for verb in _NEGATED.split()}


@lru_cache(maxsize=4096)
def standard_form(word: str) -> str:
    """Spell out a contraction, or correct a typo in a key word. `word` is in lower case."""
    word = word.replace("'", "")
    if word not in _real_words() and word not in _SHORT_FORMS:
        word = next((key for key in _key_words(word[0]) if is_typo_of(word, key)), word)
    return _SHORT_FORMS.get(word, word)


def is_key_word(word: str) -> bool:
    return word in _key_words(word[0])


def is_typo_of(typed: str, word: str) -> bool:
    """Say whether `typed` is one slip from `word`, or spells a long `word` by ear."""
    if len(typed) < 4 or abs(len(typed) - len(word)) > 2 or typed[0] != word[0]:
        return False
    if len(word) >= 8 and _consonants(typed) == _consonants(word):
        return True
    pairs = enumerate(zip(typed, word, strict=False))
    at = next((i for i, (a, b) in pairs if a != b), min(len(typed), len(word)))
    a, b = typed[at:], word[at:]
    swapped = a[:2] == b[1::-1] and a[2:] == b[2:]
    return swapped or a[1:] == b[1:] or a[1:] == b or a == b[1:]


def _consonants(word: str) -> list[str]:
    return [c for c, before in zip(word, " " + word, strict=False) if c not in "aeiou" + before]


@cache
def _real_words() -> set[str]:
    return {*_KEY_WORDS.split(), *_LOOKALIKES.split()}


@cache
def _key_words(initial: str) -> list[str]:
    return [word for word in _KEY_WORDS.split() if word[0] == initial]
