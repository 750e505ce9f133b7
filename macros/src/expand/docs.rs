//! The part of doc comments that is generated.

use super::releases;
use juju_api_syntax::ast::{Header, Origin, Releases, Scope};
use juju_api_syntax::naming::unraw;
use juju_api_syntax::resolve::ResolvedMethod;

/// Returns the facade's wire name. For an extension, the macro knows only the Rust name of what it extends.
pub fn facade_name(header: &Header) -> String {
    match header.extended().and_then(|base| base.segments.last()) {
        Some(base) => base.ident.to_string(),
        None => header.wire_name(),
    }
}

pub fn facade(header: &Header, versions: &[u32]) -> String {
    let (name, versions) = (facade_name(header), version_list(versions));
    let connection = match header.origin {
        Origin::New(Scope::Controller) => "a controller connection",
        Origin::New(Scope::Model) => "a model connection",
        Origin::New(Scope::Any) => "any connection",
        Origin::Extends(_) => return format!("Extends the `{name}` facade, in {versions}."),
    };
    format!("The `{name}` facade, {versions}, served on {connection}.")
}

pub fn method(header: &Header, method: &ResolvedMethod<'_>) -> String {
    let (declared, facade) = (method.declared, facade_name(header));
    let mut text = format!(
        "Calls `{facade}.{}`, {}{}.",
        declared.wire_name(),
        version_list(&method.versions),
        release_range(&declared.releases),
    );
    match releases::of_method(&facade, &unraw(&declared.name)).filter(|_| header.extended().is_none()) {
        Some((first, last)) if first == last => text.push_str(&format!(" Known to be served by Juju {first}.")),
        Some((first, last)) => text.push_str(&format!(" Known to be served by Juju {first} to {last}.")),
        None => {}
    }
    if declared.read.is_some() {
        text.push_str(" It only reads, so it is sent again if the connection is lost.");
    }
    if !method.guards.is_empty() {
        text.push_str("\n\nSome versions would ignore these fields, so they refuse a call that sets one:\n");
    }
    for guard in &method.guards {
        let path: Vec<_> = guard.path.iter().map(unraw).collect();
        let groups = guard.known_to.chunk_by(|(_, one), (_, other)| release_range(one) == release_range(other));
        let needs: Vec<_> = groups
            .map(|group| {
                let versions: Vec<_> = group.iter().map(|(version, _)| *version).collect();
                version_list(&versions) + &release_range(&group[0].1)
            })
            .collect();
        let needs = if needs.is_empty() { "a version that is not declared".to_owned() } else { needs.join(", or ") };
        text.push_str(&format!("\n- `{}` needs {needs}", path.join(".")));
    }
    text
}

/// `versions 1 to 3, 7`
fn version_list(versions: &[u32]) -> String {
    let runs: Vec<_> = versions
        .chunk_by(|one, next| one + 1 == *next)
        .map(|run| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        })
        .collect();
    format!("version{} {}", if versions.len() == 1 { "" } else { "s" }, runs.join(", "))
}

fn release_range(releases: &Releases) -> String {
    match (&releases.since, &releases.until) {
        (None, None) => String::new(),
        (Some(since), None) => format!(" on Juju {} or later", since.value()),
        (None, Some(until)) => format!(" on Juju {} or earlier", until.value()),
        (Some(since), Some(until)) => format!(" on Juju {} to {}", since.value(), until.value()),
    }
}
