//! Keeps the manual true to the source: the import table, the list of pages, and the tests it cites.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Every file at or under `path` with this extension, and its text.
fn files(path: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    match fs::read_dir(path) {
        Ok(_) if path.ends_with("target") || path.ends_with("node_modules") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path(), extension)).collect(),
        Err(_) if path.extension().is_some_and(|found| found == extension) => {
            vec![(path.to_owned(), fs::read_to_string(path).unwrap())]
        }
        Err(_) => Vec::new(),
    }
}

/// The lines of code in a folder of `src`, without comments or unit tests.
fn code(folder: &str) -> Vec<(PathBuf, String)> {
    let files = files(&root().join("src").join(folder), "rs");
    assert!(!files.is_empty(), "src/{folder} has no code");
    let lines =
        files.iter().filter(|(path, _)| !path.ends_with("tests.rs")).flat_map(|(path, text)| {
            let lines = text.lines().take_while(|line| !line.starts_with("#[cfg(test)]"));
            lines
                .filter(|line| !line.trim_start().starts_with("//"))
                .map(|line| (path.clone(), line.to_owned()))
        });
    lines.collect()
}

/// The first name of each `crate::` path in a line; empty for a braced list.
fn imports(line: &str) -> impl Iterator<Item = &str> {
    line.split("crate::")
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

#[test]
fn imports_run_one_way() {
    let table: [(&str, &[&str]); 5] = [
        ("event", &[]),
        ("timer", &["event"]),
        ("input", &["event"]),
        ("queue", &["event", "timer", "input"]),
        ("platform", &["event"]),
    ];
    for (folder, allowed) in table {
        for (path, line) in code(folder) {
            let fine = imports(&line)
                .all(|name| name == folder || name == "sync" || allowed.contains(&name));
            assert!(fine, "{}: {line}", path.display());
        }
    }
    let private = ["event", "timer", "input", "queue", "platform", "event_loop"];
    for layer in [
        "actions",
        "audio",
        "buffer",
        "letterbox.rs",
        "netplay",
        "players",
        "replay",
        "storage.rs",
        "testing",
        "text",
    ] {
        for (path, line) in code(layer) {
            // The format of recordings stores the insides of the input state.
            let device = layer == "replay" && line.contains("crate::input::")
                || ["sound", "storage"]
                    .iter()
                    .any(|part| line.contains(&format!("platform::{part}")));
            assert!(
                device || !imports(&line).any(|name| private.contains(&name)),
                "{}: {line}",
                path.display()
            );
        }
    }
}

#[test]
fn only_the_platform_folder_knows_the_target() {
    for (path, line) in code("").into_iter().chain(files(&root().join("examples"), "rs")) {
        // A browser has no UDP, so there the feature `netplay` adds nothing.
        let line = line.replace(r#"feature = "netplay", not(target_arch = "wasm32")"#, "");
        let targeted = ["target_os", "target_arch", "target_family", "(windows)", "(unix)"];
        let fine = path.starts_with(root().join("src/platform"))
            || !targeted.iter().any(|word| line.contains(word));
        assert!(fine, "{}", path.display());
    }
}

#[test]
fn every_page_is_in_the_readme_and_has_its_snippets_compiled() {
    let read = |name| fs::read_to_string(root().join(name)).unwrap();
    let (readme, manual) = (read("README.md"), read("src/manual.rs"));
    for (path, text) in files(&root().join("docs"), "md") {
        let page = path.file_name().unwrap().to_str().unwrap();
        assert!(readme.contains(&format!("(docs/{page})")), "README.md does not list {page}");
        assert!(
            !text.contains("```rust") || manual.contains(&format!("docs/{page}\"")),
            "src/manual.rs lacks {page}"
        );
    }
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for (path, text) in
        [files(&root().join("docs"), "md"), files(&root().join("README.md"), "md")].concat()
    {
        let prose: String = text.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let fine = link.contains("://") || path.parent().unwrap().join(link).exists();
            assert!(fine, "{} links to {link}", path.display());
        }
    }
}

#[test]
fn the_tests_cited_against_allegro_exist() {
    let page = fs::read_to_string(root().join("docs/from-allegro.md")).unwrap();
    let tests: String =
        files(&root().join("tests"), "rs").into_iter().map(|(_, text)| text).collect();
    let (_, table) = page.split_once("## What is different on purpose").unwrap();
    let cited: Vec<_> =
        table.lines().filter_map(|row| row.strip_suffix("` |")?.rsplit('`').next()).collect();
    assert!(cited.len() >= 15);
    for name in cited {
        assert!(tests.contains(&format!("fn {name}(")), "there is no test {name}");
    }
}
