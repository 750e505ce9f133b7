//! Rust names for Go's.

/// Acronyms whose plural would otherwise split as `UR`, `Ls`.
const PLURALS: [(&str, &str); 6] =
    [("URLs", "Urls"), ("URIs", "Uris"), ("UUIDs", "Uuids"), ("CIDRs", "Cidrs"), ("IDs", "Ids"), ("IPs", "Ips")];

/// Keywords that cannot be raw identifiers either.
const NEVER_NAMES: [&str; 3] = ["self", "super", "crate"];

/// Names that a declaration's file already sees, besides those of the project's own types.
const IN_SCOPE: [&str; 10] =
    ["Box", "Default", "Error", "None", "Option", "ParseError", "Result", "Self", "Some", "Vec"];

/// Whether a type or a facade cannot be given this name.
pub fn is_reserved(name: &str) -> bool {
    IN_SCOPE.contains(&name) || !matches!(super::Ty::named(name), super::Ty::Struct(_))
}

fn words(name: &str) -> Vec<String> {
    let name = PLURALS.iter().fold(name.to_owned(), |name, (plural, word)| name.replace(plural, word));
    let letters: Vec<char> = name.chars().collect();
    let mut words = vec![String::new()];
    for (index, letter) in letters.iter().enumerate() {
        let after_capital = letters[..index].last().is_some_and(char::is_ascii_uppercase);
        let before_small = letters.get(index + 1).is_some_and(char::is_ascii_lowercase);
        if !letter.is_ascii_alphanumeric() || letter.is_ascii_uppercase() && (!after_capital || before_small) {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_ascii_alphanumeric()) {
            word.push(letter.to_ascii_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    let starts_well = words.first().is_some_and(|word| word.starts_with(|first: char| first.is_ascii_alphabetic()));
    if !starts_well || matches!(words.as_slice(), [word] if NEVER_NAMES.contains(&word.as_str())) {
        words.insert(0, "the".to_owned());
    }
    words
}

/// `APIHostPorts` is `api_host_ports`, and `charm-url` is `charm_url`.
pub fn snake(name: &str) -> String {
    words(name).join("_")
}

/// `CAASUnitInfo` is `CaasUnitInfo`.
pub fn pascal(name: &str) -> String {
    juju_api_syntax::naming::pascal_case(&snake(name))
}

/// The name as it is written in source: `type` is `r#type`.
pub fn identifier(name: &str) -> String {
    // `gen` is reserved from the 2024 edition on, which `syn` cannot know.
    if name != "gen" && syn::parse_str::<syn::Ident>(name).is_ok() { name.to_owned() } else { format!("r#{name}") }
}

/// The first of the candidate names that is free, or else the first with a number added.
pub fn first_free(candidates: &[String], is_taken: impl Fn(&str) -> bool) -> String {
    let stem = candidates.first().cloned().unwrap_or_default();
    let numbered = (2_u64..).map(|number| format!("{stem}{number}"));
    candidates.iter().cloned().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_key_becomes_a_name() {
        let cases = [
            ("APIHostPorts", "api_host_ports"),
            ("CreateSecretURIs", "create_secret_uris"),
            ("GetRawK8sSpec", "get_raw_k8s_spec"),
            ("AddMachinesV2", "add_machines_v2"),
            ("bundleURL", "bundle_url"),
            ("type", "r#type"),
            ("gen", "r#gen"),
            ("self", "the_self"),
            ("2fa.code", "the_2fa_code"),
            ("é", "the"),
        ];
        for (key, name) in cases {
            assert_eq!(identifier(&snake(key)), name);
        }
    }
}
