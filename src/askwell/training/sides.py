"""When `ask` may take sides with a user's judge."""

from collections.abc import Sequence

from askwell.evidence.arrays import Array
from askwell.evidence.labelled import LabelledPair
from askwell.evidence.results import LABELS
from askwell.training.calibration import fit_side_confidence

FEWEST_TO_CALIBRATE = 50


def side_confidence(
    rows: Sequence[LabelledPair], held_out: Array, inherited: float | None
) -> float | None:
    """A few labels cannot test a bar. More can raise the inherited one, or rule sides out."""
    labels = [LABELS.index(row.label) for row in rows]
    if sum(row.stance != "neutral" for row in rows) < FEWEST_TO_CALIBRATE:
        return inherited
    bar = fit_side_confidence(held_out, labels)
    return None if bar is None else max(bar, inherited or 0)
