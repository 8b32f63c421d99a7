#include "support/unit.h"

#include "formats/archive.h"
#include "formats/sheet.h"

/* Describes the rows from the header on as "LINE:cell|cell/", or the error as "LINE!message". */
static void describe(Buffer *out, Span file, SheetOptions options)
{
    Source source = source_from_memory("table", file);
    Sheet sheet;
    parlor_error error;
    if (sheet_read(&sheet, &source, options, NULL, &error) != PARLOR_OK) {
        buffer_printf(out, "%zu!%s", error.line, error.message);
        sheet.rows.count = 0;
    }
    for (size_t row = sheet_find_header(&sheet, NULL); row < sheet.rows.count; row++) {
        buffer_printf(out, "%u:", sheet.rows.items[row].line);
        for (size_t column = 0; column < sheet.rows.items[row].width; column++)
            buffer_printf(out, "%s%s", column ? "|" : "", sheet_cell(&sheet, row, column).data);
        buffer_add_char(out, '/');
    }
    sheet_free(&sheet);
    source_close(&source);
}

static void check_with(SheetOptions options, Span file, const char *expected)
{
    Buffer found = {0};
    describe(&found, file, options);
    if (strchr(expected, '!'))
        assert_contains(buffer_text(&found), expected);
    else
        assert_span(buffer_span(&found), expected);
    buffer_free(&found);
}

static void check(const char *file, const char *expected)
{
    check_with((SheetOptions){0}, span_of(file), expected);
}

TEST(the_separator_is_found)
{
    check("a,b\n1,2\n", "1:a|b/2:1|2/");
    check("a;b\r\n1,5;2,5", "1:a|b/2:1,5|2,5/");
    check("a\tb\rx, y\t\"z;\"\r", "1:a|b/2:x, y|z;/");
    check("\ta\tb\n1\t\t3\n", "1:|a|b/2:1||3/");
    check("a,b\nx;y;z,2\n", "1:a|b/2:x;y;z|2/");
    check("sep=;\na,b;c\n", "2:a,b|c/");
    check("only one\ncolumn\n", "1:only one/2:column/");
    check("```\n| a | b |\n|---|:-:|\n| 1 | 2 |\n```\n", "2:a|b/4:1|2/");
    check("", "");
}

TEST(spaces_separate_only_when_allowed_and_nothing_else_does)
{
    SheetOptions spaces = {.spaces_may_separate = true};
    check_with(spaces, SPAN(" 1  \"a b\" 0 \n2 c   1\n"), "1:1|a b|0/2:2|c|1/");
    check_with(spaces, SPAN("Ann Lee,0\nBo Lee,1\n"), "1:Ann Lee|0/2:Bo Lee|1/");
}

TEST(cells_are_trimmed_and_empty_rows_dropped)
{
    check("a , \"b\",\n\n,,\n \xC2\xA0\n1\xC2\xA0,2,\n", "1:a|b/5:1|2/");
}

TEST(quotes_may_stray_but_not_swallow_rows)
{
    check("a,b\nAl,5'11\"\n\"x\ny\",\"\"\"\"\nz,1\n", "1:a|b/2:Al|5'11\"/3:x\ny|\"/5:z|1/");
    check("a,b\n\"Al,1\nBo,2\n", "2!a quote opens");
    check("a,b\n\"Al,1\n\"Bo\",2\nCy,3\n", "2!a quote opens");
    check("a,b\n1,\"2", "2!a quote opens");
}

TEST(titles_above_the_header_are_passed_over)
{
    check("Report,,\n\na,b,c\n1,2,3\n", "3:a|b|c/4:1|2|3/");
    check("Report\na,b\n1,2\n", "2:a|b/3:1|2/");
    check("Date:,today\n# by,us\na,b,c\n1,2,3\n", "3:a|b|c/4:1|2|3/");
    check("Who,,Size,\na,b,c,d\n1,2,3,4\n", "2:a|b|c|d/3:1|2|3|4/");
    check(",a\n1,2\n", "1:|a/2:1|2/");
    check("#,a\n1,2\n", "1:#|a/2:1|2/");
    check("a,b,c\n1,2,3,4\n", "1:a|b|c/2:1|2|3|4/");
}

TEST(a_blank_line_or_a_long_row_does_not_hide_the_header)
{
    check("a,b,c\n1,2,3\n\n4,5,6,7\n8,9,0\n", "1:a|b|c/2:1|2|3/4:4|5|6|7/5:8|9|0/");
    check("a,b\n1,2\n3,4,5,6,7\n8,9\n", "1:a|b/2:1|2/3:3|4|5|6|7/4:8|9/");
    check("a,b,,d\n\n1,2,3,4\n", "1:a|b||d/3:1|2|3|4/");
}

