"""Decides which addresses a stranger's URL may lead to, so that a link check cannot reach a private network."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from proofboard.observers.links.settings import LinkSettings
from proofboard.observers.links.target import Address, RefusedUrlError, Target

_UNICAST, _NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
_SPECIAL = [
    ip_network(network)
    for network in (
        "168.63.129.16/32",  # Azure's host agent, which GitHub's runners can reach
        "192.0.0.0/24",  # `is_global` lets most of it through in some Pythons
        "192.88.99.0/24",  # 6to4 relays
        "2001::/23",  # Teredo, among others
        "2002::/16",  # 6to4
        "3fff::/20",  # Documentation
    )
]
_LOCAL_NAMES = (".localhost", ".local", ".internal", ".home.arpa", ".onion")
_NO_SUCH_NAME = {socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)}


class LookupFailedError(Exception):
    """The resolver gave nothing to connect to. That may be the host's doing, or the resolver's."""


class NoSuchHostError(LookupFailedError):
    pass


class NotPublicError(LookupFailedError):
    pass


def is_public(address: Address) -> bool:
    """Whether an address is on the public internet. One that maps to IPv4, as by NAT64, is judged as that address."""
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in _UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in each for each in _SPECIAL)


def is_local_name(host: str) -> bool:
    return "." not in host or host.endswith(_LOCAL_NAMES)


def resolve(name: str) -> list[Address]:
    """Looks up a name's addresses. Raises `NoSuchHostError` if it has none, or else `LookupFailedError` on failure."""
    try:
        # The last dot keeps the resolver from trying this machine's own search domains.
        records = socket.getaddrinfo(name if is_local_name(name) else f"{name}.", None, type=socket.SOCK_STREAM)
    except OSError as error:
        if isinstance(error, socket.gaierror) and error.errno in _NO_SUCH_NAME:
            raise NoSuchHostError("no such host") from None
        raise LookupFailedError("the name server failed") from None
    return list(dict.fromkeys(ip_address(record[4][0]) for record in records))


def permitted_addresses(target: Target, settings: LinkSettings) -> list[Address]:
    """Lists the target's addresses that may be connected to, and raises if there are none.

    Nothing may look the name up again, as it could then give other addresses.
    """
    usual_port = target.port in settings.ports
    if not settings.allow:
        if not usual_port:
            raise RefusedUrlError("its port is not one of the web's")
        if target.literal is None and is_local_name(target.host):
            raise RefusedUrlError("its host is not public")
    addresses = resolve(target.host) if target.literal is None else [target.literal]
    permitted = [
        address
        for address in addresses
        if any(address in network for network in settings.allow) or (usual_port and is_public(address))
    ]
    if permitted:
        return permitted
    if any(map(is_public, addresses)):
        raise RefusedUrlError("its port is not one of the web's")
    if target.literal is not None:
        raise RefusedUrlError("its address is not public")
    raise NotPublicError("refused, as its address is not public")
