"""One module for each LMS: how it names the files in a download, and lays out its gradebook."""

from .base import Lms
from .blackboard import Blackboard
from .brightspace import Brightspace
from .canvas import Canvas
from .gradescope import Gradescope
from .moodle import Moodle
from .plain import Plain

PLAIN = Plain()
KNOWN: list[Lms] = [Moodle(), Blackboard(), Brightspace(), Gradescope(), Canvas()]
BY_NAME = {lms.name: lms for lms in [*KNOWN, PLAIN]}
