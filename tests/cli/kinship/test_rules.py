"""Users' own rules."""

import random
from itertools import product

from families import KinshipTest, pedigree_text, random_pedigree, shuffled

ANCESTOR_FORMS = [
    "ancestor(?x, ?y) <=> parent(?x, ?y) | exists ?z: parent(?x, ?z) & ancestor(?z, ?y)",
    "ancestor(?x, ?y) <=> parent(?x, ?y) | ancestor(?x, ?z) & parent(?z, ?y)",
    "parent(?x, ?y) => ancestor(?x, ?y)\nancestor(?x, ?z) & ancestor(?z, ?y) => ancestor(?x, ?y)",
    "ancestor(?a, ?d) <=> ?a != ?d & (parent(?a, ?d) | parent(?a, ?z) & ancestor(?z, ?d))",
    "ancestor(?x, ?y) <=> ∃?z: parent(?x, ?z) ∧ (?z = ?y ∨ ancestor(?z, ?y))",
]


class RulesTest(KinshipTest):
    def define(self, text):
        self.write("rules", text)
        self.family = [*self.family[:2 * ("--family" in self.family)], "--rules", "rules"]


class Syntax(RulesTest):
    def test_forms_of_one_rule(self):
        for text in [
            "uncle(?x, ?y) <=> exists ?p: brother(?x, ?p) & parent(?p, ?y)",
            "brother(?x, ?p) & parent(?p, ?y) => uncle(?x, ?y)",
            "exists ?p: brother(?x, ?p) & parent(?p, ?y) => uncle(?x, ?y).",
            "version 1\r\n% a comment\r\nUNCLE(?X, ?y) iff brother(?x, ?p) and parent(?p, ?Y);\r\n",
            "uncle(?x, ?y) <=>  # who's\n    brother(?x, ?p)\n    # and\n    & parent(?p, ?y)\n",
            "  uncle(?x, ?y) <=> (brother(?x, ?p) &\n  parent(?p, ?y)\n)\n  _other(Max)\n",
            "uncle(?x, ?y) <=> nephew(?y, ?x) & male(?x). "
            "uncle(?x, ?y) <=> niece(?y, ?x) & male(?x).",
            "uncle(?x,?y) ⇔ ∃?p (brother(?x,?p) ∧ parent(?p,?y))".encode("utf-16"),
        ]:
            with self.subTest(text):
                self.define(text)
                self.assertEqual(self.say("ask", "who are the uncles of Max?"), "Alfred\nBernard\n")

    def test_facts(self):
        self.define("godparent(Tom, Max)\ngodparent(Susan, Max)\nknight(Tom)\n"
                    "witness(Joe, Paul, Anne)\nwitness(?x, Sam, Susan) <=> brother(?x, Sam)\n"
                    "godfather(?x, ?y) <=> godparent(?x, ?y) & male(?x) & knight(?x)\n")
        self.assertEqual(self.table("pairs")[-3:], [
            ["Godparent", "Susan", "Max"], ["Godparent", "Tom", "Max"],
            ["Godfather", "Tom", "Max"]])
        self.assertEqual(self.say("ask", "witness(?w, ?a, Susan)"), "Paul\tSam\nAlex\tSam\n")
        self.assertEqual(self.say("ask", "witness(Joe, ?a, ?b)"), "Paul\tAnne\n")
        self.assertIn("  godparent(Tom, Max)\n", self.say("why", "godfather(Tom, Max)"))

    def test_extending_and_redefining(self):
        self.define("parent(Alex, Robert)\n")
        self.assertEqual(self.say("ask", "father(?x, Robert)"), "Alex\nHerman\n")
        self.define("sibling(?x, ?y) <=> mother(?m, ?x) & mother(?m, ?y) & glasses(?x)\n")
        self.assertEqual(self.say("ask", "brother(?x, Paul)"), "Sam\n")

    def test_a_lone_variable_is_mentioned(self):
        self.define("childless(?x) <=> ~parent(?x, ?c)\n"
                    "uncle(?x, ?y) <=> brother(?x, ?p) & parent(?q, ?y)\n")
        self.assertEqual(self.kinship("check").stderr.splitlines(), [
            f"kinship: rules:2: warning: ?{name} occurs only once; if it means anybody, "
            f"write ?_{name}" for name in "pq"])

    def test_each_blank_variable_is_somebody_else(self):
        self.assertEqual(self.say("ask", "mother(?x, ?_) & parent(?_, ?x)"), "Maria\nClaire\n")

    def test_helpers_are_not_listed(self):
        self.define("_near(?x, ?y) <=> parent(?x, ?y)\n")
        self.assertEqual(self.table("pairs")[-1][0], "Great-Grandfather")

    def test_variable_under_negation(self):
        self.define("childless(?x) <=> ~parent(?x, ?child)\n")
        self.assertEqual(self.say("ask", "childless(?x) & parent(Anita, ?x)"), "Alex\n")
        self.assertIn("not (parent(?x, ?child)), for Alex", self.say("why", "childless(Alex)"))

    def test_mistakes_have_a_line_and_a_caret(self):
        self.define("# first\n\nuncle(?x, ?y) <=>\n    brothr(?x, ?p) & parent(?p, ?y)\n")
        self.assertEqual(self.refusal("pairs"),
                         "kinship: rules:4:5: no relationship or trait is called 'brothr'; did you "
                         "mean 'brother'?\n      brothr(?x, ?p) & parent(?p, ?y)\n      ^\n")
        for text, message in {
            "a(?x, ?y) <=> parent(?x, ?y) &": "rules:1:31:",
            "a(?x, ?y) <=> parent(?x, ?z)": "rules:1:7: no condition says anything about ?y",
            "a(?x) <=> male(?x)\nb(?x) <=> a(?x, ?x)": "rules:2:11: 'a' takes 1 person, not 2",
            "a(?x) <=> ~b(?x)\nb(?x) <=> a(?x)": "rules:1:12: a relationship cannot depend on its",
            "male(?x) & female(?x)": "a rule is",
            "a(X, Y) :- parent(X, Y).": "a rule looks like",
            "a(Max, Maxx)": "did you mean 'Max'?",
            "a(Max, Max)": "nobody is their own relative",
            "version 2": "only version 1",
        }.items():
            with self.subTest(text):
                self.define(text)
                self.assertIn(message, self.refusal("pairs"))


