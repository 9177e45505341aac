//! `report`.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Desk, Run};

const TITLE: &str = "</script><b>bold & \"quoted\"";

/// Opens the page at a phone's width, and writes down what the browser made of it.
const PROBE: &str = r#"<!DOCTYPE html><pre></pre>
<iframe src="out/report.html" style="width: 340px; height: 600px" onload="
  const page = this.contentDocument, root = page.documentElement;
  page.querySelectorAll('details').forEach(details => details.open = true);
  const lefts = kind => new Set([...page.querySelectorAll('.cells > .' + kind)].map(cell => cell.offsetLeft));
  document.querySelector('pre').textContent = [
    'overflow=' + (root.scrollWidth - root.clientWidth),
    'elements=' + page.querySelectorAll('script, h2 *, .verdicts a *').length,
    'pictures=' + [...page.images].filter(image => image.naturalWidth > 0).length + '/' + page.images.length,
    'columns=' + lefts('refuted').size + '+' + lefts('proved').size,
    'mixed=' + [...lefts('refuted')].filter(left => lefts('proved').has(left)).length,
    'title=' + page.querySelector('h2').textContent,
  ].join(' ');
"></iframe>"#;

fn hostile_claim() -> String {
    let (source, game) = ("https://example.org/".to_owned() + &"long".repeat(60), "position = ['x', 'y']");
    format!(
        "title = '{TITLE}'\nsource = '{source}'\nclaim = 'G < 3'\n[range]\nx = '0..9'\ny = '0..9'\n\
         [game]\n{game}\nmoves = ['(u, y) for u < x', '(x, v) for v < y']"
    )
}

fn links(page: &str) -> Vec<&str> {
    page.split(" href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

/// The browser, unless there is none and none is required.
fn chromium(desk: &Desk) -> Option<String> {
    let names = std::env::var("CHROMIUM")
        .map_or(vec!["chromium".into(), "chromium-browser".into()], |name| vec![name]);
    let runs = |name: &String| {
        desk.program(name).arg("--version").output().is_ok_and(|output| output.status.success())
    };
    let found = names.into_iter().find(runs);
    if found.is_none() {
        assert!(
            std::env::var("GRUNDY_REQUIRE_CHROMIUM").as_deref() != Ok("1"),
            "Chromium is required, and not found"
        );
        // Unlike `eprintln!`, this is not captured.
        let note = "SKIPPED: the report was not opened in a browser (install chromium, or set CHROMIUM)\n";
        std::io::stderr().write_all(note.as_bytes()).unwrap();
    }
    found
}

fn is_root(desk: &Desk) -> bool {
    desk.program("id").arg("-u").output().is_ok_and(|output| output.stdout == b"0\n")
}

#[test]
fn in_a_browser_a_title_stays_text_parity_is_in_stripes_and_nothing_overflows_a_phone() {
    let desk = Desk::new();
    let Some(chromium) = chromium(&desk) else { return };
    desk.write("a.toml", hostile_claim()).write("probe.html", PROBE);
    desk.run("check a.toml imark-conjecture-4 --set s=3 --set d=2..40 --set n=0..5000 --out out").exits(1);
    desk.run("report out").exits(0);
    let mut browser = desk.program(&chromium);
    browser.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    browser.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--allow-file-access-from-files",
    ]);
    browser.args(is_root(&desk).then_some("--no-sandbox"));
    browser.arg(format!("--user-data-dir={}", desk.path("profile").display()));
    let output =
        browser.arg("--dump-dom").arg(desk.path("probe.html")).stdin(Stdio::null()).output().unwrap();
    let title = "&lt;/script&gt;&lt;b&gt;bold &amp; \"quoted\"";
    Run::from(output)
        .exits(0)
        .says(&format!("<pre>overflow=0 elements=0 pictures=4/4 columns=5+5 mixed=0 title={title}</pre>"));
}

#[test]
fn the_page_has_the_verdicts_first_and_then_all_about_each_claim() {
    let desk = Desk::new();
    desk.run("search-imark --s 3 --dmax 8 --nmax 1000 --out out").exits(0);
    desk.run("report out").exits(0).says("report.html");
    let page = desk.read("out/report.html");
    let mut rest = page.as_str();
    for part in [
        "<h1>Verdicts",
        "1 as expected",
        "G == 2 implies",
        "Friman and Nivasch",
        "n = 0..1000",
        "automaton",
        "<span>3</span>",
        ">4<b>✕</b>",
        "s3_d5.cert\">5<b>✓</b>",
        "mex{G(13)=0, G(4)=1} = 2",
        "grundy explain 'imark({3}, {4})' n=16",
        "<img src=\"data:image/svg+xml",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in its place")).1;
    }
    assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("https:"));
    desk.run("report out --out out/again.html").exits(0);
    assert!(desk.read("out/again.html") == page);
}

