//! `inspect` on files. `.ci/checks/captures` runs it on those of real devices.

use serde_json::json;

use crate::support::Scratch;

const CRASH: &str = "Module name:com.example.a\nReason:TypeError\nError name:TypeError\nError message:没有 \u{1b}[2J\n\
                     Stacktrace:\n    at total entry (entry/src/main/ets/pages/Cart.ets:41:9)\n";

fn layout(depth: usize) -> String {
    let attributes = |kind: &str, text: &str| json!({ "type": kind, "text": text, "bounds": "[0,0][100,200]", "bundleName": "com.example.a", "pagePath": "pages/A" });
    let open = |kind| format!(r#"{{"attributes":{},"children":["#, attributes(kind, ""));
    let leaf = json!({ "attributes": attributes("Text", "最深"), "children": [] });
    let top = r#"{"attributes":{"bounds":"[0,0][100,200]"},"children":["#;
    format!("{top}{}{}{leaf}{}", open("root"), open("Column").repeat(depth), "]}".repeat(depth + 2))
}

#[test]
fn a_layout_200_deep_is_read_and_a_bottomless_one_is_refused() {
    let scratch = Scratch::new();
    scratch.write("deep", layout(200));
    scratch.run(&["inspect", "deep"]).exits(0).prints("pages/A").prints("\nText \"最深\" [0,0][100,200]");
    let read = scratch.run(&["inspect", "deep", "--json"]).exits(0).json();
    assert_eq!(read["screen"]["components"].as_array().unwrap().len(), 202);
    scratch.write("bottomless", layout(100_000));
    scratch.run(&["inspect", "bottomless"]).exits(2).complains("bottomless");
}

#[test]
fn a_log_is_read_however_it_was_saved() {
    let scratch = Scratch::new();
    let windows = format!("\u{feff}{}", CRASH.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [CRASH.as_bytes(), windows.as_bytes(), &utf16] {
        scratch.write("崩溃 1.txt", bytes);
        let shown =
            scratch.run(&["inspect", "崩溃 1.txt"]).exits(0).prints("TypeError: 没有").prints("pages/Cart.ets:41");
        assert!(!shown.stdout.contains('\u{1b}'));
    }
    scratch.write("gbk.txt", b"Error message:\xc3\xbb\xd3\xd0");
    scratch.run(&["inspect", "gbk.txt"]).exits(2).complains("gbk.txt: the file is not UTF-8; save it as UTF-8");
}

#[test]
fn what_is_none_of_its_kinds_is_named() {
    let scratch = Scratch::new();
    let cut = &layout(3)[..150];
    for (content, cause) in
        [("", "no layout dump"), ("dear diary", "no layout dump"), ("PK\x03\x04", "not a HAP"), (cut, "EOF")]
    {
        scratch.write("file", content);
        scratch.run(&["inspect", "file"]).exits(2).complains("file: ").complains(cause);
    }
    scratch.run(&["inspect", "missing"]).exits(2).complains("missing");
    scratch.run(&["inspect", "."]).exits(2).complains("folder");
}
