//! Default wire names, reserved names, and suggestions for misspelt ones.

use syn::Ident;

/// What every client has besides its facade's methods.
pub const CLIENT_METHODS: [&str; 6] = ["pin", "waive", "with_timeout", "supports", "versions", "clone"];

/// `r#type` is `type`.
pub fn unraw(name: &Ident) -> String {
    name.to_string().trim_start_matches("r#").to_owned()
}

/// `add_cloud` is `AddCloud`.
pub fn pascal_case(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    name.split('_').map(capitalised).collect()
}

/// `auth_type` and `AuthType` are both `auth-type`.
pub fn kebab_case(name: &str) -> String {
    let mut key = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !key.is_empty() && !key.ends_with('-') {
            key.push('-');
        }
        key.extend(if letter == '_' { '-' } else { letter }.to_lowercase());
    }
    key
}

/// The way out of a wrong name: the nearest right one, or else all of them.
pub fn suggest(wrong: &str, known: impl IntoIterator<Item = impl ToString>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.to_string()).collect();
    let distance = |name: &&String| strsim::damerau_levenshtein(wrong, name);
    match known.iter().min_by_key(distance) {
        None => "there is none to choose from".to_owned(),
        Some(nearest) if distance(&nearest) <= wrong.len() / 3 => {
            format!("did you mean `{nearest}`?")
        }
        Some(_) => format!("expected one of `{}`", known.join("`, `")),
    }
}
