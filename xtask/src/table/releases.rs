//! The first and the last release that serve each method. `facade!` reads this record to write the methods' docs.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

use crate::release::Release;
use crate::schema::Schema;
use crate::shape::api::Api;

pub const RECORD: &str = "macros/src/expand/releases.txt";

const HEADING: &str = "# Written by `cargo xtask table`. Each line is: facade, first release, last release, methods.\n";

/// By a facade's wire name and a method's Rust name.
type Ranges = BTreeMap<(String, String), (Release, Release)>;

/// Returns the record under `root`, with what the schemas add and without the methods that are no longer declared.
pub fn updated(root: &Path, api: &Api, schemas: &[Schema]) -> Result<String> {
    let mut ranges = parse(&std::fs::read_to_string(root.join(RECORD)).unwrap_or_default())?;
    ranges.retain(|(facade, name), _| {
        api.facades.get(facade).is_some_and(|facade| facade.methods.iter().any(|method| method.name == *name))
    });
    for seen in schemas.iter().flat_map(Schema::sightings) {
        let (Some(release), Some(facade)) = (&seen.schema.release, api.facades.get(&seen.facade.name)) else {
            continue;
        };
        let served = facade.methods.iter().filter(|method| {
            method.wire == seen.method
                && method.versions.contains(&seen.facade.version)
                && method.releases.admit(release)
        });
        for method in served {
            let key = (seen.facade.name.clone(), method.name.clone());
            let (first, last) = ranges.entry(key).or_insert((release.line(), release.line()));
            *first = release.line().min(first.clone());
            *last = release.line().max(last.clone());
        }
    }
    Ok(render(ranges))
}

fn parse(text: &str) -> Result<Ranges> {
    let mut ranges = Ranges::new();
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
        let mut words = line.split(' ');
        let facade = words.next().unwrap_or_default();
        let mut release = || words.next().and_then(|word| word.parse::<Release>().ok());
        let range =
            release().zip(release()).with_context(|| format!("{RECORD}:{}: expected two releases", index + 1))?;
        ranges.extend(words.map(|method| ((facade.to_owned(), method.to_owned()), range.clone())));
    }
    Ok(ranges)
}

fn render(ranges: Ranges) -> String {
    let mut rows: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for ((facade, method), range) in ranges {
        rows.entry((facade, range)).or_default().push(method);
    }
    let rows =
        rows.iter().map(|((facade, (first, last)), names)| format!("{facade} {first} {last} {}\n", names.join(" ")));
    std::iter::once(HEADING.to_owned()).chain(rows).collect()
}

pub fn write(root: &Path, text: &str) -> Result<()> {
    let path = root.join(RECORD);
    // An unchanged file is left alone, since touching it would rebuild the macro and every facade.
    if std::fs::read_to_string(&path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    let written = path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&path, text));
    written.with_context(|| format!("cannot write {RECORD}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::sample::{facade, schema};
    use crate::source::Source;

    #[test]
    fn each_import_widens_the_range_of_the_methods_that_it_lists() {
        let root = tempfile::tempdir().unwrap();
        let shop = "facade! { pub Shop: model; v1 { fn open(); fn close(); } v2: v1 { remove close; } }";
        let api = Source::parse(&[("shop.rs".into(), shop.to_owned())].into()).unwrap().api;
        let imports =
            [("3.1.2", 1, &["Open()", "Close()"][..]), ("4.0.12", 2, &["Open()"]), ("2.9.43", 1, &["Open()"])];
        let mut record = String::new();
        for (release, version, methods) in imports {
            record = updated(root.path(), &api, &[schema(release, &[facade("Shop", version, methods, &[])])]).unwrap();
            write(root.path(), &record).unwrap();
        }
        assert_eq!(record, format!("{HEADING}Shop 2.9 4.0 open\nShop 3.1 3.1 close\n"));
    }
}
