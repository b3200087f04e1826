"""Checks `judge new` and `judge add` on every page in a file of LeetCode problems.

Usage: leetcode_pages.py JUDGE PAGES.jsonl

Each problem is made in a workspace of its own. Then one run of rustc checks all their crates,
as modules of one.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any


def check_page(judge: Path, workspace: Path, page: dict[str, Any]) -> Path:
    """Makes the problem and stores its examples. Gives the root file of its crate."""
    name = f"leetcode-{page['number']}"
    workspace.mkdir()
    (workspace / "Cargo.toml").write_text(
        '[workspace]\nresolver = "2"\nmembers = ["crates/*"]\n'
    )

    def run(arguments: list[str], text: str) -> None:
        subprocess.run(
            [judge, *arguments],
            cwd=workspace,
            input=text.encode(),
            stdout=subprocess.DEVNULL,
            check=True,
        )

    run(["new", name, "--starter", "-"], page["starter"])
    examples = list(enumerate(page["examples"], 1))
    run(["add", name], "".join(f"Example {n}:\n\n{it['page']}\n" for n, it in examples))
    for number, example in examples:
        stem = workspace / "samples" / name / f"sample-{number}"
        lines = stem.with_suffix(".in").read_text().splitlines()
        stored = (
            [json.loads(line) for line in lines],
            json.loads(stem.with_suffix(".out").read_text()),
        )
        if stored != (example["arguments"], example["answer"]):
            sys.exit(f"{name}: example {number} is stored as {stored}")
    return workspace / "crates" / name / "src/lib.rs"


def main() -> None:
    judge, file = (Path(argument).resolve() for argument in sys.argv[1:])
    pages = [json.loads(line) for line in file.read_text().splitlines()]
    with tempfile.TemporaryDirectory() as name:
        folder, modules = Path(name), ""
        for number, page in enumerate(pages):
            root = check_page(judge, folder / str(number), page)
            modules += f"#[path = {json.dumps(str(root))}] pub mod page_{number};\n"
        (folder / "all.rs").write_text(modules)
        flags = ["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Aunused"]
        subprocess.run(["rustc", *flags, "all.rs"], cwd=folder, check=True)
    print(f"{len(pages)} pages make crates that compile, with their examples")


if __name__ == "__main__":
    main()
