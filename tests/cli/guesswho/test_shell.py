"""The knowledge base, through its shell."""

import itertools
import json
import random

from keys import GuessTest, Sample
from support.commands import capped, outside
from support.terminal import Terminal

OPERATORS = {"&": lambda a, b: a and b, "|": lambda a, b: a or b, "^": lambda a, b: a != b,
             "=>": lambda a, b: b or not a, "<=>": lambda a, b: a == b}


def random_formula(chance, atoms, depth=2):
    """Its text, and a function that evaluates it in a world."""
    if depth == 0 or chance.random() < 0.3:
        text, holds = chance.choice(atoms)
        return (text, holds) if chance.random() < 0.6 else (f"~({text})", lambda w: not holds(w))
    (left, a), (right, b) = (random_formula(chance, atoms, depth - 1) for _ in range(2))
    sign = chance.choice(list(OPERATORS))
    return f"({left} {sign} {right})", lambda world: OPERATORS[sign](a(world), b(world))


def verdict(worlds, facts, query):
    answers = {query(world) for world in worlds if all(fact(world) for fact in facts)}
    return "unknown" if len(answers) == 2 else "entailed" if True in answers else "refuted"


class AgainstTruthTables(GuessTest):
    def check(self, chance, atoms, worlds, *arguments):
        formulas = [random_formula(chance, atoms) for _ in range(12)]
        script = "".join(f"why {text}\ntell {text}\nfacts\n" for text, _ in formulas)
        lines = [json.loads(line) for line in self.shell(script, "--json", *arguments, status=None)]
        facts = {}
        for (_, holds), why, tell, listed in zip(formulas, lines[::3], lines[1::3], lines[2::3],
                                                 strict=True):
            expected = verdict(worlds, facts.values(), holds)
            self.assertEqual(why["result"], expected, script)
            self.assertEqual(tell["result"], "refused" if expected == "refuted" else "ok")
            for reasons in (why["facts"], tell.get("facts", why["facts"])):
                self.assertEqual(verdict(worlds, [facts[r] for r in reasons], holds), expected)
                for spared in reasons:
                    self.assertEqual(verdict(worlds, [facts[r] for r in reasons if r != spared],
                                             holds), "unknown")
            facts.update({text: holds for text in listed["result"] if text not in facts})

    def test_free_propositions(self):
        chance = random.Random(1)
        atoms = [(name, lambda world, name=name: world[name]) for name in "PQRST"]
        worlds = [dict(zip("PQRST", bits)) for bits in itertools.product([False, True], repeat=5)]
        for _ in range(40):
            self.check(chance, atoms, worlds, "--no-table")

    def test_tables_with_uncertain_cells(self):
        chance = random.Random(2)
        for _ in range(40):
            sample = Sample(chance, 8, uncertain=True)
            atoms = [(f'{c} = "{v}"', lambda world, c=c, v=v: world[c] == v)
                     for c in sample.columns for v in sorted(sample.values(c), key=str)]
            atoms.append(("r1", lambda world: world["name"] == "r1"))
            worlds = [{**cells, "name": name} for row, name in enumerate(sample.names)
                      for cells in sample.completions(row, unlisted=[6])]
            self.check(chance, atoms, worlds, self.table(sample.csv()), "--either=/")

    def test_outside_cases(self):
        for line in outside("expected/entailment.tsv").read_text().splitlines()[1:]:
            _, facts, query, expected = line.split("\t")
            script = "".join(f"tell {fact}\n" for fact in facts.split(";") if fact)
            self.assertEqual(self.shell(f"{script}know {query}\n", "--no-table"), [expected], line)


class Commands(GuessTest):
    def test_ask_tells_nothing(self):
        script = "ask hat & ~(hair color = brown)\nask Claire\nask name != claire\nknow hat\n"
        self.assertEqual(self.shell(script, "--secret=claire"),
                         ["true", "true", "false", "unknown"])

    def test_vars_tell_and_retract(self):
        script = ("# who?\n\nvars hatt\ntell HAT\ntell female\nvars\nvars glasses\nretract (hat)\n"
                  "facts\nretract 1\nfacts\nvars bald ∧ hat\nquit\nvars\n")
        self.assertEqual(self.shell(script, status=2),
                         ["CLAIRE, MARIA", "CLAIRE", "1. female", "none", "none"])

    def test_a_contradiction_is_refused_with_its_conflict(self):
        self.assertEqual(self.shell("tell ~beard\ntell hat\ntell bald\nknow bald\n", status=1),
                         ["refused: bald contradicts", "  hat", "refuted"])

    def test_best_ends_with_names(self):
        self.assertEqual(self.shell("tell mustache & black\nbest\ntell ~alex\nbest\n"),
                         ["NAME = ALEX", "nothing to ask: it is MAX"])

    def test_comparisons(self):
        table = self.table("name,legs\neel,0\nhen,2\ncat,4\nodd,n/a\n")
        script = "".join(f"vars legs {t}\n" for t in ("<= 2", "> 2", "= 4.0", "!= 4", "= n/a"))
        self.assertEqual(self.shell(script, table),
                         ["eel, hen", "cat", "cat", "eel, hen, odd", "odd"])

    def test_errors_have_a_line_and_a_caret(self):
        for line, column, message in (
                ("ask hat & & bald", 11, ""), ("tell hatt", 6, "did you mean 'HAT'"),
                ("vars eyes = green", 13, "it has 'Brown', 'Blue'"), ("ask brown", 5, "of both"),
                ("know eyes", 6, "not a yes/no column"), ("tel hat", 1, "did you mean 'tell'"),
                ("ask hat(?x)", 5, "no variables"), ("why", 4, "needs a formula")):
            error = self.error("guesswho", "shell", stdin=f"tell hat\n{line}\n")
            self.assertIn(f":2:{column}: ", error)
            self.assertIn(message, error)
            self.assertTrue(error.endswith(f"  {line}\n  {' ' * (column - 1)}^\n"), error)

    def test_old_queries_do_not_change_answers(self):
        script = "tell A => B\ntell A\n" + "know (B | C) & (D => B)\n" * 1500 + "why B\n"
        self.assertEqual(self.shell(script, "--no-table"),
                         ["entailed"] * 1500 + ["entailed by", "  A => B", "  A"])

    def test_too_many_facts_are_refused(self):
        table = self.table("name,size\na,5\nb,7\nc,9\n")
        script = "".join(f"tell size < {100 + n}\n" for n in range(10001))
        self.assertIn(":10001: the limit is 10000 facts",
                      self.error("guesswho", "shell", table, stdin=script, preexec_fn=capped(300)))

    def test_completion_and_history_on_a_terminal(self):
        terminal = Terminal(self, "guesswho", "shell", "--secret=Tom")
        terminal.expect("guesswho> ")
        terminal.edit("ask glas\t\n")
        terminal.expect("true")
        terminal.edit("\x1b[A & hat\n")
        terminal.expect("false")
        terminal.edit("ask hair color = bla\t & eyes != br\t\n")
        terminal.expect("true")
        terminal.edit("\x04")
        self.assertEqual(terminal.wait(), 0)
