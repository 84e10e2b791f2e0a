//! Tables as pandas, R, spreadsheets and Markdown write them.

use gridways_grid::{Format, Reader};

use crate::{check, read, refusal, show};

const HEIGHTS: &str = "50 60 70 / 80 90 40";

#[test]
fn structure_is_found_whatever_the_walls_are() {
    let walled = "0 0 / # 0";
    check(
        &Reader::new().wall("1"),
        &[
            ("| 0 | 0 |\n| 1 | 0 |", walled, ""),
            ("|0|0|\n|1|0|", walled, ""),
            ("0|0\n1|0", walled, ""),
            ("0 : 0\n1 : 0", walled, ""),
            ("0，0\n1，0", walled, ""),
            ("Input\n2 2\n0 0\n1 0\nOutput:\n1", walled, "ends the grid"),
            ("# a b\n0 0\n1 0", walled, "title"),
            ("0&0\n1&0", walled, ""),
            ("| 0 0 |\n| 1 0 |", walled, ""),
            ("|00|\n|10|", walled, ""),
            ("'0','0'\n'1','0'", walled, ""),
            ("|   |   |\n|---|---|\n| 0 | 0 |\n| 1 | 0 |", walled, ""),
            ("| A | B |\n|:-:|--:|\n| 0 | 0 |\n| 1 | 0 |", walled, "column names"),
            ("| 0 | 0 |\n|-|-|\n| 1 | 0 |", walled, "read as a row"),
            ("+---+---+\n| 0 | 0 |\n+---+---+\n| 1 | 0 |\n+---+---+", walled, ""),
            ("┌───┬───┐\n│ 0 │ 0 │\n├───┼───┤\n│ 1 │ 0 │\n└───┴───┘", walled, ""),
            (
                "|    |   0 |   1 |\n|---:|----:|----:|\n|  0 |   0 |   0 |\n|  1 |   1 |   0 |",
                walled,
                "rows' names",
            ),
            (",,\n1,,", ". . . / # . .", ""),
        ],
    );
    let walled = ". . / # .";
    check(
        &Reader::new().wall("#"),
        &[
            ("| . | . |\n| # |   |", walled, ""),
            (".|.\n#|.", walled, ""),
            ("+--+\n|..|\n|#.|\n+--+", walled, ""),
            ("\".\" \".\"\n\"#\" \".\"", walled, ""),
            (".|.\n#..", ". . . / # . .", "each '|' is read as an open cell"),
            ("[. .]\n[# .]", walled, ""),
            ("+-+-+\n|.|.|\n+-+-+\n|#|.|\n+-+-+", walled, ""),
        ],
    );
    check(&Reader::new().wall("1"), &[("2x2 Matrix{Int64}:\n 0  0\n 1  0", "0 0 / # 0", "title")]);
    refusal(&Reader::new().wall("#"), "..,\n#.,", "'..'");
    refusal(&Reader::new().wall("#"), "..,##\n..,..", "'..'");
    refusal(&Reader::new().wall("#"), ".\u{200b}.\n#..", "U+200B");
    assert_eq!(read(&Reader::new().any_symbol(), ".|-/\n-/|.").cols(), 4);
}

#[test]
fn a_word_or_a_symbol_of_several_code_points_is_one_cell() {
    let walled = ". . / # .";
    check(
        &Reader::new().wall("wall"),
        &[
            ("open,open\nwall,open", walled, "open: 'open'"),
            ("start,grass\nwall,end", walled, "'start', 'grass', 'end'"),
            ("open open\nwall open", walled, "'open'"),
            ("floor\tdeep water\nwall\tfloor", walled, "'deep water'"),
            ("| open | open |\n| wall | Wall |", walled, "'Wall'"),
            ("[['open', 'open'], ['wall', 'open']]", walled, "'open'"),
            ("open\nwall", ". / #", "'open'"),
        ],
    );
    check(&Reader::new().wall("⬛"), &[("⬜️⬜\n⬛️⬜️", walled, ""), ("⬜️ ⬜️\n⬛️ ⬜️", walled, "")]);
    check(&Reader::new().wall("⬛️"), &[("⬜️,⬜️\n⬛,⬜️", walled, "")]);
    check(&Reader::new().wall("🇩🇪"), &[("👍🏽🧑‍🚀\n🇩🇪🇩🇰", walled, "is open")]);
    check(&Reader::new(), &[("□︎□\n■︎□", walled, "")]);
    refusal(&Reader::new(), "open,open\nwall,open", "the word that is a wall");
    refusal(&Reader::new().wall("wall"), "open,1\nwall,2", "'open' is not a number");
}

