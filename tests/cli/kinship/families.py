"""Small families for the tests, and slow but plain ways of working out the right answers."""

import csv
import io
import json
from fractions import Fraction
from functools import lru_cache

from support.commands import CommandTest


class KinshipTest(CommandTest):
    def use(self, content, name="family"):
        """Makes this the family of the calls that follow."""
        self.family = ["--family", self.write(name, content).name]

    family = []

    def kinship(self, *arguments, **options):
        return self.run_command("kinship", *self.family, *arguments, **options)

    def say(self, *arguments, **options):
        return self.kinship(*arguments, **options).stdout

    def refusal(self, *arguments, **options):
        return self.kinship(*arguments, status=2, **options).stderr

    def relate(self, x, y, *options):
        return json.loads(self.say("relate", "--json", *options, x, y))

    def relate_all(self, pairs, *options):
        lines = self.say("relate", "--batch", "--json", *options,
                         stdin="".join(f"{x}\t{y}\n" for x, y in pairs))
        return [json.loads(line) for line in lines.splitlines()]

    def assert_names(self, expected):
        """`expected` maps "X Y" to what X is of Y."""
        found = self.relate_all(pair.split() for pair in expected)
        self.assertEqual({pair: each["name"] for pair, each in zip(expected, found)}, expected)

    def table(self, *arguments):
        return list(csv.reader(io.StringIO(self.say(*arguments))))

    def pairs(self, *arguments):
        return {(x, y) for _, x, y in self.table("pairs", "--ids", *arguments)[1:]}

    def check(self, **options):
        return json.loads(self.say("check", "--json", **options))


def gedcom(*records, head=""):
    """Lines may be separated by "|"."""
    text = "|".join(["0 HEAD", *filter(None, [head]), *records, "0 TRLR"])
    return text.replace("|", "\n") + "\n"


def people(names):
    """Records for "ann:F bob:M cy"."""
    return "|".join(f"0 @{name}@ INDI" + (f"|1 SEX {sex}" if sex else "")
                    for name, _, sex in (word.partition(":") for word in names.split()))


def household(husband, wife, children="", more=""):
    lines = [f"0 @F{husband}{wife}{children.replace(' ', '')}@ FAM"]
    lines += [f"1 {tag} @{who}@" for tag, who in (("HUSB", husband), ("WIFE", wife)) if who]
    lines += [f"1 CHIL @{child}@" for child in children.split()]
    return "|".join(lines + ([more] if more else []))


def pedigree_text(parents):
    return "id,father,mother\n" + "".join(
        f"{child},{father or 0},{mother or 0}\n" for child, (father, mother) in parents.items())


def random_pedigree(chance, size, reach=8):
    """Child to (father, mother), parents first: inbred, with selfing and unknown parents."""
    parents = {}
    for index in range(size):
        def pick():
            return (f"p{chance.randrange(max(0, index - reach), index)}"
                    if index > 1 and chance.random() < 0.85 else None)
        repeats = index and chance.random() < 0.3
        parents[f"p{index}"] = parents[f"p{index - 1}"] if repeats else (pick(), pick())
    return parents


def shuffled(chance, parents):
    return dict(chance.sample(list(parents.items()), len(parents)))


def kinship_by_recursion(parents):
    order = {person: index for index, person in enumerate(parents)}

    @lru_cache(maxsize=None)
    def kinship(x, y):
        if x is None or y is None:
            return Fraction(0)
        if order[x] < order[y]:
            return kinship(y, x)
        father, mother = parents[x]
        if x == y:
            return (1 + kinship(father, mother)) / 2
        return (kinship(father, y) + kinship(mother, y)) / 2
    return kinship


def lines_up(parents, person):
    yield (person,)
    for parent in set(parents[person]) - {None}:
        for line in lines_up(parents, parent):
            yield (person, *line)


def paths(parents, x, y):
    """(up_x, up_y, half, ancestor) for each path that passes nobody twice."""
    above_y = list(lines_up(parents, y))
    for a in lines_up(parents, x):
        for b in above_y:
            if a[-1] == b[-1] and len(set(a) & set(b)) == 1:
                below = [parents[line[-2]] for line in (a, b) if len(line) > 1]
                half = len(below) == 2 and all(below[0] + below[1]) and (
                    set(below[0]) != set(below[1]))
                yield len(a) - 1, len(b) - 1, half, a[-1]
