"""`proofboard audit`: examines a version's items and gold before they are frozen.

A finding is a defect, which stops the version from opening unless it is accepted, or else advice. Open `run.py` first:
it calls each check in turn.
"""

from proofboard.versions.audit.report import Audit
from proofboard.versions.audit.run import audit, audit_folder

__all__ = ["Audit", "audit", "audit_folder"]
