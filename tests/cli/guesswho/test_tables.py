"""Tables as people save them."""

from keys import CHARACTERS, GuessTest, from_csv, leaves, to_csv
from support.commands import outside

PETS = [["name", "legs", "flies", "colour"], ["cat", "4", "no", "grey"], ["hen", "2", "no", "red"],
        ["fly", "6", "yes", "grey"], ["bat", "2", "yes", "grey"], ["eel", "0", "no", "grey"]]


def columns_of(node):
    if "rows" in node:
        return set()
    return {node["column"]} | columns_of(node["yes"]) | columns_of(node["no"])


def names_of(key):
    return sorted(row for rows, _ in leaves(key["tree"]) for row in rows)


class SameResult(GuessTest):
    def check(self, clean, content, notice=""):
        result = self.run_command("guesswho", "key", "--json", self.table(content))
        self.assertEqual(result.stdout, self.output("guesswho", "key", "--json", self.table(clean)))
        self.assertIn(notice, result.stderr)
        self.assertEqual(bool(notice), bool(result.stderr), result.stderr)

    def test_dialects_and_encodings(self):
        clean = CHARACTERS.replace("ANNE", "ANNÉ")
        for content in (clean.replace(",", ";"), clean.replace(",", "\t").encode("utf-16"),
                        clean.replace("\n", "\r\n").encode("utf-8-sig"),
                        clean.replace(",", "\u00a0, "), clean.replace("\n", ",\n\n")):
            self.check(clean, content)
        self.check(clean, clean.encode("cp1252"), "1252")

    def test_spellings_of_yes_and_no(self):
        for yes, no in (("yes", "No"), ("1", "0"), ("Y", ""), ("t", "F"), ("oui", "non"),
                        ("x", "")):
            self.check(CHARACTERS, CHARACTERS.replace("TRUE", yes).replace("FALSE", no))

    def test_a_value_in_another_case(self):
        self.check(CHARACTERS, CHARACTERS.replace("Black", "BLACK", 1))

    def test_a_stray_quote(self):
        self.check(CHARACTERS, CHARACTERS.replace("Red", 'Red"', 1), ":3: warning: read 'Red\"'")

    def test_rows_that_are_not_data(self):
        clean = to_csv(PETS)
        self.check(clean, "My pets\n\n" + clean, "header")
        self.check(clean, clean + "Total,14,,\n", ":7: warning: left out a row of totals")
        self.check(clean, to_csv([PETS[0], ["", "count", "", ""], *PETS[1:]]), "row of units")
        self.check(clean, to_csv(PETS[:3] + PETS[:1] + PETS[3:]), "repeat of the header")
        self.check(clean, clean + "\nSource: my garden\n", "notes below")

    def test_row_numbers_under_an_empty_heading(self):
        numbered = [[number or "", *row] for number, row in enumerate(PETS)]
        self.check(to_csv(PETS), to_csv(numbered), "left out column 'column 1'")

    def test_spellings_of_numbers(self):
        def with_legs(spell, **options):
            rows = [[name, spell(int(legs)), *rest] for name, legs, *rest in PETS[1:]]
            return to_csv(PETS[:1] + rows, **options)
        self.check(to_csv(PETS), with_legs("{}.0".format))
        self.check(with_legs("{}.5".format), with_legs("{},5".format, delimiter=";"))
        self.check(with_legs("{}1000".format), with_legs(lambda n: f"{n * 10000 + 1000:,}"),
                   "took '.' as the decimal mark")

    def test_a_program_that_leaves_off_empty_cells(self):
        self.check("name,a,b\nx,Y,\ny,,Y\nz,,\nw,Y,Y\n", "name,a,b\nx,Y\ny,,Y\nz\nw,Y,Y\n",
                   "shorter than the header")


class Columns(GuessTest):
    def test_the_names_are_found_given_or_numbered(self):
        table = self.table(to_csv([row[::-1] for row in PETS]))
        self.assertEqual(names_of(self.key(table)), ["bat", "cat", "eel", "fly", "hen"])
        self.assertEqual(names_of(self.key(table, "--name=LEGS")), ["0", "2", "2 (2)", "4", "6"])
        self.assertEqual(names_of(self.key(table, "--name="))[0], "row 1")
        self.assertEqual(names_of(self.key(self.table("a,b\nu,1\nu,0\nv,1\n"))),
                         ["row 1", "row 2", "row 3"])

    def test_only_and_ignore(self):
        table = self.table(to_csv(PETS).replace("colour", '"colour, mostly"'))
        for arguments in (["--only", "FLIES, colour, mostly"], ["--only=3", "--only=4"],
                          ["--ignore=legs"]):
            self.assertEqual(columns_of(self.key(table, *arguments)["tree"]),
                             {"flies", "colour, mostly"})
        self.assertIn("did you mean 'legs'", self.error("guesswho", "key", table, "--only=leg"))

    def test_numbers_give_thresholds_unless_categorical(self):
        table = self.table(to_csv(PETS))
        self.assertEqual(self.key(table, "--only=legs")["tree"]["question"], "legs <= 2")
        self.assertEqual(self.key(table, "--only=legs", "--categorical=legs")["tree"]["question"],
                         "legs = 2")

    def test_a_listed_column_is_not_taken_for_row_numbers(self):
        table = self.table("name,size\na,1\nb,2\nc,3\nd,4\n")
        self.assertEqual(self.key(table)["total"], 0)
        self.assertEqual(self.key(table, "--only=size")["total"], 8)

    def test_alternatives_are_pointed_out(self):
        table = self.table("name,leaf\na,flat\nb,round\nc,flat/round\n")
        self.assertIn("--either /", self.run_command("guesswho", "key", table).stderr)
        self.assertEqual(self.key(table, "--either=/")["indistinguishable"],
                         [["a", "c"], ["b", "c"]])

    def test_a_thing_called_total_stays(self):
        table = self.table("name,pumps\nEsso,4\nBP,9\nTotal,6\n")
        self.assertIn("Total", names_of(self.key(table)))

    def test_every_outside_table_keeps_all_its_rows(self):
        for path in sorted(outside("tables").glob("*.csv")):
            key = self.key(path, "--either=/", "--time-limit=0")
            self.assertEqual(len(set(names_of(key))), len(from_csv(path.read_text())) - 1, path)


class Refusals(GuessTest):
    def test_broken_tables(self):
        for content, message in (
                ("name,a,b\nx,1,0\ny,1,0,1\nz,0,0\n", "table.csv:3: this row has 4 cells"),
                ("name,a,b\nx,1,0\ny,1\nz,0,0\n", "table.csv:3: this row has 2 cells"),
                ('name,a\nx,1\n"y,0\nz,1\n', "table.csv:3"),
                ("name,a\n", "no rows"), ("", "empty")):
            self.assertIn(message, self.error("guesswho", "key", self.table(content)))

    def test_bad_weights(self):
        for weight in ("-1", "", "often"):
            table = self.table(f"name,w,a\nx,2,1\ny,{weight},0\n")
            self.assertIn("table.csv:3: the weight",
                          self.error("guesswho", "key", table, "--weight=w"))

    def test_the_table_is_never_overwritten(self):
        table = self.table(CHARACTERS)
        self.error("guesswho", "key", table, "-o", table)
        self.assertEqual((self.folder / table).read_text(), CHARACTERS)
