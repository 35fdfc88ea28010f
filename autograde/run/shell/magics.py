"""Looking for magics takes longer than running most cells, and most cells plainly have none."""

import re

from IPython.core.inputtransformer2 import TransformerManager

# An escape that starts a line, one that is assigned, or a request for help.
MAY_BE_MAGIC = re.compile(r"^[\s\\]*[%!,;/]|=[\s\\]*[%!]|\?", re.MULTILINE)


class Transformer(TransformerManager):
    def do_token_transforms(self, lines: list[str]) -> list[str]:
        return super().do_token_transforms(lines) if MAY_BE_MAGIC.search("".join(lines)) else lines
