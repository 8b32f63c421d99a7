"""A command on a pseudo-terminal, for tests of prompts, colour and progress."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

from support.commands import PATIENCE_SECONDS


class Terminal:
    def __init__(self, test, *arguments, **environment):
        self.test = test
        self.screen = b""
        self.seen = 0
        self.keyboard, device = os.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        self.process = subprocess.Popen(
            [str(a) for a in arguments], stdin=device, stdout=device, stderr=device,
            cwd=test.folder, start_new_session=True,
            env={**test.environment, "TERM": "xterm", "NO_COLOR": "", **environment},
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(device)
        test.addCleanup(self.close)

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def edit(self, keys):
        """Types once the line editor is listening. Before that, the kernel would act on Ctrl-D."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while termios.tcgetattr(self.keyboard)[3] & termios.ICANON:
            self.test.assertTrue(self.process.poll() is None and time.monotonic() < deadline)
            time.sleep(0.005)
        self.type(keys)

    def interrupt(self):
        """Types Ctrl-C once the command is waiting, so that the signal finds it in its read."""
        status = Path(f"/proc/{self.process.pid}/stat")
        while status.read_text().rpartition(")")[2].split()[0] in "RD":
            time.sleep(0.005)
        self.edit("\x03")

    def expect(self, text):
        """Waits for `text`, and returns all that appeared up to its end since the last call."""
        while (found := self.screen.find(text.encode(), self.seen)) < 0:
            if not self._read():
                self.test.fail(f"{text!r} did not appear in {self.screen[self.seen:]!r}")
        start, self.seen = self.seen, found + len(text.encode())
        return self.screen[start:self.seen].decode()

    def wait(self):
        """The exit status."""
        while self._read():
            pass
        return self.process.wait(PATIENCE_SECONDS)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)

    def _read(self):
        if not select.select([self.keyboard], [], [], PATIENCE_SECONDS / 10)[0]:
            return False
        try:
            data = os.read(self.keyboard, 65536)
        except OSError:
            return False
        self.screen += data
        return bool(data)
