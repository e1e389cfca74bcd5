"""Our own failures, in words that are fit for a public log or comment."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from proofboard.github.outcomes import CheckOutcome, Ending
from proofboard.problems import InputError, ServiceError
from proofboard.text.report import Report, problems_report


@contextmanager
def discreetly() -> Iterator[None]:
    """An unforeseen exception is told by its type and place. Its own words could be sealed gold, or a team's text."""
    try:
        yield
    except (InputError, ServiceError):
        raise
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = error.strerror if isinstance(error, OSError) and error.errno else type(error).__name__
        raise ServiceError(f"Proofboard failed ({cause} at {Path(frame.filename).name}:{frame.lineno})") from None


def failed(error: InputError | ServiceError, root: Path) -> CheckOutcome:
    if isinstance(error, ServiceError):
        return CheckOutcome(Ending.FAILED, Report([f"The cause: {error.kind}."]))
    return CheckOutcome(
        Ending.FAILED, Report(["The board itself needs mending:"]) + problems_report(error.problems, root)
    )
