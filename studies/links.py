"""How much faster the link checker is than one URL at a time: python -m studies.links"""

import argparse
import time
from collections import Counter
from unittest.mock import patch

from proofboard.observers.links.settings import LinkSettings
from proofboard.teams.links import check_urls
from studies.loopback_web import Web


def timed(urls: list[str], settings: LinkSettings) -> float:
    start = time.monotonic()
    states = Counter(link.state for link in check_urls(urls, settings))
    assert states == {"live": len(urls)}, states
    return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--urls", type=int, default=5000)
    parser.add_argument("--hosts", type=int, default=100)
    parser.add_argument("--sample", type=int, default=200, help="how many are checked one at a time")
    given = parser.parse_args()
    with Web() as web, patch("socket.getaddrinfo", web.getaddrinfo):
        web.delay = 0.1
        hosts = [web.host(f"host{number}.test") for number in range(given.hosts)]
        urls = [f"{hosts[number % len(hosts)]}/200/{number}" for number in range(given.urls)]
        settings = LinkSettings.model_validate({"allow": "127.0.1.0/24", "wayback": web.host("archive.test")})
        before = time.process_time()
        together = timed(urls, settings)
        processor = time.process_time() - before
        starts: dict[str, list[float]] = {}
        for request in web.requests:
            starts.setdefault(request.address, []).append(request.time)
        rate = max((len(times) - 1) / (times[-1] - times[0]) for times in starts.values() if len(times) > 1)
        sample = urls[: given.sample]
        alone = timed(sample, settings.model_copy(update={"concurrency": 1, "host_gap": 0})) * len(urls) / len(sample)
    print(f"{len(urls):,} URLs on {len(hosts)} hosts, at 100 ms each: {together:.1f} s")
    print(f"Processor time for those, the hosts' included: {processor:.1f} s")
    print(f"One at a time, scaled from {len(sample):,} of them: {alone:.0f} s")
    print(f"Ratio: {alone / together:.1f}")
    print(f"Most requests under way at one host: {max(web.busiest.values())} (limit {settings.per_host})")
    print(f"Most requests a second at one host: {rate:.2f} (limit {1 / settings.host_gap:g})")


if __name__ == "__main__":
    main()
