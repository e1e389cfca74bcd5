"""Reads the link checker's settings from the environment.

They belong to the machine that checks, so that no board's file can open its private network.
"""

import os
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, IPvAnyNetwork, ValidationError

from proofboard.files.fields import Strict, WebAddress
from proofboard.files.validation import faults
from proofboard.problems import InputError, Problem

PREFIX = "PROOFBOARD_LINKS_"

_Commas = BeforeValidator(lambda value: value.replace(",", " ").split() if isinstance(value, str) else value)


class LinkSettings(Strict):
    concurrency: int = Field(64, ge=1, le=256, description="how many URLs are checked at once, from 1 to 256")
    per_host: int = Field(2, ge=1, description="how many requests may be under way to one name, and to one address")
    host_gap: float = Field(0.25, ge=0, description="the seconds between the starts of two requests to one host")
    timeout: float = Field(
        15, gt=0, le=600, description="the seconds from connecting to the end of the headers, up to 600"
    )
    redirects: int = Field(10, ge=0, le=30, description="how many redirects are followed, up to 30")
    ports: Annotated[tuple[int, ...], _Commas] = Field(
        (80, 443, 8080, 8443), description="a list of the ports that a public host may be asked on"
    )
    allow: Annotated[tuple[IPvAnyNetwork, ...], _Commas] = Field(
        (), description="networks that may be reached on any port although they are not public, such as 10.1.0.0/16"
    )
    wayback: WebAddress = Field(
        "https://web.archive.org", description="the address of the Wayback Machine, whose CDX index is asked"
    )
    wayback_gap: float = Field(2.5, ge=0, description="the seconds between two requests to the Wayback Machine")
    wayback_pause: float = Field(60, ge=0, description="the seconds to wait after its 429")
    wayback_timeout: float = Field(60, gt=0, le=600, description="the seconds that a lookup there may take, up to 600")

    @classmethod
    def read(cls, **given: Any) -> "LinkSettings":
        """Takes each setting from `given`, or else from its PROOFBOARD_LINKS_ variable, or else from its default."""
        environment = {name: value for name in cls.model_fields if (value := os.environ.get(PREFIX + name.upper()))}
        try:
            return cls.model_validate(environment | given)
        except ValidationError as error:
            wrong = [(str(location[0]), fault) for location, fault in faults(error, cls)]
        named = ((name if name in given else PREFIX + name.upper(), fault) for name, fault in wrong)
        raise InputError(*(Problem(fault.message, fault.fix, field=name) for name, fault in named))
