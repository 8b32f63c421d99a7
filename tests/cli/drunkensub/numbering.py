"""What the tests of drunkensub share."""

import itertools
import re

from support.commands import CommandTest


def numbered(text, key):
    """The right result of `drunkensub FILE KEY`, for bytes."""
    counter = itertools.count(1)
    return re.sub(re.escape(key), lambda match: b"%s(%d)" % (match[0], next(counter)), text)


class NumberingTest(CommandTest):
    def drunkensub(self, *arguments, **options):
        return self.run_command("drunkensub", *arguments, **options)

    def edited(self, text, key, *options):
        """What the job makes of a file, which must also be what it makes of standard input."""
        path = self.write("file", text)
        inode = path.stat().st_ino
        piped = self.drunkensub(*options, "-", key, stdin=text, binary=True).stdout
        result = self.drunkensub(*options, path, key)
        self.assertEqual((result.stdout, result.stderr), ("", ""))
        self.assertEqual(path.stat().st_ino, inode)
        self.assertEqual(path.read_bytes(), piped)
        return piped if isinstance(text, bytes) else piped.decode()

    def refused(self, text, key, *options, **how):
        """The message of a job that must fail, and leave the file untouched."""
        path = self.write("file", text)
        before = path.read_bytes(), path.stat().st_mtime_ns, sorted(self.folder.iterdir())
        message = self.error("drunkensub", *options, "file", key, **how)
        after = path.read_bytes(), path.stat().st_mtime_ns, sorted(self.folder.iterdir())
        self.assertTrue(before == after, "the file or its folder changed")
        return message
