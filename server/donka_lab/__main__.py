"""`python -m donka_lab`."""

import os
import sys

# Set before NumPy loads: think times are for one core, and small matrices gain nothing from more.
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

from .cli import main  # noqa: E402

sys.exit(main())
