"""Runs the examples in the README and the docs.

In a ```console block, "$ " starts a command, "> " continues it, and the other lines are what it
prints, with "..." standing for anything. The blocks of a page share one folder.
"""

import fnmatch
import glob
import re

from support.commands import ROOT, CommandTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    for block in re.findall(r"^```console\n(.*?)^```$", page.read_text(), re.M | re.S):
        for first, more, printed in re.findall(
                r"^\$ (.*\n)((?:>(?: .*)?\n)*)((?:(?!\$ ).*\n)*)", block, re.M):
            yield first + re.sub(r"^> ?", "", more, flags=re.M), printed


def tidy(text):
    return "\n".join(line.rstrip() for line in text.strip("\n").split("\n"))


def matches(printed, shown):
    pieces = re.split(r" *\.\.\.", shown)
    return fnmatch.fnmatchcase(printed, "*".join(map(glob.escape, pieces)))


def anchors(page):
    prose = re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class DocsTest(CommandTest):
    def test_examples_print_what_the_pages_show(self):
        count = 0
        for page in PAGES:
            folder = self.folder / page.stem
            folder.mkdir()
            for command, shown in examples(page):
                count += 1
                with self.subTest(page=page.name, command=command):
                    script = f"exec 2>&1\n{command}"
                    printed = tidy(self.output("bash", "-c", script, cwd=folder, status=None))
                    if not matches(printed, tidy(shown)):
                        self.assertEqual(printed, tidy(shown))
        self.assertGreater(count, len(PAGES))

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"^```.*?^```$|`[^`\n]*`", "", page.read_text(), flags=re.M | re.S)
            for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
