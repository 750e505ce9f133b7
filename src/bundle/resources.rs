//! Tells whether an application has the resources that a bundle names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use sha2::{Digest, Sha384};

use super::fault::Faults;
use super::spec::{Resource, Spec};
use crate::charm::{Blob, Prepared, Source};
use crate::checksum::hex;
use crate::text_file::FileError;
use crate::types;
use crate::yaml::Document;

/// Every fingerprint that Juju may have for a file or an image, by the path or name.
pub struct Fingerprints(BTreeMap<String, BTreeSet<String>>);

impl Fingerprints {
    /// Reads each file, which also checks that it can be uploaded.
    pub async fn read(spec: &Spec, faults: &mut Faults) -> Self {
        let mut known = BTreeMap::new();
        for application in spec.applications.values() {
            for (name, resource) in &application.resources {
                let source = match &resource.value {
                    _ if known.contains_key(&resource.to_string()) => continue,
                    Resource::Revision(_) => continue,
                    Resource::File(path) => Source::Upload(Blob::Path(path.clone())),
                    Resource::Image(image) => Source::Image(image.into()),
                };
                if let Some(Prepared::Upload(content)) = faults.check(&resource.place, source.prepare(name).await) {
                    let mut fingerprints = BTreeSet::from([content.sha384]);
                    fingerprints
                        .extend(rewritten(resource).unwrap_or_default().iter().map(|text| hex(&Sha384::digest(text))));
                    known.insert(resource.to_string(), fingerprints);
                }
            }
        }
        Self(known)
    }

    pub fn matches(&self, wanted: &Resource, present: &types::Resource) -> bool {
        let is_upload = present.origin == "upload";
        match wanted {
            Resource::Revision(revision) => !is_upload && present.revision == i64::from(*revision),
            _ => {
                is_upload
                    && self.0.get(&wanted.to_string()).is_some_and(|known| known.contains(&hex(&present.fingerprint)))
            }
        }
    }
}

/// Before an image's fingerprint is taken, the CLI writes its details again as YAML, and Juju 4 as JSON. Returns what
/// they may write.
fn rewritten(resource: &Resource) -> Result<Vec<String>, FileError> {
    let [image, user, password] = match resource {
        Resource::Image(image) => [image.clone(), String::new(), String::new()],
        Resource::File(path) if path.metadata().is_ok_and(|file| file.len() < 64 << 10) => {
            let document = Document::<FileError>::read(path.clone())?;
            let field = |key| Ok::<_, FileError>(document.root().get(key)?.text()?.map(str::to_owned));
            let Some(image) = field("registrypath")?.or(field("ImageName")?) else { return Ok(Vec::new()) };
            [image, field("username")?.unwrap_or_default(), field("password")?.unwrap_or_default()]
        }
        _ => return Ok(Vec::new()),
    };
    let spellings = |text: &str| [text.to_owned(), format!("'{}'", text.replace('\'', "''")), format!("{text:?}")];
    let write = |user: &String| {
        spellings(&password).map(|it| format!("registrypath: {image}\nusername: {user}\npassword: {it}\n"))
    };
    let [quoted_image, quoted_user, quoted_password] = [&image, &user, &password].map(|text| go_json(text));
    let json = format!(r#"{{"ImageName":{quoted_image},"username":{quoted_user},"password":{quoted_password}}}"#);
    Ok(spellings(&user).iter().flat_map(write).chain([json]).collect())
}

/// Go escapes the characters that matter to HTML.
fn go_json(text: &str) -> String {
    types::Value::from(text).to_string().replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026")
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Revision(revision) => write!(f, "revision {revision}"),
            Self::File(path) => path.display().fmt(f),
            Self::Image(image) => image.fmt(f),
        }
    }
}
