"""Ideas that more than one rule needs, in the words that writers use for them."""

from ..phrases import Phrases

FIT = Phrases("model | line | regression | fit | equation | formula | r2 | fitted values")
EXPLAINS = Phrases(r"explain\w* | account\w*")
VARIATION = Phrases("variations? | variability | variance | spread | scatter | differences?")
OTHER_FACTORS = Phrases(r"""(?:other | outside | unknown | unmeasured | omitted)
        (?:\S+ )?(?:factors? | things? | variables? | stuff | causes | reasons | influences
        | sources)
    | else | (?:from | lies | is) elsewhere | luck | noise | randomness
    | individual differences | (?:to | by | just | random) chance | random(?! sample)""")