static void check_workbook(const char *rows, const char *expected)
{
    Buffer cells = {0};
    buffer_printf(&cells, "<x:worksheet><x:sheetData>%s</x:sheetData></x:worksheet>", rows);
    const ArchiveMember members[] = {
        {"xl/workbook.xml", SPAN("<workbook><sheet r:id='h' state='hidden'/><sheet r:id='c'/>"
                                 "<sheet r:id='v'/></workbook>")},
        {"xl/_rels/workbook.xml.rels",
         SPAN("<a><Relationship Id='h' Type='x/worksheet' Target='one.xml'/>"
              "<Relationship Id='c' Type='x/worksheet' Target='cover.xml'/>"
              "<Relationship Id='v' Type='x/worksheet' Target='/xl/two.xml'/>"
              "<Relationship Id='f' Type='x/styles' Target='styles.xml'/>"
              "<Relationship Id='s' Type='x/sharedStrings' Target='text.xml'/></a>")},
        {"xl/text.xml",
         SPAN("<sst><si><t>a&amp;b</t></si><si><r><t>ri</t></r><r><t>ch_x0021_</t></r>"
              "<rPh><t>sound</t></rPh></si></sst>")},
        {"xl/one.xml", SPAN("<a><row><c/><c><v>8</v></c></row><row><c/><c><v>9</v></c></row></a>")},
        {"xl/cover.xml",
         SPAN("<a><row><c/><c><v>1</v></c></row><row><c/><c><v>2</v></c></row></a>")},
        {"xl/styles.xml",
         SPAN("<a><numFmt numFmtId='164' formatCode='d/m/y h:mm'/>"
              "<numFmt numFmtId='165' formatCode='[Red]0 \"days\"'/><xf numFmtId='14'/>"
              "<cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/>"
              "<xf numFmtId='165'/></cellXfs></a>")},
        {"xl/two.xml", buffer_span(&cells)},
    };
    Buffer file = {0};
    Buffer found = {0};
    parlor_error error;
    assert_ok(archive_write(&file, members, COUNT_OF(members), &error), &error);
    describe(&found, buffer_span(&file), (SheetOptions){0});
    assert_span(buffer_span(&found), expected);
    check_with((SheetOptions){0}, (Span){file.data, file.size / 2}, "0!cannot read the zip file");
    buffer_free(&cells);
    buffer_free(&file);
    buffer_free(&found);
}

TEST(a_workbook_gives_its_first_visible_table)
{
    check_workbook("<row r='2'><c t='s'><v>0</v></c><c t='s'><v>1</v></c>"
                   "<c t='inlineStr'><is><t>007</t></is></c></row>"
                   "<row r='5'><c r='A5'><f>1+A1</f><v>1.1000000000000001</v></c><c r='B5'/>"
                   "<c r='C5' t='b'><v>1</v></c><c r='XFD5' s='3'/></row>",
                   "2:a&b|rich!|007/5:1.1||TRUE/");
    check_workbook("<row><c t='s'><v>2</v></c></row>",
                   "1!the workbook is damaged: a cell refers to text that is missing");
    check_workbook("<row>", "0!cannot read the XML inside: mismatched tag");
}

TEST(a_date_is_told_by_its_style)
{
    check_workbook(
        "<row><c s='1'><v>7306</v></c><c s='2'><v>45351.75</v></c><c s='1'><v>1</v></c></row>"
        "<row><c><v>7306</v></c><c s='3'><v>7306</v></c><c s='1'><v>1e30</v></c></row>",
        "1:1920-01-01|2024-02-29 18:00:00|1900-01-01/2:7306|7306|1e+30/");
}

TEST(a_merged_cell_holds_for_each_of_its_rows)
{
    check_workbook("<row><c><v>1</v></c><c><v>2</v></c><c><v>3</v></c></row>"
                   "<row><c/><c><v>4</v></c></row><row><c/><c><v>5</v></c></row>"
                   "<mergeCell ref='A1:A3'/><mergeCell ref='C1:C2'/>",
                   "1:1|2|3/2:1|4|3/3:1|5/");
}

TEST(other_kinds_of_file_are_named)
{
    check("\xD0\xCF\x11\xE0rest", "0!this is an old or encrypted Office file");
    check("\1\2\3\4\5\6\1\2\3\4\5\6", "0!this is not a text file");
}

RUN_TESTS(cmocka_unit_test(the_separator_is_found),
          cmocka_unit_test(spaces_separate_only_when_allowed_and_nothing_else_does),
          cmocka_unit_test(cells_are_trimmed_and_empty_rows_dropped),
          cmocka_unit_test(quotes_may_stray_but_not_swallow_rows),
          cmocka_unit_test(titles_above_the_header_are_passed_over),
          cmocka_unit_test(a_blank_line_or_a_long_row_does_not_hide_the_header),
          cmocka_unit_test(a_workbook_gives_its_first_visible_table),
          cmocka_unit_test(a_date_is_told_by_its_style),
          cmocka_unit_test(a_merged_cell_holds_for_each_of_its_rows),
          cmocka_unit_test(other_kinds_of_file_are_named))
