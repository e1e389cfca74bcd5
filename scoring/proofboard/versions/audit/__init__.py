"""Examining a version's items and gold before they are frozen."""

from proofboard.versions.audit.examining import audit, audit_folder
from proofboard.versions.audit.outcome import Audit

__all__ = ["Audit", "audit", "audit_folder"]
