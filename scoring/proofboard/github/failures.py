"""Words a failure of the board, of a service or of Proofboard itself so that it is fit for a public log or comment."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from proofboard.github.outcomes import CheckOutcome, Ending
from proofboard.problems import InputError, ServiceError
from proofboard.text.report import Report, problems_report


@contextmanager
def hide_exception_text() -> Iterator[None]:
    """Turns an unforeseen exception into a ServiceError that gives only its type and place.

    The exception's own text could hold sealed gold, or a team's text.
    """
    try:
        yield
    except (InputError, ServiceError):
        raise
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = error.strerror if isinstance(error, OSError) and error.errno else type(error).__name__
        raise ServiceError(f"Proofboard failed ({cause} at {Path(frame.filename).name}:{frame.lineno})") from None


def failure_outcome(error: InputError | ServiceError, root: Path) -> CheckOutcome:
    """Makes the outcome of a check that failed through no fault of the team."""
    if isinstance(error, ServiceError):
        return CheckOutcome(Ending.FAILED, Report([f"The cause: {error.kind}."]))
    return CheckOutcome(
        Ending.FAILED, Report(["The board itself needs mending:"]) + problems_report(error.problems, root)
    )
