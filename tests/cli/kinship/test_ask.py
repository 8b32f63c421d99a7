"""The built-in family and rules: ask, why, the prompt, pairs and the document."""

import json
import signal
import subprocess
import zipfile
from collections import Counter

from families import KinshipTest, gedcom, household, people
from support.terminal import Terminal

COUSINS_OF_ERIC = "Alfred\nBernard\nClaire\nBill\nHerman\nRichard\nTom\n"


class Ask(KinshipTest):
    def test_true_and_false(self):
        self.assertEqual(self.say("ask", "parent(Anita, Paul)"), "true\n")
        self.assertEqual(self.say("ask", "parent(Anita, George)", status=1), "false\n")
        self.assertEqual(self.say("ask", "sibling(Paul, Paul)", status=1), "false\n")

    def test_formulas(self):
        for question, answers in {
            "cousin(?x, Eric) & glasses(?x)": "Claire\nTom\n",
            "cousin(?x, eric) and not male(?x)": "Claire\n",
            "cousin(?x, Eric) & hair_color(?x, black)": "Tom\n",
            "cousin(?x, Eric) & blue(?x)": "Alfred\nTom\n",
            "Great-Grandmother(?x, Max)": "Anita\n",
            "mother(?m, ?c) & father(Charles, ?c)": "Claire\tMax\nClaire\tPhilip\n",
            "female(?x) & ~exists ?c: grandparent(?x, ?c)": "Maria\nClaire\n",
            "sister(?x, ?_anybody)": "Maria\nClaire\n",
            "parent(Anita, ?x) & (glasses(?x) ^ male(?x))": "Alex\n",
            "parent(Anita, ?x) & (male(?x) => glasses(?x))": "Paul\nSam\nMaria\n",
            "?x = Max | ?x = Anita": "Anita\nMax\n",
        }.items():
            with self.subTest(question):
                self.assertEqual(self.say("ask", question), answers)
        self.assertEqual(self.say("ask", "cousin(?x, ?x)", status=1), "")

    def test_english(self):
        for question, answers in {
            "is Anita the mother of Paul?": "true\n",
            "Is Anita Paul’s mother": "true\n",
            "are Eric and Bill cousins?": "true\n",
            "is Anita a great grandmother of Max": "true\n",
            "does Tom have glasses?": "true\n",
            "does Tom have black hair?": "true\n",
            "who has red hair": "Alfred\nClaire\nBill\nHerman\nFrans\nRobert\n",
            "who are the cousins of Eric?": COUSINS_OF_ERIC,
            "who are Eric's cousins": COUSINS_OF_ERIC,
            "who are the children of Claire?": "Max\nPhilip\n",
            "who is the wife of Paul?": "Anne\n",
            "whose father is Herman?": "Robert\n",
        }.items():
            with self.subTest(question):
                self.assertEqual(self.say("ask", question), answers)
        self.assertIn("Max is the second cousin of Robert.",
                      self.say("ask", "how is Max related to Robert?"))

    def test_english_with_of_in_names(self):
        self.use("id,father,mother\nAnne of Cleves,0,0\nJohn of the Mill,0,Anne of Cleves\n")
        self.assertEqual(self.say("ask", "is Anne of Cleves the mother of John of the Mill?"),
                         "true\n")

    def test_mistakes_are_errors(self):
        for question, message in {
            "parent(Anitta, Paul)": "nobody is called 'Anitta'; did you mean 'Anita'?",
            "is Anitta the mother of Paul?": "did you mean 'Anita'?",
            "parnt(Anita, Paul)": "did you mean 'parent'?",
            "who are the cosins of Eric?": "did you mean 'cousin'?",
            "parent(Anita)": "takes 2 people, not 1",
            "parent(Anita, Paul": "expected ',' or ')'",
            "parent(X, Paul)": "a variable is written ?X",
            "eyes(?x, green)": "no value 'green'",
            "good morning": "cannot understand",
        }.items():
            with self.subTest(question):
                result = self.kinship("ask", question, status=2)
                self.assertIn(message, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_json(self):
        self.assertEqual(json.loads(self.say("ask", "--json", "mother(?who, Max)")),
                         {"answers": [{"who": "Claire"}], "holds": True})
        self.assertEqual(json.loads(self.say("ask", "--json", "mother(Max, Max)", status=1)),
                         {"answers": [], "holds": False})

    def test_why(self):
        self.assertEqual(self.say("why", "niece(Claire, Sam)"),
                         "niece(Claire, Sam) because\n  female(Claire)\n  parent(Paul, Claire)\n"
                         "  sibling(Paul, Sam) because\n    parent(Anita, Paul)\n"
                         "    parent(Anita, Sam)\n")
        self.assertIn("Joe is the brother of Eric", self.say("why", "cousin(Joe, Eric)", status=1))
        proof, = json.loads(self.say("why", "--json", "father(?x, Robert)"))["proofs"]
        self.assertEqual(proof["answer"], {"x": "Herman"})
        self.assertIn({"depth": 1, "fact": "parent(Herman, Robert)"}, proof["facts"])

    def test_traits_give_gender(self):
        self.use("parent,child\nKim,Lee\nSam,Lee\nKim,Ola\n")
        self.assertEqual(self.say("ask", "father(?x, Lee)", status=1), "")
        self.write("traits.csv", "name,gender,tall\nKIM,male,yes\nSam,female,no\nOla,female,yes\n")
        self.assertEqual(self.say("ask", "--traits", "traits.csv", "father(?x, Lee) & tall(?x)"),
                         "Kim\n")

    def test_borrowed_traits_are_mentioned(self):
        self.use("parent,child\nSam,Alex\nMary,Alex\n")
        self.assertIn("Guess Who characters", self.kinship("ask", "father(Sam, Alex)").stderr)

    def test_traits_by_numeric_id(self):
        self.use("id,name,sire,dam\n1,Rex,0,0\n2,Rex,0,0\n3,Bo,1,2\n4,Cy,1,2\n")
        for text in ("id,horned\n1,no\n2,no\n3,no\n4,yes\n", "Tag,horned\n4,yes\n3,no\n",
                     "name,Animal ID,horned\nRex,1,no\nRex,2,no\nBo,3,no\nCy,4,yes\n",
                     "#,name,horned\n1,Cy,yes\n2,Bo,no\n3,Al,no\n"):
            with self.subTest(text):
                self.write("traits.csv", text)
                self.assertEqual(self.say("ask", "--traits", "traits.csv", "horned(?x)"),
                                 "Cy (4)\n")


class Prompt(KinshipTest):
    def test_script_goes_on_after_a_mistake(self):
        script = "who is the mother of Max?\nparent(Zed, Max)\nwhy\nquit\nhelp\n"
        result = self.kinship(stdin=script, status=2)
        self.assertEqual(result.stdout, "Claire\nmother(Claire, Max) because\n  female(Claire)\n"
                                        "  parent(Claire, Max)\n")
        self.assertIn(":2:", result.stderr)

    def test_relate(self):
        for line in ("relate Max Philip", "relate Max, Philip"):
            self.assertIn("Max is the brother of Philip.", self.say(stdin=line))

    def test_ctrl_c_drops_the_line_and_then_ends(self):
        terminal = Terminal(self, "kinship")
        terminal.expect("kinship> ")
        terminal.edit("nonsense")
        terminal.expect("nonsense")
        terminal.interrupt()
        terminal.expect("kinship> ")
        terminal.edit("who is the father of Robert\r")
        terminal.expect("Herman")
        terminal.expect("kinship> ")
        terminal.interrupt()
        self.assertEqual(terminal.wait(), -signal.SIGINT)

    def test_completion_and_history(self):
        terminal = Terminal(self, "kinship")
        terminal.expect("kinship> ")
        terminal.edit("who is the father of Rob\t\r")
        terminal.expect("Herman")
        terminal.expect("kinship> ")
        terminal.edit("\x1b[A\r")
        terminal.expect("Herman")
        terminal.expect("kinship> ")
        terminal.edit("\x04")
        self.assertEqual(terminal.wait(), 0)


class Pairs(KinshipTest):
    def test_built_in_counts(self):
        header, *rows = self.table("pairs")
        self.assertEqual(header, ["Relationship_Name", "Person_X", "Person_Y"])
        self.assertEqual(len(rows), len(set(map(tuple, rows))))
        self.assertEqual(list(Counter(row[0] for row in rows).items()), [
            ("Spouse", 10), ("Sibling", 38), ("Sister", 5), ("Brother", 33), ("Niece", 3),
            ("Nephew", 36), ("Cousin", 70), ("Parent", 34), ("Mother", 16), ("Father", 18),
            ("Grandparent", 28), ("Grandfather", 14), ("Grandmother", 14),
            ("Great-Grandparent", 8), ("Great-Grandmother", 4), ("Great-Grandfather", 4)])
        as_json = json.loads(self.say("pairs", "--json"))["pairs"]
        self.assertEqual([list(pair.values()) for pair in as_json], rows)

    def test_json_by_the_name_of_the_output(self):
        self.kinship("pairs", "-o", "pairs.JSON")
        self.assertEqual((self.folder / "pairs.JSON").read_text(), self.say("pairs", "--json"))
        self.kinship("relate", "--batch", "--all", "-o", "ways.jsonl", stdin="Max\tBill\n")
        self.assertEqual(json.loads((self.folder / "ways.jsonl").read_text())["paths"], "2")

    def test_order_is_kept_across_threads(self):
        count = 30000
        self.use("parent,child\n" + "".join(f"n{i},n{i + 1}\n" for i in range(count)))
        self.assertEqual(self.table("pairs", "parent", "grandparent")[1:],
                         [["Parent", f"n{i}", f"n{i + 1}"] for i in range(count)]
                         + [["Grandparent", f"n{i}", f"n{i + 2}"] for i in range(count - 1)])

    def test_never_replaces_its_input(self):
        self.use("parent,child\nA,B\n")
        self.refusal("pairs", "-o", "family")
        self.assertEqual((self.folder / "family").read_text(), "parent,child\nA,B\n")

    def test_full_disk(self):
        with open("/dev/full", "w") as full:
            self.assertIn("cannot write", self.refusal("pairs", stdout=full))

    def test_closed_pipe(self):
        self.use("parent,child\n" + "".join(f"top,n{i}\n" for i in range(20000)))
        result = self.run_command("bash", "-c", "kinship pairs -f family | head -1; "
                                  "exit ${PIPESTATUS[0]}", status=2, stdout=subprocess.DEVNULL)
        self.assertEqual(result.stderr, "")


class Document(KinshipTest):
    def test_has_both_sections(self):
        self.kinship("logic", "-o", "logic.docx")
        with zipfile.ZipFile(self.folder / "logic.docx") as document:
            text = document.read("word/document.xml").decode()
        for part in ("1. The characters", "2. The relationships", "Great-Grandmother",
                     "sister(x, y) ⇔ female(x) ∧ sibling(x, y)", "parent(Anita, Paul)"):
            self.assertIn(part, text)

    def test_follows_the_rules_and_the_family(self):
        self.use(gedcom(people("a b c"), household("a", "b", "c", "2 _MREL Adopted")))
        self.write("rules", "# Any parent at all.\n"
                   "parent(?x, ?y) <=> birth_parent(?x, ?y) | adoptive_parent(?x, ?y)\n")
        self.kinship("logic", "--rules", "rules", "-o", "logic.md")
        text = (self.folder / "logic.md").read_text()
        self.assertIn("Any parent at all.", text)
        self.assertIn("`mother(x, y) ⇔ female(x) ∧ parent(x, y)`", text)
        self.assertIn("birth_parent(a, c) ∧ adoptive_parent(b, c)", text)
        self.assertNotIn("`parent(x, y) ⇔ birth_parent(x, y)`", text)