def fixpoint(step):
    pairs = set()
    while (more := step(pairs)) != pairs:
        pairs = more
    return pairs


def join(first, second):
    return {(x, z) for x, y in first for other, z in second if y == other}


def flip(pairs):
    return {(y, x) for x, y in pairs}


def distinct(pairs):
    return {(x, y) for x, y in pairs if x != y}


class AgainstSets(RulesTest):
    def start(self, seed):
        chance = random.Random(seed)
        self.parents = random_pedigree(chance, 24)
        self.use(pedigree_text(shuffled(chance, self.parents)))
        return {(p, child) for child, pair in self.parents.items() for p in pair if p}

    def assert_relation(self, name, expected):
        """Each choice of known arguments has a plan of its own."""
        self.assertEqual(self.pairs(name), expected)
        some = list(self.parents)[::5]
        questions = [f"{name}(?x, {y})" for y in some] + [f"?x = {x} & {name}(?x, {y})"
                                                          for x, y in product(some, some)]
        answers = [{x for x, other in expected if other == y} for y in some]
        answers += [{x} if (x, y) in expected else set() for x, y in product(some, some)]
        questions += [f"{name}({x}, {y}) & ?x = {x}" for x, y in product(some, some)]
        answers += answers[len(some):]
        lines = self.say(stdin="".join(f"{question}\ntrue\n" for question in questions))
        self.assertEqual([set(part.split()) for part in lines.split("true\n")[:-1]], answers)

    def test_built_in(self):
        for seed in range(4):
            parent = self.start(seed)
            sibling = distinct(join(flip(parent), parent))
            for name, expected in {
                "spouse": distinct(join(parent, flip(parent))), "sibling": sibling,
                "cousin": distinct(join(join(flip(parent), sibling), parent)),
                "great_grandparent": join(join(parent, parent), parent),
            }.items():
                with self.subTest(seed=seed, name=name):
                    self.assert_relation(name, expected)

    def test_ancestor_in_every_form(self):
        for seed, form in enumerate(ANCESTOR_FORMS):
            parent = self.start(seed)
            self.define(form)
            with self.subTest(form):
                self.assert_relation("ancestor", fixpoint(lambda a: parent | join(parent, a)))

    def test_other_recursions(self):
        for seed in range(3):
            parent = self.start(seed)
            sibling = distinct(join(flip(parent), parent))
            self.define("""
                peer(?x, ?y) <=> sibling(?x, ?y) | parent(?p, ?x) & peer(?p, ?q) & parent(?q, ?y)
                odd(?x, ?y) <=> parent(?x, ?y) | parent(?x, ?z) & even(?z, ?y)
                even(?x, ?y) <=> parent(?x, ?z) & odd(?z, ?y)
                kin(?x, ?y) <=> parent(?x, ?y) | kin(?y, ?x) | kin(?x, ?z) & kin(?z, ?y)
                only_odd(?x, ?y) <=> odd(?x, ?y) & ~even(?x, ?y)
            """)
            odd = fixpoint(lambda o: parent | join(parent, join(parent, o)))
            for name, expected in {
                "peer": fixpoint(lambda p: sibling | join(join(flip(parent), p), parent)),
                "odd": odd, "only_odd": odd - join(parent, odd),
                "kin": fixpoint(lambda k: parent | flip(k) | join(k, k)),
            }.items():
                with self.subTest(seed=seed, name=name):
                    self.assert_relation(name, distinct(expected))

    def test_random_formulas(self):
        chance = random.Random(7)
        parent = self.start(7)
        everybody = list(self.parents)

        def formula(depth, names):
            """The text, and a function of the variables' values."""
            kind = chance.choice(["atom"] if depth == 0 else ["~", "exists", "&", "|", "^", "=>"])
            a, b = chance.choice(names), chance.choice(names)
            if kind == "atom" and chance.random() < 0.2:
                return f"?{a} != ?{b}", lambda v: v[a] != v[b]
            if kind == "atom":
                return f"parent(?{a}, ?{b})", lambda v: (v[a], v[b]) in parent
            if kind == "exists":
                new = chance.choice("xzw")
                text, holds = formula(depth - 1, [*names, new])
                return (f"(exists ?{new}: {text})",
                        lambda v: any(holds({**v, new: p}) for p in everybody))
            (left, first), (right, second) = formula(depth - 1, names), formula(depth - 1, names)
            if kind == "~":
                return f"~({left})", lambda v: not first(v)
            combine = {"&": bool.__and__, "|": bool.__or__, "^": bool.__xor__, "=>": bool.__le__}
            return f"({left} {kind} {right})", lambda v: combine[kind](first(v), second(v))

        for _ in range(40):
            text, holds = formula(3, ["x", "y"])
            self.define(f"r(?x, ?y) <=> ?x != ?y & {text}")
            with self.subTest(text):
                self.assertEqual(self.pairs("r"), {(x, y) for x, y in product(everybody, everybody)
                                                   if x != y and holds({"x": x, "y": y})})
