/// An `https` URL, cut where a connector needs it cut.
#[derive(Clone, PartialEq)]
pub(super) struct Url {
    pub authority: String,
    /// With the query, if any.
    pub path: String,
}

impl Url {
    pub fn parse(text: &str) -> Option<Self> {
        let rest = text.strip_prefix("https://")?;
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        let is_plain = !authority.is_empty() && !authority.contains(['@', '?', '#']);
        is_plain.then(|| Self { authority: authority.to_owned(), path: path.to_owned() })
    }

    /// Resolves a reference, taking this URL for a directory.
    pub fn join(&self, reference: &str) -> Option<Self> {
        let path = if reference.starts_with('/') {
            reference.to_owned()
        } else if reference.split('?').next()?.contains("://") {
            return Self::parse(reference);
        } else {
            format!("{}/{reference}", self.path.trim_end_matches('/'))
        };
        let authority = self.authority.clone();
        Some(Self { authority, path })
    }

    pub fn host(&self) -> &str {
        host_of(&self.authority)
    }

    pub fn to_text(&self) -> String {
        format!("https://{}{}", self.authority, self.path)
    }
}

/// The `host:port` of a controller's address, with the port even if it is the default.
pub(crate) fn authority_of(address: &str) -> String {
    let address = address.trim();
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    let authority = rest.split('/').next().unwrap_or_default().to_ascii_lowercase();
    match authority.ends_with(']') || !authority.contains(':') {
        true => authority + ":443",
        false => authority,
    }
}

pub(crate) fn host_of(authority: &str) -> &str {
    match authority.strip_prefix('[') {
        Some(bracketed) => bracketed.split(']').next(),
        None => authority.split(':').next(),
    }
    .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_resolve_against_a_directory() {
        let base = Url::parse("https://[::1]:17070/auth").unwrap();
        for (reference, resolved) in [
            ("discharge", Some("https://[::1]:17070/auth/discharge")),
            ("/form?next=https://x", Some("https://[::1]:17070/form?next=https://x")),
            ("https://id.example/wait?id=1", Some("https://id.example/wait?id=1")),
            ("http://id.example/wait", None),
            ("https://user@id.example/", None),
        ] {
            assert_eq!(base.join(reference).map(|url| url.to_text()).as_deref(), resolved);
        }
        assert_eq!(base.host(), "::1");
    }
}
