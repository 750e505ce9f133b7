//! Rules that the source of `juju-api` keeps: see docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may import only from the layers before its own.
const LAYERS: &[&[&str]] = &[
    &["error"],
    &["text_file", "names", "retry", "compat", "checksum"],
    &["yaml", "options"],
    &["connection"],
    &["store", "charm", "charmhub"],
    &["model"],
    &["controller"],
    &["live", "bundle", "current", "blocking"],
];

/// What the root re-exports from the other crates.
const OTHER_CRATES: &str = "Call DecodeError Error ErrorKind Facade Method Output RawCall Result WatchStart Watcher Wire \
                            facade facades tags transport types";

fn sources(directory: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| match path.is_dir() {
        true => sources(&path),
        false => vec![(path.clone(), fs::read_to_string(path).unwrap())],
    };
    fs::read_dir(directory).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// Returns the first name of each path that starts with `crate::`.
fn imports(code: &str) -> Vec<&str> {
    fn name(path: &str) -> &str {
        path.trim_start().split(|each: char| !each.is_alphanumeric() && each != '_').next().unwrap()
    }
    let paths = code.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
        Some(group) => group.split_once('}').unwrap().0.split(',').collect(),
        None => vec![path],
    });
    paths.map(name).filter(|name| !name.is_empty()).collect()
}

#[test]
fn imports_point_one_way_and_name_their_module() {
    let mut faults = Vec::new();
    for (path, text) in sources(Path::new("src")) {
        let module = Path::new(path.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap();
        if ["lib", "manual"].contains(&module) {
            continue;
        }
        let own = layer(module).unwrap_or_else(|| panic!("give the module `{module}` a layer"));
        let code: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for import in imports(&code.join("\n")) {
            let is_below = layer(import).is_some_and(|layer| layer < own);
            if !is_below && import != module && !OTHER_CRATES.split(' ').any(|name| name == import) {
                faults.push(format!("{} imports crate::{import}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_transport_names_the_runtime() {
    for (path, text) in ["src", "facades/src"].into_iter().flat_map(|directory| sources(Path::new(directory))) {
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let names_runtime = ["tokio::time", "tokio::task", "tokio::spawn"].iter().any(|name| line.contains(name));
            assert!(!names_runtime, "{}: use `juju_api_transport::rt` in {line:?}", path.display());
        }
    }
}

#[test]
fn every_operation_has_an_example_and_says_how_it_fails() {
    let (sources, mut faults) = (sources(Path::new("src")), Vec::new());
    let public_types = public_types(&sources);
    for (path, text) in &sources {
        let (lines, mut is_public_type) = (text.lines().map(str::trim).collect::<Vec<_>>(), false);
        for (index, line) in lines.iter().enumerate() {
            if let Some(header) = line.strip_suffix(" {").filter(|header| header.starts_with("impl")) {
                let name = header.rsplit([' ', '$']).next().unwrap().split('<').next().unwrap();
                is_public_type = public_types.contains(&name);
            }
            if is_public_type && line.starts_with("pub async fn ") && !line.starts_with("pub async fn close(") {
                let docs: Vec<_> =
                    lines[..index].iter().rev().take_while(|line| line.starts_with(['/', '#'])).collect();
                if !docs.contains(&&"/// # Errors") || !docs.iter().any(|line| line.starts_with("/// ```")) {
                    faults.push(format!("{}: {line}", path.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// Returns the types that a public module declares or re-exports.
fn public_types(sources: &[(PathBuf, String)]) -> Vec<&str> {
    let words = |text| str::split(text, |each: char| !each.is_alphanumeric());
    let roots = sources.iter().filter(|(path, _)| path.ends_with("mod.rs") || path.ends_with("lib.rs"));
    let items = roots.flat_map(|(_, text)| text.split("\npub use ").skip(1).chain(text.split("\npub struct ").skip(1)));
    items
        .flat_map(|item| words(item.split([';', '(', '/']).next().unwrap().split(" {\n").next().unwrap()))
        .chain(["handle"])
        .collect()
}
