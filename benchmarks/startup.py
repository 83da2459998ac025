"""How long `shadowtable roll` takes, from starting the process to its end."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 30


def once() -> float:
    start = time.perf_counter()
    subprocess.run(
        [Path(sys.executable).with_name("shadowtable"), "roll", "12"], check=True, capture_output=True
    )
    return time.perf_counter() - start


if __name__ == "__main__":
    times = [once() for _ in range(RUNS)]
    print(f"shadowtable roll, {RUNS} runs: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")
