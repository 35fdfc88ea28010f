"""What the tests' copy of this course publishes, and what it keeps back."""

from tests.courses import REPO

RELEASED = sorted(path.name for path in REPO.glob("release/*/"))
WITHHELD = RELEASED[-1]
PRIVATE = "Ada's own words"