#[test]
fn labels_work_with_every_separator() {
    for table in [
        ["rownames,V1,V2,V3", "1,50,60,70", "2,80,90,40"],
        [",0,1,2", "0,50,60,70", "1,80,90,40"],
        [",0,1,2", "7,50,60,70", "3,80,90,40"],
        [",1,2,3", "1,50,60,70", "2,80,90,40"],
        [",100,110,120", "41.5,50,60,70", "40.5,80,90,40"],
        [",A,B,C", "1,50,60,70", "2,80,90,40"],
        [",a,b,c", "2024-01-01,50,60,70", "2024-01-02,80,90,40"],
        ["V1,V2,V3", "1,50,60,70", "2,80,90,40"],
        ["\"left\",\"middle\",\"right\"", "\"1\",50,60,70", "\"2\",80,90,40"],
        ["x,0,1,2", "0,50,60,70", "1,80,90,40"],
        ["X,V1,V2,V3", "1,50,60,70", "2,80,90,40"],
        ["Unnamed: 0,0,1,2", "0,50,60,70", "1,80,90,40"],
        ["y\\x,10,20,30", "5,50,60,70", "6,80,90,40"],
        ["city,2019,2020,2021", "Oslo,50,60,70", "New York,80,90,40"],
        ["place,low,mid,high", "north,50,60,70", "south,80,90,40"],
        [",aa,bb,cc", "\"r \"\"1\"\"\",50,60,70", "\"r2\",80,90,40"],
        ["", "north,50,60,70", "south,80,90,40"],
        ["", "r1,50,60,70", "r2,80,90,40"],
        ["", "\"1\",50,60,70", "\"2\",80,90,40"],
    ] {
        for separator in [",", ";", "\t", " | "] {
            let text = table.join("\n").replace(',', separator);
            check(&Reader::new(), &[(&text, HEIGHTS, "rows' names")]);
        }
    }
    check(
        &Reader::new(),
        &[
            (",0\n0,30\n1,60", "30 / 60", "rows' names"),
            ("\"\",\"x\"\n\"1\",30\n\"2\",60", "30 / 60", "rows' names"),
            (",x,y\n1,5,6\n2,7,8", "5 6 / 7 8", "rows' names"),
            ("V1\n30\n600", "30 / 600", "column names"),
            ("\"x\"\n30\n60", "30 / 60", "column names"),
            ("0\n30\n60", "0 / 30 / 60", "header=False"),
            (",0,1\n0,30,40", "30 40", "`--no-header`"),
            (",0,1\n0,.,#\n1,,.", ". # / . .", "rows' names"),
            (",0,1\n0,1.5,\n1,,", "1.5 # / # #", "empty field"),
            ("0,1,2\nTrue,False,True", "1 0 1", "column names"),
            ("0\t1\n30\t40\n60\t70", "0 1 / 30 40 / 60 70", "header=False"),
            ("a,b\n1,5\n2,6\n3,7", "1 5 / 2 6 / 3 7", "counts the rows"),
            ("My hill\n1 5 6\n2 7 8", "1 5 6 / 2 7 8", "title"),
            (",20,10\n25,4,5", "# 20 10 / 25 4 5", "empty field"),
        ],
    );
    check(&Reader::new().no_header(), &[(",0,1\n0,30,40", "# 0 1 / 0 30 40", "empty field")]);
}

#[test]
fn printouts_have_labels_too() {
    for text in [
        "    0   1   2\n0  50  60  70\n1  80  90  40",
        "0   1   2\n0  50  60  70\n1  80  90  40",
        "    7   5   9\n4  50  60  70\n2  80  90  40",
        "   ab  cd  ef\nx  50  60  70\ny  80  90  40",
        "      a   b   c\nrow\n0    50  60  70\n1    80  90  40",
        "col   a   b   c\nrow            \nr1   50  60  70\nr2   80  90  40",
        "     [,1] [,2] [,3]\n[1,]   50   60   70\n[2,]   80   90   40",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 50 60 70\n\"2\" 80 90 40",
        "# A tibble: 2 × 3\n     V1    V2    V3\n  <dbl> <dbl> <dbl>\n1    50    60    70\n2    80    90    40",
        "> m\n     [,1] [,2] [,3]\n[1,]   50   60   70\n[2,]   80   90   40",
        ">>> df\n    0   1   2\n0  50  60  70\n1  80  90  40",
        "      0    1    2\n--  ---  ---  ---\n 0   50   60   70\n 1   80   90   40",
    ] {
        check(&Reader::new(), &[(text, HEIGHTS, "rows' names")]);
    }
    refusal(&Reader::new(), "   0  1  ...  9\n0  5  6  ...  7\n1  5  6  ...  7", "left out");
}

