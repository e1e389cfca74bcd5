"""`SHIPPED` is the folder that holds the templates, styles and sample that come with Proofboard."""

from proofboard.source_code import PACKAGE

# A wheel carries these folders inside the package; a checkout has them at its top, being a board itself.
SHIPPED = PACKAGE / "_shipped" if (PACKAGE / "_shipped").is_dir() else PACKAGE.parents[1]
