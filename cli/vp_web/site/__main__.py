"""python -m vp_web.site FOLDER [PLUGIN...]"""

import sys
from pathlib import Path
from subprocess import CalledProcessError

from vp_web.site.build import build

try:
    build(Path(sys.argv[1]), sys.argv[2:])
except CalledProcessError:
    sys.exit("The site was not built; the lines above say why.")
