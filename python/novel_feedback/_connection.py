"""One `novel-feedback loop` process, which answers each JSON line with another."""

import contextlib
import json
import os
import subprocess
import weakref

from ._command import Json, ended, program


class Connection:
    """The process ends with this object. If Python is killed, it ends because its input does."""

    def __init__(self, folder: str) -> None:
        # In a session of its own, so that Ctrl-C at a prompt or in a notebook does not reach it.
        self._process = subprocess.Popen(
            [*program(), "loop"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder,
            start_new_session=True,
        )
        self._owner = os.getpid()
        self._finalizer = weakref.finalize(self, _end, self._process, self._owner)

    @property
    def usable(self) -> bool:
        """A forked child must not share its parent's pipes."""
        return self._finalizer.alive and self._owner == os.getpid()

    def ask(self, request: Json) -> Json:
        line = json.dumps(request).encode() + b"\n"
        assert self._process.stdin and self._process.stdout
        try:
            with contextlib.suppress(BrokenPipeError):
                self._process.stdin.write(line)
                self._process.stdin.flush()
            answer = self._process.stdout.readline()
            if not answer.endswith(b"\n"):
                raise ended(self._process.wait())
        except BaseException:
            # After an interrupt, the next request would be given this one's reply.
            self.close()
            raise
        reply: Json = json.loads(answer.decode())
        return reply

    def close(self) -> None:
        self._finalizer()


def _end(process: "subprocess.Popen[bytes]", owner: int) -> None:
    if owner == os.getpid():
        # It has nothing to save. Leaving the block closes the pipes and waits for it.
        with contextlib.suppress(BrokenPipeError), process:
            process.kill()
