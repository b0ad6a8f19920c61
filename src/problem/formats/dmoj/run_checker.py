"""Runs a checker program for DMOJ, whose own sandbox lets a checker neither write a file nor start a process."""

import hashlib
import subprocess
import tempfile
from pathlib import Path

from dmoj.judgeenv import get_problem_root  # type: ignore[import-not-found]
from dmoj.result import CheckerResult  # type: ignore[import-not-found]

COMPILERS = {".cpp": ["g++", "-O2", "-std=gnu++17"], ".c": ["gcc", "-O2"], ".rs": ["rustc", "-O", "--edition=2021"]}


def compiled(source: Path) -> Path:
    """Builds the source once, into a folder of the judge's own user."""
    folder = Path.home() / ".cache" / "exported-checkers"
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / hashlib.sha256(source.read_bytes()).hexdigest()
    if not program.exists():
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            built = Path(scratch) / "checker"
            subprocess.run([*COMPILERS[source.suffix], str(source), "-o", str(built)], check=True)
            built.replace(program)
    return program


def check(
    process_output: bytes,
    judge_output: bytes,
    judge_input: bytes,
    point_value: float,
    problem_id: str,
    source: str,
    **_: object,
) -> CheckerResult:
    """The checker gets the input, the answer and the output, and prints a share from 0 to 1."""
    program = compiled(Path(get_problem_root(problem_id)) / source)
    with tempfile.TemporaryDirectory() as scratch:
        files = {"input": judge_input, "answer": judge_output, "output": process_output}
        for name, contents in files.items():
            (Path(scratch) / name).write_bytes(contents)
        said = subprocess.run([program, *files], cwd=scratch, capture_output=True, check=True, timeout=30)
    share = float(said.stdout)
    return CheckerResult(share > 0, share * point_value, feedback=said.stderr.decode(errors="replace")[:100])
