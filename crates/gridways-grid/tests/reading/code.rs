//! Grids in pasted code, and documents that hold none.

use gridways_grid::{Parts, Reader};

use crate::{check, read, refusal};

#[test]
fn declarations_in_many_languages() {
    for reader in [Reader::new(), Reader::new().wall("9"), Reader::new().any_symbol()] {
        for text in [
            "int grid[2][2] = {{1,2},{3,4}};",
            "static const float g[][2] = { {1.0f, 2}, /* next */ {3, 4L} };",
            "int[][] g = new int[][] {\n  {1, 2}, // top\n  {3, 4}\n};",
            "var g = new[] { new int[] {1, 2}, new int[] {3, 4} };",
            "vector<vector<int>> g{{1, 2}, {3, 4}};",
            "g := [][]int{{1, 2}, {3, 4}}",
            "let g: [[i32; 2]; 2] = [[1, 2], [3, 4]];",
            "let g = vec![vec![1, 2], vec![3, 4]];",
            "val g = arrayOf(intArrayOf(1, 2), intArrayOf(3, 4))",
            "g <- rbind(c(1, 2), c(3, 4))",
            "[np.array([1, 2]), np.array([3, 4])]",
            "# the [[9]] grid\ng = [\n  [1,  # don't go\n   2],  # 1\n  [3, 4],\n]  # end",
            "grid =\n[[1,2],[3,4]]",
            "{1, 2},\n{3, 4}",
            "[1 2; 3 4]",
            "A = [1, 2; ...\n 3, 4;];",
            "A = [\n 1 2 % top row\n 3 4\n]",
            "\"12\",\n\"34\",",
            "'1 2'\n'3 4'",
            "[\"1,2\", \"3,4\"]",
            "String[] rows = {\"12\", \"34\"};",
            "\"12\\n\" +\n\"34\\n\";",
        ] {
            check(&reader, &[(text, "1 2 / 3 4", "")]);
        }
    }
    check(
        &Reader::new(),
        &[
            ("[[., #], [#, .]]", ". # / # .", ""),
            ("[[1, float('inf')], [np.nan, -2]]", "1 # / # -2", ""),
            ("maze = \"\"\"\n.#\n..\n\"\"\"", ". # / . .", "fence"),
            ("int main() {\n  int g[1][2] = {{1, 2}};\n  return 0;\n}", "1 2", "'g' on line 2"),
        ],
    );
}

#[test]
fn a_judges_example_has_other_arguments() {
    for (text, arguments) in [
        ("grid = [[1,2],[3,4]], k = 2", "k=2"),
        (
            "Example 1:\n\nInput: m = 2, grid = [[1,2],[3,4]], word = \"AB\"\nOutput: n = 7",
            "m=2 word=\"AB\"",
        ),
        (
            "Input: stops = [[0,0]], start = [0,1], grid = [[1,2],[3,4]]\nOutput: [[5]]\nExplanation: it's (1)",
            "",
        ),
        ("[[1,2],[3,4]]\n2\n", ""),
        ("{\"names\": [\"a\", \"b\"], \"rows\": [[1,2],[3,4]], \"k\": true}", "k=true"),
    ] {
        check(&Reader::new(), &[(text, "1 2 / 3 4", "the grid is the list")]);
        let found = Parts::from(read(&Reader::new(), text)).arguments;
        let found: Vec<String> =
            found.iter().map(|(name, value)| format!("{name}={value}")).collect();
        assert_eq!(found.join(" "), arguments);
    }
}

#[test]
fn what_could_change_the_grid_is_not_skipped() {
    for text in [
        "[[0, 0]] * 3",
        "np.array([[1, 2]]).T",
        "[[1,2],[3,4]],[5,6]]",
        "[[1,2]]\n3 4",
        "Input: grid = [[1]]\nOutput: 1\n\nInput: grid = [[2]]\nOutput: 2",
    ] {
        refusal(&Reader::new(), text, "more follows");
    }
    for text in [
        "grid = 2 * np.array([[1, 2]])",
        "grid = 1 - np.array([[1, 0]])",
        "~np.array([[True, False]])",
        "np.flipud([[1], [2]])",
        "m <- cbind(c(1, 2), c(3, 4))",
    ] {
        refusal(&Reader::new(), text, "changes the list");
    }
    refusal(&Reader::new(), "A =\n\n   1.0e+03 *\n\n  1.2  0.5\n  0.3  2.0", "factor");
    refusal(&Reader::new().wall("1"), "int g[2][2] = {0, 1, 0, 0};", "not a number");
}

