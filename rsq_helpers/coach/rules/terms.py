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
R2_ITSELF = Phrases(r"""r2 (?:value )?(?:of | is | was | being | to be) (?:(?:only | just | about)
        )?\S+%(?! of)
    | \S+% (?:still )?(?:leaves | does not)""")
PLACEHOLDER = Phrases(rf"""y | ys | outcomes? | responses? | dependent | dependant | target | dv
    | variables? | data | dataset | samples? | values | observations | points | results | it | them
    | {FIT} | predictor | x | one | what we""")
DETERMINER = Phrases("the | these | this | our | my | their | a | observed | measured | actual")
