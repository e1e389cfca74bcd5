"""Where the templates, styles and sample that come with Proofboard are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries these folders inside the package; a checkout has them at its top, being a board itself.
SHIPPED = _PACKAGE / "_shipped" if (_PACKAGE / "_shipped").is_dir() else _PACKAGE.parents[1]