#[test]
fn a_title_as_wide_as_a_row_takes_no_column_with_it() {
    for title in ["# my grid", "// my grid", "Sample Input 1", "Test case 1:", ">>> a b", "A ="] {
        let text = format!("{title}\n1 2 3\n4 5 6\n7 8 9");
        check(&Reader::new(), &[(&text, "1 2 3 / 4 5 6 / 7 8 9", "a title")]);
    }
    check(&Reader::new(), &[("Case 1:\n5 2\n3 4", "5 2 / 3 4", "a title")]);
    check(&Reader::new().wall("#"), &[("Map\n...\n.#.\nAnswer: 0", ". . . / . # .", "a title")]);
    for text in ["NA,2,3\n4,9,6\n7,8,2", "V1,V2,V3\nNA,1,2\n1,9,6\n2,8,2", "NA NA 5\n1 2 3"] {
        refusal(&Reader::new(), text, "--wall NA");
    }
    for text in ["n/a,2,3\n4,9,6\n7,8,2", "abc,2,3\n4,9,6\n7,8,2", "Level 1\n1 2\n2 4"] {
        refusal(&Reader::new(), text, "is not a number");
    }
}

#[test]
fn what_may_be_no_cells_gets_a_note() {
    check(
        &Reader::new().wall("#"),
        &[
            (".  .\n#  .", ". . . . / # . . .", "spaces are read as open cells"),
            ("> ..\n> #.", ". . . . / . . # .", "spaces are read as open cells"),
            ("2 3 7\n0 0 0\n0 1 0", "2 3 7 / 0 0 0 / 0 1 0", "starts with the size"),
        ],
    );
}

#[test]
fn a_wide_sheet_has_labels_too() {
    let row = |label: &str, cell: &dyn Fn(usize) -> usize| {
        (0..20_000).fold(label.to_owned(), |row, at| row + "," + &cell(at).to_string()) + "\n"
    };
    let grid =
        read(&Reader::new(), row("", &|at| at) + &row("0", &|_| 1234) + &row("1", &|_| 5678));
    assert_eq!((grid.rows(), grid.cols(), grid.value((1, 0))), (2, 20_000, Some(5678.into())));
}

#[test]
fn decimal_commas_stand_between_tabs_or_quotes() {
    let halves = "1.5 3 / 1 0.25";
    let texts = ["1,5\t3\n1\t0,25", "\"1,5\",3\n1,\"0,25\"", "| 1,5 | 3 |\n| 1 | 0,25 |"];
    check(&Reader::new(), &texts.map(|text| (text, halves, "")));
    check(&Reader::new(), &[("1,\t2,\t3\n4,\t5,\t6", "1 2 3 / 4 5 6", "")]);
    refusal(&Reader::new(), "\"1,234\",5,6\n7,8,9", "thousands");
    refusal(&Reader::new(), "1\u{202f}234\t2 500\n3 100\t1 900", "thousands");
    refusal(&Reader::new(), "1.234\t2,5\t1\n1\t2\t3", "decimal mark");
}

#[test]
fn an_empty_field_among_numbers_is_a_wall_unless_it_is_margin() {
    check(
        &Reader::new(),
        &[
            ("30,20,10\n25,,5", "30 20 10 / 25 # 5", "the first on line 2"),
            ("30\t20\t\n\t4\t5", "30 20 # / # 4 5", "line 1"),
            ("1,2,3\n,,\n4,5,6", "1 2 3 / # # # / 4 5 6", "empty field"),
            (",,\n,5,\n,,", "# # # / # 5 # / # # #", "empty field"),
            ("2 3\n1,2,\n4,5,", "1 2 # / 4 5 #", "empty field"),
            ("0,1,0,\n0,0,0", "0 1 0 / 0 0 0", ""),
            ("1,2,3,,\n4,5,6,,", "1 2 3 / 4 5 6", "after every row"),
            (",,\n1,2,3\n4,5,6\n,,", "1 2 3 / 4 5 6", "below the last row"),
        ],
    );
    refusal(&Reader::new(), "1,2,3,\n4,5,", "3 cells");
    let late = read(&Reader::new(), ",,\n".repeat(30_000) + ",5,");
    assert!(show(&late).ends_with("# # # / # 5 #") && late.rows() == 30_001);
}