#[test]
fn a_list_does_not_replace_the_rows_above_it() {
    for (text, line) in [
        ("3 3\n1 2 3\n4 5 6\n7 8 9\n(0,0) (2,2)", 5),
        ("...\n.#.\n(1, 1)", 3),
        ("5 6 7\n[1, 3]", 2),
        ("5,6,1\n7,8,2\n[[0, 0], [1, 1]]", 3),
        ("(5),6\n7,8", 1),
    ] {
        assert_eq!(refusal(&Reader::new(), text, "").place().unwrap().line, line, "{text}");
    }
    for text in ["2\n[1, 2]\n[3, 4]", "10\n20\n[[1,2],[3,4]]", "2 2\n[[1,2],[3,4]]"] {
        check(&Reader::new(), &[(text, "1 2 / 3 4", "the grid is the list")]);
    }
}

#[test]
fn brackets_may_be_symbols() {
    for (text, cols) in
        [("(((\n)()", 3), ("#####\n#[]@#\n#[][]", 5), ("( ( )\n) ( )", 3), ("<v^>\n<<>>", 4)]
    {
        assert_eq!(read(&Reader::new().any_symbol(), text).cols(), cols, "{text}");
    }
}

#[test]
fn documents_are_refused_whatever_the_walls_are() {
    for (text, words) in [
        ("<?xml version=\"1.0\"?>\n<map tilewidth=\"16\">\n0,1\n</map>", "Tiled editor"),
        ("{\"layers\":[{\"data\":[0,1,0,0],\"type\":\"tilelayer\"}]}", "Tiled editor"),
        ("<svg>\n<path d=\"M 0 1\"/>\n</svg>", "XML"),
        ("{ \"width\": 2,\n \"data\":\n[0, 1, 0, 0] }", "JSON"),
        ("[{\"a\": 0, \"b\": [[1]]}]", "JSON"),
        ("{\"name\": \"demo\", \"files\": [\"dist\", \"docs\"]}", "JSON"),
        ("{\"walls\": [[1, 1], [2, 0]], \"rows\": 4}", "JSON"),
        ("{\"geometry\": {\"coordinates\": [[1, 2], [3, 4]]}}", "JSON"),
    ] {
        let error = refusal(&Reader::new().wall("1"), text, words);
        assert!(error.to_string().contains("CSV"));
    }
}

#[test]
fn a_type_that_would_change_the_numbers_is_refused() {
    for text in [
        "np.array([[0.5, 2]], dtype=int)",
        "np.array([[0.5, 2]], np.uint8)",
        "grid = np.array([[0, 2]], dtype='bool')",
        "torch.tensor([[1.5, 2]], dtype=torch.long)",
    ] {
        let error = refusal(&Reader::new(), text, "changes the list");
        assert!(error.place().unwrap().column > text.find("]]").unwrap(), "{text}");
    }
    check(
        &Reader::new().wall("9"),
        &[
            ("np.array([[1.0, 2]], dtype=np.int32)", "1 2", ""),
            ("np.array([[1, 0]], dtype=bool)", "1 0", ""),
            ("np.array([[0.5, 2]], dtype=float)", "0.5 2", ""),
            ("g = [[0.5, 2]]\nk = int(input())", "0.5 2", "the grid is the list"),
        ],
    );
}

#[test]
fn an_array_that_is_declared_larger_gets_a_note() {
    check(
        &Reader::new(),
        &[
            ("int g[100][50] = {{1,2},{3,4}};", "1 2 / 3 4", "declared as 100x50"),
            ("int g[][3] = {{1,2},{3,4}};", "1 2 / 3 4", "declared as 2x3"),
            ("int g[3][N] = {{1,2},{3,4}};", "1 2 / 3 4", "declared as 3x2"),
            ("char g[2][3] = {\".#\", \"..\"};", ". # / . .", ""),
        ],
    );
}