#[test]
fn a_claim_that_broke_comes_first_among_the_verdicts() {
    let desk = Desk::new();
    desk.write("a.toml", "claim = 'n < 9'\n[range]\nn = '0..5'")
        .write("b.toml", "claim = 'n < 3'\n[range]\nn = '0..5'");
    desk.run("check a.toml b.toml --witnesses 0 --out out").exits(1);
    desk.run("report out").exits(0);
    let page = desk.read("out/report.html");
    assert_eq!(links(&page)[1..3], ["#claim-2", "#claim-1"]);
    assert!(page.contains("1 not as expected, 1 as expected") && page.contains("<b>n = 3</b>"));
}

#[test]
fn a_counterexample_among_all_bars_is_drawn() {
    let desk = Desk::new();
    let claim =
        "[every_bar]\naxes = 1\nmax = 4\nstep = 'a <= b'\nvalue = 'X xor y'\ndirection = 'sufficient'";
    desk.write("any.toml", claim).run("check any.toml --out out").exits(1);
    desk.run("report out").exits(0);
    let page = desk.read("out/report.html");
    assert!(
        page.contains("axes = 1, max = 4") && page.contains("grundy explain 'bar(") && page.contains("<img")
    );
}

#[cfg(unix)]
#[test]
fn links_are_encoded_and_relative_to_the_page() {
    let desk = Desk::new();
    desk.write("javascript:a #1.toml", "game = 'subtraction({1})'\nclaim = 'G == n % 2'\n[range]\nn = '0..'");
    desk.run("check 'javascript:a #1.toml' --out 'my out'").exits(0);
    desk.run("report 'my out' --out site/pages/index.html").exits(0);
    let page = desk.read("site/pages/index.html");
    let files = ["results.csv", "counterexamples.csv", "certificates/row1.cert"];
    assert_eq!(links(&page)[0], "../../my%20out/summary.csv");
    assert_eq!(links(&page)[2..], files.map(|file| format!("../../my%20out/javascript%3Aa%20%231/{file}")));
    assert!(files.iter().all(|file| desk.path("my out/javascript:a #1").join(file).is_file()));
}

/// A report of one claim with the parameter `d`, whose CSV files have these rows.
fn edited_report(results: &str, counterexamples: &str) -> Desk {
    let desk = Desk::new();
    desk.write("c.toml", "game = 'subtraction({d})'\nclaim = 'P'\n[parameters]\nd = 1\n[range]\nn = '0..5'");
    desk.run("check c.toml --out out").exits(1);
    desk.write(
        "out/c/results.csv",
        format!("d,verdict,method,scope,cases,counterexamples,certificate\n{results}"),
    );
    desk.write("out/c/counterexamples.csv", format!("d,n,grundy,game,reason\n{counterexamples}"));
    desk
}

#[test]
fn no_cell_leads_to_a_file_outside_the_report() {
    let results =
        "1,proved,m,s,1,0,../c.toml\n2,proved,m,s,1,0,/c.toml\n3,proved,m,s,1,0,javascript:alert(1)\n";
    let desk = edited_report(results, "1,1,1,c.toml,'=1+1\n");
    desk.run("report out").exits(0);
    let page = desk.read("out/report.html");
    assert_eq!(links(&page)[4..], ["javascript%3Aalert%281%29"; 2]);
    assert!(
        !page.contains("<img") && !page.contains("grundy explain") && page.contains("There is no picture")
    );
    assert!(page.contains(">=1+1<"));
}

#[test]
fn a_huge_report_gives_a_modest_page_that_says_what_was_cut() {
    let results: String = (1..=200_000).map(|d| format!("{d},refuted,m,s,1,1,\n")).collect();
    let far = format!("1,{},1,subtraction({{1}}),{}\n", "9".repeat(100_000), "why ".repeat(500_000));
    let near: String = (2..=100_000).map(|d| format!("{d},{d},1,subtraction({{{d}}}),why\n")).collect();
    let desk = edited_report(&results, &(far + &near));
    desk.run("report out").exits(0);
    let page = desk.read("out/report.html");
    assert!(page.len() < 600_000, "{} bytes", page.len());
    for words in [
        "first 4000 of 200000 rows",
        "8 of the 100000 counterexamples",
        "[99920 characters cut]",
        "too far out",
    ] {
        assert!(page.contains(words), "no `{words}`");
    }
}

#[test]
fn a_folder_that_is_no_sound_report_is_refused_and_gets_no_page() {
    let desk = edited_report("1,true,m,s,1,0,\n", "");
    desk.run("report nowhere").exits(2).tells("has no summary.csv");
    desk.run("report out --out out/summary.csv").exits(2).tells("end the name in .html");
    desk.run("report out").exits(2).tells("results.csv, line 2: `true` is no verdict");
    desk.write("out/c/results.csv", "d,verdict\n")
        .run("report out")
        .exits(2)
        .tells("expected verdict,method");
    desk.write("out/c/about.json", "{").run("report out").exits(2).tells("about.json");
    desk.write("out/summary.csv", "claim\n../c\n")
        .run("report out")
        .exits(2)
        .tells("not the name of a claim");
    assert!(!desk.path("out/report.html").exists() && !desk.path("nowhere").exists());
}