#[test]
fn a_table_of_points_is_refused() {
    let lattice: String = (0..12).map(|at| format!("{}.5 {}.5 7\n", at % 4, 9 - at / 4)).collect();
    for text in [
        "X,Y,Z\n1,5,50\n4,2,60",
        ",lon,lat,h\n0,1,5,50\n1,4,2,60",
        "i j v\n1 1 5\n1 2 6\n2 1 7\n2 2 8",
        "0 0 5\n1 0 6\n2 0 7\n0 1 8\n1 1 3\n2 1 4",
        &lattice,
    ] {
        refusal(&Reader::new(), text, "table of points");
    }
    assert_eq!(read(&Reader::new().format(Format::Rows), lattice).rows(), 12);
}

#[test]
fn triangles_are_padded_with_walls() {
    let triangle = "3 # # / 7 4 # / 2 4 6";
    check(
        &Reader::new().ragged(),
        &[
            ("3\n7 4\n2 4 6", triangle, "read as a row"),
            ("  3\n 7 4\n2 4 6", triangle, "read as a row"),
            ("3\n3\n7 4\n2 4 6", triangle, "size"),
            ("3\n7,4\n2,4,6", triangle, "read as a row"),
            ("[[3], [7, 4], [2, 4, 6]]", triangle, ""),
            ("75\n95 64", "75 # / 95 64", "read as a row"),
            ("1 2 3\n4 5\n6", "1 2 3 / 4 5 # / 6 # #", ""),
            (".\n.#", ". # / . #", ""),
        ],
    );
    refusal(&Reader::new(), "[[3], [7, 4]]", "--ragged");
    refusal(&Reader::new(), "75\n95 64\n17 47 82", "--ragged");
}

#[test]
fn each_cell_may_have_marks_around_it() {
    for (open, close) in [("[", "]"), ("(", ")"), (":", ":")] {
        for gap in ["", " "] {
            let write = |rows: &[[&str; 3]]| {
                let row = |row: &[&str; 3]| row.map(|cell| [open, cell, close].concat()).join(gap);
                rows.iter().map(row).collect::<Vec<_>>().join("\n")
            };
            let symbols = write(&[["o", "x", " "], [" ", " ", " "]]);
            for reader in [Reader::new(), Reader::new().wall("x"), Reader::new().wall(":x:")] {
                check(&reader, &[(&symbols, ". # . / . . .", "")]);
            }
            let numbers = write(&[[" 5", "10", "-1"], ["0", "2.5", "7"]]);
            for reader in [Reader::new().wall("-1"), Reader::new().wall("-1").any_symbol()] {
                check(&reader, &[(&numbers, "5 10 # / 0 2.5 7", "")]);
                check(&reader, &[(&format!("2 3\n{numbers}"), "5 10 # / 0 2.5 7", "")]);
            }
            let slip = write(&[["1", "2", "3"], ["4", "5x", "6"], ["7", "8", "9"]]);
            assert_eq!(refusal(&Reader::new(), slip, "'5x'").place().unwrap().line, 2);
        }
    }
    check(&Reader::new().wall(":"), &[(":.::.:", "# . # # . #", "")]);
    check(&Reader::new().wall(":rock:"), &[(":rock::seedling:", "# .", "open: 'seedling'")]);
    assert_eq!(read(&Reader::new().any_symbol(), "()()\n()()").cols(), 4);
}

#[test]
fn labels_without_a_separator_of_their_own_are_refused() {
    for (text, line) in [
        ("1 ...\n2 .#.\n3 ...", 1),
        ("  012\n0 ...\n1 .#.\n2 ...", 2),
        ("  abc\nC ...\nB .#.\nA ...", 2),
        (" 9: ...\n10: .#.\n11: ...", 1),
        ("0|...|\n1|.#.|\n2|...|", 1),
        ("0 000\n1 010\n2 000", 1),
        ("row 0: 0 0\nrow 1: 1 0", 1),
        ("Row 1: 0,0,0\nRow 2: 0,1,0", 1),
    ] {
        for reader in [Reader::new(), Reader::new().wall("#"), Reader::new().any_symbol()] {
            assert_eq!(refusal(&reader, text, "a label").place().unwrap().line, line, "{text}");
        }
    }
    check(
        &Reader::new(),
        &[
            ("1 10\n2 11\n3 10", "1 10 / 2 11 / 3 10", "is read as a row"),
            ("Row 1\t5\t6\nRow 2\t7\t8", "5 6 / 7 8", "rows' names"),
            ("Row 1 ┃ 5 ┃ 6\nRow 2 ┃ 7 ┃ 8", "5 6 / 7 8", "rows' names"),
            ("Row 1 , 5, 6\nRow 2 , 7, 8", "5 6 / 7 8", "rows' names"),
        ],
    );
}
