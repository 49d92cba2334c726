"""Coverage-guided fuzzing with atheris (pip install atheris), starting from real inputs.

python -m tests.fuzz frames|deals|handling [libFuzzer's flags, such as -max_total_time=600]
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["donka_protocol", "donka_server"]):
    from tests.fuzz import targets
    from tests.fuzz.test_targets import SEEDS

name, *flags = sys.argv[1:]
with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(SEEDS[name]):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], corpus, *flags], getattr(targets, name))
    atheris.Fuzz()
