"""A failed allocation, a full disk or a closed pipe gives exit 2, or else the whole result."""

import itertools
import os
import resource
import shutil
import unittest

from support.commands import BUILD, SANITIZED, CommandTest
from support.jobs import FILES, JOBS


class FaultTest(CommandTest):
    def attempt(self, command, stdin, **options):
        """Runs a job on fresh files. Gives its result, and every file afterwards."""
        work = self.folder / "work"
        shutil.rmtree(work, ignore_errors=True)
        for name, content in FILES.items():
            self.write(f"work/{name}", content)
        result = self.run_command(*command, stdin=stdin, cwd=work, status=None, **options)
        return result, {str(path.relative_to(work)): path.read_bytes()
                        for path in work.rglob("*") if path.is_file()}

    def assert_refused_or_whole(self, attempt, clean):
        (result, files), (clean_result, clean_files) = attempt, clean
        if result.returncode == 0:
            self.assertEqual((result.stdout, files), (clean_result.stdout, clean_files))
            return
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertTrue(result.stderr)
        for name, content in files.items():
            self.assertIn(content, (FILES.get(name, "").encode() or None, clean_files.get(name)))

    @unittest.skipIf(SANITIZED, "the sanitizers bring an allocator of their own")
    def test_each_allocation_may_fail(self):
        marker = self.folder / "failed"
        self.environment.update(LD_PRELOAD=str(BUILD / "lib" / "libfail_allocation.so"),
                                FAIL_MARKER=str(marker))
        for command, stdin, _ in JOBS:
            self.environment["FAIL_ALLOCATION"] = "0"
            clean = self.attempt(command, stdin)
            for number in itertools.count(1):
                self.environment["FAIL_ALLOCATION"] = str(number)
                attempt = self.attempt(command, stdin)
                if not marker.exists():
                    break
                marker.unlink()
                with self.subTest(command=command, allocation=number):
                    self.assert_refused_or_whole(attempt, clean)
            self.assertGreater(number, 1)

    def test_files_may_not_grow(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (45, 45))

        for command, stdin, _ in JOBS:
            with self.subTest(command=command):
                self.assert_refused_or_whole(self.attempt(command, stdin, preexec_fn=limit),
                                             self.attempt(command, stdin))

    def test_standard_output_may_be_full_or_closed(self):
        reader, closed_pipe = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, closed_pipe)
        for command, stdin, printed in JOBS:
            if not printed:
                continue
            with self.subTest(command=command), open("/dev/full", "wb") as full:
                result, _ = self.attempt(command, stdin, stdout=full)
                self.assertEqual(result.returncode, 2)
                self.assertIn("No space left", result.stderr)
                result, _ = self.attempt(command, stdin, stdout=closed_pipe)
                self.assertEqual(result.returncode, 2)
                self.assertNotIn("pipe", result.stderr)
