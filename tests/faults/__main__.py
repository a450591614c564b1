"""A long run: `python -m tests.faults sqlite --faults 60 --moves 60000`."""

import argparse
import json
import sys
import time

from tests.faults.harness import run
from tests.faults.layouts import LAYOUTS

parser = argparse.ArgumentParser(prog="python -m tests.faults")
parser.add_argument("layout", choices=LAYOUTS)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--rooms", type=int, default=20)
parser.add_argument("--faults", type=int, default=60)
parser.add_argument("--moves", type=int, default=60_000)
parser.add_argument("--seconds", type=int, default=540, help="no fault is injected after this")
options = vars(parser.parse_args())

with LAYOUTS[options.pop("layout")]() as layout:
    began = time.monotonic()
    # The longest outlasts every time-out for a lock, so that commits fail as well as wait.
    report = run(layout, lengths=(0.5, 0.5, 1, 1, 2, 4, 11), **options)
    for server in layout.servers:
        sys.stderr.write(server.log)
print(json.dumps({"seconds": round(time.monotonic() - began), **vars(report)}, indent=2))
sys.exit(bool(report.findings))
