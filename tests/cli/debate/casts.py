"""What the tests of debate share."""

from pathlib import Path

from support.commands import CommandTest

FIXTURES = Path(__file__).resolve().parent / "fixtures"

SENTENCES = ("candidate1_sentences.dat", "candidate2_sentences.dat")
INTERJECTIONS = ("candidate1_interjections.dat", "candidate2_interjections.dat")
PREFIXES = "prefix_expressions.dat"


def counted(lines):
    return f"{len(lines)}\n" + "".join(f"{line}\n" for line in lines)


class DebateTest(CommandTest):
    def cast(self, sentences, interjections=("...hm...",), prefixes=("Well,",), names=None,
             folder="cast"):
        """Writes a cast in which both candidates have the same lines."""
        for side in (0, 1):
            self.write(f"{folder}/{SENTENCES[side]}", counted(sentences))
            self.write(f"{folder}/{INTERJECTIONS[side]}", counted(interjections))
        self.write(f"{folder}/{PREFIXES}", "\n".join(prefixes))
        if names:
            self.write(f"{folder}/names.txt", "\n".join(names))
        return folder

    def say(self, *arguments, count=200, seed=1, data="cast"):
        return self.output("debate", "say", "--data", data, "--count", count, "--seed", seed,
                           *arguments).splitlines()

    def lines(self, file, folder="out"):
        """The lines of a counted file."""
        count, *lines = (self.folder / folder / file).read_text().splitlines()
        self.assertEqual(int(count), len(lines))
        return lines
