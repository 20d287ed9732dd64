"""Runs every benchmark, or those named: `python -m benchmarks build merge`."""

import importlib
import pkgutil
import subprocess
import sys

import benchmarks


def main() -> int:
    modules = (m.name for m in pkgutil.iter_modules(benchmarks.__path__) if m.name != "__main__")
    known = [m for m in modules if hasattr(importlib.import_module(f"benchmarks.{m}"), "main")]
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"No benchmark is named {min(unknown)}. These are: {', '.join(known)}.")
    failed = 0
    for name in sys.argv[1:] or known:
        print(f"\n== {name}", flush=True)
        # A process each, so that none starts with another's caches or its peak of memory.
        failed |= subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode
    return failed


sys.exit(main())
