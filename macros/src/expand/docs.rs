//! The mechanical part of doc comments.

use juju_api_syntax::ast::{Header, Releases, Scope};
use juju_api_syntax::naming::unraw;
use juju_api_syntax::resolve::ResolvedMethod;

pub fn facade(header: &Header, versions: &[u32]) -> String {
    let connection = match header.scope {
        Scope::Controller => "a controller connection",
        Scope::Model => "a model connection",
        Scope::Any => "any connection",
    };
    format!("The `{}` facade, {}, served on {connection}.", header.wire_name(), version_list(versions))
}

pub fn method(header: &Header, method: &ResolvedMethod<'_>) -> String {
    let declared = method.declared;
    let mut text = format!(
        "Calls `{}.{}`, {}{}.",
        header.wire_name(),
        declared.wire_name(),
        version_list(&method.versions),
        release_range(&declared.releases),
    );
    if declared.read.is_some() {
        text.push_str(" It only reads, so it is sent again if the link is cut.");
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
