"""Sets Askwell up in .venv, and runs it.

python3 run.py ask QUESTION PATH    any askwell command
python3 run.py test [ARGUMENT...]   the tests, with arguments for pytest
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install again only when pyproject.toml has changed."""
    wanted = (ROOT / "pyproject.toml").read_bytes()
    record = ENVIRONMENT / f"installed{extras}.toml"
    if record.exists() and record.read_bytes() == wanted:
        return
    print(f"Installing Askwell into {ENVIRONMENT} ...", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. pip's message is above.")
    record.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("[dev]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([PYTHON, "-m", "askwell", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
