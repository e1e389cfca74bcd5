"""Examining a version's items and gold before they are frozen."""

from proofboard.versions.audit.report import Audit
from proofboard.versions.audit.run import audit, audit_folder

__all__ = ["Audit", "audit", "audit_folder"]
