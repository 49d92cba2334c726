"""Runs every benchmark, each in a process of its own, and fails at the end if any has."""

import subprocess
import sys

PARTS = ("load", "history", "client", "web", "features", "coach", "verdicts", "levels", "bots")

failed = []
for part in sys.argv[1:] or PARTS:
    print(f"\n== {part}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{part}"]).returncode:
        failed.append(part)
sys.exit(f"\nMissed a limit, or failed: {', '.join(failed)}" if failed else 0)
