"""Processes that do the studio's jobs, so that the server always answers and a job can be ended."""

import asyncio
import struct
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from fabgen.studio.guard import Refused

#: Before a request, the lengths of its job's name, its folder and its body.
REQUEST = struct.Struct("<III")
#: Before a reply, its HTTP status and its length.
REPLY = struct.Struct("<IQ")
_WORKER = "import sys; sys.path[:] = sys.argv[1:]; import fabgen.studio.jobs as j; j.work()"
#: An unwanted job that ends within this time costs less than a new process would.
_SECONDS_OF_GRACE = 0.5


class Workers:
    """At most ``most`` processes, each with one job at a time, for at most ``seconds``."""

    def __init__(self, most: int, seconds: float) -> None:
        self._seconds = seconds
        self._places = asyncio.Semaphore(most)
        self._idle: list[Process] = []
        self._all: set[Process] = set()

    async def add(self) -> None:
        """Start a process before it is needed, as it takes a second to warm up."""
        # In a session of its own, a worker does not hear Ctrl-C. The server stops it.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", _WORKER, *sys.path),
            stdin=PIPE,
            stdout=PIPE,
            start_new_session=True,
        )
        self._all.add(process)
        self._idle.insert(0, process)

    async def run(self, job: str, body: bytes, folder: str = "") -> tuple[int, bytes]:
        """A status and a reply. When this is cancelled, the job has ended before it returns."""
        async with self._places:
            self._idle = [process for process in self._idle if process.returncode is None]
            if not self._idle:
                await self.add()
            process = self._idle.pop()
            talk = asyncio.ensure_future(_ask(process, job.encode(), folder.encode(), body))
            try:
                await asyncio.wait([talk], timeout=self._seconds)
            except asyncio.CancelledError:
                await asyncio.wait([talk], timeout=_SECONDS_OF_GRACE)
                raise
            finally:
                in_time = talk.done()
                if reply := talk.result() if in_time else None:
                    self._idle.append(process)
                else:
                    talk.cancel()
                    await self._end(process)
            if reply:
                return reply
            why = "ran out of memory or failed" if in_time else f"took over {self._seconds:g} s"
            raise Refused(503, f"The work {why}. Make the design smaller, or use fabgen build.")

    async def close(self) -> None:
        for process in list(self._all):
            await self._end(process, replace=False)

    async def _end(self, process: Process, replace: bool = True) -> None:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        known = process in self._all
        self._all.discard(process)
        if known and replace and not self._idle:
            await self.add()


async def _ask(process: Process, *request: bytes) -> tuple[int, bytes] | None:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(REQUEST.pack(*map(len, request)) + b"".join(request))
        await process.stdin.drain()
        status, length = REPLY.unpack(await process.stdout.readexactly(REPLY.size))
        return status, await process.stdout.readexactly(length)
    except (OSError, asyncio.IncompleteReadError):
        return None
