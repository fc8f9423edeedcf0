"""Fuzzes the readers, the core and the search under AddressSanitizer and UBSan.

The sanitized build, the corpus and any failing input are kept in build/fuzz. To replay one:

    make fuzz ARGS="pgn --replay build/fuzz/findings/pgn-crash-..."
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build" / "fuzz"
SOURCES = WORK / "sources"
TARGETS = ("fen", "moves", "record", "pgn", "link", "request", "search")
SANITIZERS = "-fsanitize=address,bounds,undefined -fno-sanitize-recover=all"


def build():
    """Copies keep their times, so a second run compiles only what has changed."""
    built = shutil.ignore_patterns("*.so", "__pycache__")
    for folder in ("chess_rules", "ai/chess_ai", "service/chess_service"):
        shutil.copytree(ROOT / folder, SOURCES / folder, ignore=built, dirs_exist_ok=True)
    for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy2(ROOT / name, SOURCES)
    # Asking the processor for its AVX needs libgcc, which is among the libraries left out.
    flags = {"CC": "gcc", "CFLAGS": f"{SANITIZERS} -DCHESS_NO_AVX"}
    flags["LDFLAGS"] = "-nodefaultlibs"  # atheris brings the sanitizers' runtime
    command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
    subprocess.run(command, cwd=SOURCES, env=os.environ | flags, check=True)


def fuzz(target, seconds, replay):
    folders = (SOURCES, SOURCES / "ai", SOURCES / "service", ROOT / "tests")
    environment = os.environ | {
        "LD_PRELOAD": str(Path(sysconfig.get_path("platlib"), "asan_with_fuzzer.so")),
        # Python frees little at exit, and GCC merges Cython's equal constant arrays.
        "ASAN_OPTIONS": "detect_leaks=0:detect_odr_violation=0:malloc_context_size=0",
        "UBSAN_OPTIONS": "print_stacktrace=1",
        "PYTHONMALLOC": "malloc",  # or the sanitizer could not see the ends of a board
        "PYTHONPATH": os.pathsep.join(map(str, folders)),
    }
    corpus, findings = WORK / "corpus" / target, WORK / "findings"
    corpus.mkdir(parents=True, exist_ok=True)
    findings.mkdir(exist_ok=True)
    command = [sys.executable, Path(__file__).with_name("targets.py"), target, corpus]
    command += [replay.resolve() if replay else corpus, f"-artifact_prefix={findings}/{target}-"]
    command += [f"-max_total_time={seconds}", "-timeout=20", "-max_len=1024", "-verbosity=0"]
    print(f"Fuzzing {target}.", flush=True)
    done = subprocess.run([*command, "-print_final_stats=1"], cwd=WORK, env=environment)
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("targets", nargs="*", help=f"default: {' '.join(TARGETS)}")
    parser.add_argument("--seconds", type=int, default=100, help="for each target")
    parser.add_argument("--replay", type=Path, help="run this input alone")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    build()
    targets = options.targets or TARGETS
    if failed := [name for name in targets if not fuzz(name, options.seconds, options.replay)]:
        sys.exit(f"Failed: {', '.join(failed)}. The inputs are in {WORK / 'findings'}.")


if __name__ == "__main__":
    main()
