"""`cmcalc report` on a million rows, as a whole process, beside its peer."""

import compileall
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.prediction_files import MAKERS, make_file, our_command, peer_command

# A child's peak memory starts from its parent's, so a small process does the measuring.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds of processor time, and peak megabytes."""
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
            path.unlink()
            library = "scikit-learn" if name == "scores.csv" else "PyCM"
            print(
                f"| {name} | pandas + {library} | {ours:.2f} | {peer:.2f} | {peer / ours:.1f} "
                f"| {our_memory:.0f} | {peer_memory:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
