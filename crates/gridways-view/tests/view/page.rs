//! The page, stepped through in headless Chromium by `reader.js`.

use std::io::{ErrorKind, Write};
use std::process::Command;

use gridways::{Dialect, Explanation, Paths, Rule};
use serde_json::{Value, json};

use crate::{AWKWARD_RULE, HEIGHTS, PIPE, WALLED, open, set};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                     --disable-background-networking --disable-component-update \
                     --window-size=500,800 --virtual-time-budget=60000 --dump-dom";

fn page(paths: &Paths) -> Explanation {
    Explanation::new(paths).dialect(Dialect::Command)
}

/// What the page shows after each action, or `None` if there is no Chromium.
fn read(page: &Explanation, actions: &[(&str, &str)]) -> Option<Vec<Value>> {
    let reader = format!(
        r#"<script id="actions" type="application/json">{}</script><script type="module">{}</script></body>"#,
        json!(actions),
        include_str!("reader.js")
    );
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("page.html");
    std::fs::write(&file, page.to_html().unwrap().replace("</body>", &reader)).unwrap();

    let mut chromium = Command::new("chromium");
    chromium.args(FLAGS.split_whitespace());
    chromium.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    // Chromium won't start its sandbox for root, who would be the owner of the new file.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&file.metadata().unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    let output = match chromium.arg(&file).output() {
        Err(why) if why.kind() == ErrorKind::NotFound => {
            // Straight to the stream, which the test harness doesn't capture.
            let test = std::thread::current().name().unwrap_or_default().to_owned();
            let skipped = format!("SKIPPED {test}: there is no `chromium` on PATH\n");
            std::io::stderr().write_all(skipped.as_bytes()).unwrap();
            return None;
        }
        output => output.unwrap(),
    };
    let dump = String::from_utf8_lossy(&output.stdout);
    let body = dump.split_once("<body>").and_then(|(_, rest)| rest.split_once("</body>"));
    let seen = body.and_then(|(body, _)| serde_json::from_str(body).ok());
    Some(seen.unwrap_or_else(|| {
        panic!("the script failed: {}", String::from_utf8_lossy(&output.stderr))
    }))
}

#[test]
fn keys_fill_the_table_one_entry_at_a_time() {
    let mut actions = vec![("look", "")];
    actions.extend([("press", "ArrowRight"); 21]);
    actions.extend([
        ("press", "ArrowLeft"),
        ("press", "Home"),
        ("press", "ArrowLeft"),
        ("press", "End"),
    ]);
    let Some(seen) = read(&page(&set(WALLED, &Rule::right_down())), &actions) else { return };

    let table: Vec<&str> = "1 1 1 1 1 1 2 _ 1 2 1 _ 0 1 3 1 1 1 2 5".split(' ').collect();
    for (step, seen) in seen[..20].iter().enumerate() {
        assert_eq!(seen["table"], [&table[..=step], &vec!["_"; 19 - step]].concat().join(" "));
        assert_eq!(seen["current"], json!([format!("{},{}", step / 5 + 1, step % 5 + 1)]));
        assert_eq!(seen["fits"], true);
    }
    assert_eq!(seen[12]["refused"], json!(["2,3", "3,2"]));
    assert_eq!(seen[19]["headline"], "4,5 = 3 from above + 2 from the left = 5");
    assert_eq!(seen[19]["sources"], json!(["3,5", "4,4"]));
    assert_eq!(seen[20]["headline"], "There are 5 paths from 1,1 to 4,5.");
    assert_eq!(seen[21..], [20, 19, 0, 0, 20].map(|step| seen[step].clone()));
}

#[test]
fn it_plays_pauses_scrubs_and_takes_clicks() {
    let actions = [
        ("click", "#play"),
        ("wait", "2500"),
        ("press", " "),
        ("wait", "5000"),
        ("scrub", "20"),
        ("click", "[title='3,4']"),
        ("press", " "),
        ("wait", "30000"),
    ];
    let Some(seen) = read(&page(&set(HEIGHTS, &Rule::downhill())), &actions) else { return };
    // From the highest cell down: 45, 42 and then the start.
    assert_eq!(seen[1]["table"], "1 _ _ 0 _ _ _ _ _ _ _ _ _ _ _ _ 0 _ _ _");
    assert_eq!([&seen[1]["play"], &seen[3]["play"]], ["Pause", "Play"]);
    assert_eq!(seen[3]["place"], "3 / 21");
    assert_eq!(seen[4]["table"], "1 1 1 0 1 1 3 1 1 1 4 3 1 3 1 4 0 1 4 5");
    assert_eq!(seen[5]["table"], seen[4]["table"]);
    assert_eq!(seen[5]["sources"], json!(["2,4", "3,3", "3,5"]));
    assert_eq!([&seen[7]["place"], &seen[7]["play"]], ["21 / 21", "Play"]);
}

#[test]
fn each_state_has_a_layer() {
    let pipe = page(&set(PIPE, &Rule::pipe())).cell((3, 4));
    let Some(seen) = read(&pipe, &[("look", "")]) else { return };
    assert_eq!(seen[0]["layers"], json!(["horizontal", "vertical", "diagonal"]));
    assert_eq!(seen[0]["headline"], "4,5 horizontal = 0 + 1 = 1");
    assert_eq!(seen[0]["sources"], json!(["4,4 horizontal", "4,4 diagonal"]));
    assert_eq!(seen[0]["refused"], json!(["4,4 vertical"]));
}

#[test]
fn of_many_layers_only_those_of_the_sum_are_shown() {
    let walks = page(&open(2, 2, &Rule::four_way()).steps(10));
    let Some(seen) = read(&walks, &[("press", "End"), ("press", "ArrowLeft")]) else { return };
    assert_eq!(seen[1]["layers"], json!(["after 9 moves", "after 10 moves"]));
    assert_eq!(seen[1]["table"], "0 256 256 0 512 0 0 512");
}

#[test]
fn names_stay_text() {
    let title = "<img src=x>{{script}}.txt";
    let awkward = page(&set(WALLED, &AWKWARD_RULE.parse().unwrap())).backtracking().title(title);
    let Some(seen) = read(&awkward, &[("scrub", "39")]) else { return };
    assert_eq!(seen[0]["title"], title);
    assert_eq!(seen[0]["layers"], json!(["</script><b id=bold>{{data}}", r"\u{1b}[31m&amp;"]));
    assert_eq!(seen[0]["strays"], 0);
}

#[test]
fn it_refers_to_nothing_outside_itself() {
    let html = page(&set(WALLED, &Rule::right_down())).to_html().unwrap();
    for reference in ["http", "src=", "href=", "url(", "import"] {
        assert!(!html.contains(reference), "{reference}");
    }
}
