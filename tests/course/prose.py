"""Reading the numbers and the arithmetic in a piece of prose."""

import re

import numpy as np

NUMBER = r"\d+(?:\.\d+)?"
TERM = rf"[-(√]*{NUMBER}[)²]*"
SUM = rf"{TERM}(?: ?[-+×/] ?{TERM})*"
EQUATION = re.compile(rf"(?<![\w.)^/])(?<![-+×] ){SUM}(?: [=≈] {SUM})+(?![\w(^]| [-+×])")


def plain(text):
    """One spelling for arithmetic, whether it was written in LaTeX or in ordinary signs."""
    text = re.sub(r"\\frac\{([\d.]+)\}\{([\d.]+)\}", r"\1/\2", text)
    text = re.sub(r"(?<=\d),(?=\d{3}\b)|(?<=\d)_(?=\d{3}\b)", "", text)
    return text.replace("−", "-").replace(r"\approx", "≈")


def numbers(text):
    return re.findall(rf"(?:(?<![\w)])-)?(?<![\w.]){NUMBER}%?", text)


def rounds_to(value, written):
    digits = written.removesuffix("%")
    tolerance = 0.5001 * 10.0 ** -len(digits.partition(".")[2])
    scales = [1, 100] if written.endswith("%") else [1]
    return any(abs(scale * value - float(digits)) <= tolerance for scale in scales)


def evaluate(side):
    python = re.sub(rf"√({NUMBER}|\([^)]*\))", r"(\1)**0.5", side)
    return eval(python.replace("×", "*").replace("²", "**2"))


def faults(text, computed):
    """The false equations in `text`, and its numbers that are not among the computed ones."""
    known, found = list(computed), []

    def is_known(written):
        if re.fullmatch(r"-?(\d|1[0-2])|(18|19|20)\d\ds?", written):  # small counts, and years
            return True
        return any(rounds_to(value, written) for value in known)

    text = plain(text)
    for match in EQUATION.finditer(text):
        equation = match[0]
        if equation.count("(") != equation.count(")"):
            equation = equation.strip("()")
        sides = re.split(" [=≈] ", equation)
        first, *others = map(evaluate, sides)
        exact = np.allclose(others, first)
        if not (exact or (re.fullmatch(TERM, sides[-1]) and rounds_to(first, sides[-1]))):
            found.append(equation)
        elif any(all(map(is_known, numbers(side))) for side in sides):
            known += map(float, numbers(equation))
    return found + [written for written in numbers(text) if not is_known(written)]
