"""`python -m recipes [STEP...]` builds the shipped models. With no step it runs them all."""

import argparse
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from recipes.work import Work, log


def _steps(data: Path, work: Work) -> dict[str, Callable[[], None]]:
    def step(function: str, *arguments: object) -> Callable[[], None]:
        module, name = function.split(".")
        return lambda: getattr(import_module(f"recipes.{module}"), name)(*arguments)

    languages, students = ("en", "zh"), ("intent", "fast")
    return {
        "evidence-rows": step("evidence_rows.prepare", data, work),
        "intent-rows": step("intent_rows.prepare", data, work),
        "search-rows": step("search_rows.prepare", data, work),
        "bases": step("bases.prepare", work),
        **{f"teach-intent-{code}": step("intent.teach", work, code) for code in languages},
        **{f"distil-{name}": step("intent.distil", work, name) for name in students},
        **{f"refine-{name}": step("refine.refine_intent", work, name) for name in students},
        **{f"mix-judge-{code}": step("evidence.mix", work, code) for code in languages},
        **{f"teach-judge-{code}": step("evidence.teach", work, code) for code in languages},
        **{f"distil-judge-{code}": step("evidence.distil", work, code) for code in languages},
        "refine-judge-zh": step("refine.refine_chinese_judge", work),
        **{f"train-search-{code}": step("search.train", work, code) for code in languages},
        **{f"ship-{name}": step("finish.ship_intent", work, name) for name in students},
        "ship-judge": step("finish.ship_judge", work),
        "ship-search": step("finish.ship_search", work),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m recipes", description=__doc__)
    parser.add_argument("steps", nargs="*", metavar="STEP")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--work", type=Path, default=Path("build/recipes"))
    parser.add_argument("--share", type=float, default=1.0, help="use this share of the rows")
    options = parser.parse_args()
    steps = _steps(options.data, Work(options.work, options.share))
    if unknown := set(options.steps) - set(steps):
        parser.error(f"no step {', '.join(unknown)}. The steps are: {', '.join(steps)}")
    for name in options.steps or steps:
        log(name)
        steps[name]()


main()
