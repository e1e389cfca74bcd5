"""Work in a child process that dies if it takes too much memory or CPU time."""

import multiprocessing
import resource
from pathlib import Path

from conftest import require
from proofboard.problems import InputError, ServiceError

STATM = Path("/proc/self/statm")


def capped(work, megabytes=500, seconds=20):
    """What `work` returns, or the message with which it refuses. The caps are far above need, so no load trips them."""
    require(STATM.exists(), "Linux, to cap a process's memory")
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def child():
        size = int(STATM.read_text().split()[0]) * resource.getpagesize() + megabytes * 10**6
        for limit, value in {resource.RLIMIT_AS: size, resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}.items():
            resource.setrlimit(limit, (value, value))
        try:
            sender.send(work())
        except (InputError, ServiceError) as error:
            sender.send(str(error))

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    sender.close()
    try:
        with receiver:
            return receiver.recv()
    except EOFError:
        process.join()
        cause = "raised what the captured stderr shows" if process.exitcode > 0 else "was killed at a cap"
        raise AssertionError(f"the work {cause}") from None
    finally:
        process.join()
