"""`cmcalc report` on a million rows, as a whole process, beside its peer."""

import compileall
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.prediction_files import MAKERS, make_file, our_command, peer_command

# A child's peak memory starts from its parent's, so a small process does the measuring.
_MEASURE = """
import resource, subprocess, sys, timeit
run = lambda: subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
seconds = min(timeit.repeat(run, number=1, repeat=3))
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(seconds, peak * (1 if sys.platform == "darwin" else 1024))
"""
# The least that a Python process can do: count what follows each id, with no checks.
_BARE_LOOP = """
import collections, re, sys
counts, file = collections.Counter(), open(sys.argv[1], "rb")
while block := file.read(2**16) + file.readline():
    counts.update(re.findall(b",.*", block))
"""


def measure(command: list[str]) -> tuple[float, float]:
    """The best of three runs, in seconds, and peak megabytes."""
    printed = subprocess.check_output([sys.executable, "-c", _MEASURE, *command], text=True)
    seconds, peak = map(float, printed.split())
    return seconds, peak / 10**6


def main() -> None:
    # Installed packages come as bytecode, the peers included.
    compileall.compile_dir(Path(__file__).parents[2] / "pycore", quiet=1)
    print("| 1 million rows | Peer | Ours, s | Peer, s | Times faster | Ours, MB | Peer, MB |")
    print("|---|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name in MAKERS:
            path = make_file(Path(folder), name)
            ours, our_memory = measure(our_command(path))
            peer, peer_memory = measure(peer_command(path))
            library = "scikit-learn" if name == "scores.csv" else "PyCM"
            print(
                f"| {name} | pandas + {library} | {ours:.2f} | {peer:.2f} | {peer / ours:.1f} "
                f"| {our_memory:.0f} | {peer_memory:.0f} |",
                flush=True,
            )
        bare, _ = measure([sys.executable, "-c", _BARE_LOOP, str(Path(folder, "plain.csv"))])
    print(f"\nA bare counting loop on plain.csv, with no checks and no report: {bare:.2f} s.")


if __name__ == "__main__":
    main()
