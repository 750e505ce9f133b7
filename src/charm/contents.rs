//! Compares two archives of a charm by their files, since Juju 2 and 3 pack an upload again.

use std::collections::BTreeMap;

use super::ignore::{IGNORE_FILE, Ignore};
use super::zip::{Fallible, visit_entries, zip_text};
use super::{Archive, Blob};
use crate::Result;

/// Each file's checksum and size, and whether it is a link and executable.
type Listing = BTreeMap<String, (u32, u64, u32)>;

impl Archive {
    /// Returns whether a controller's copy holds this charm.
    pub async fn has_same_files(&self, copy: Blob) -> Result<bool> {
        self.zip
            .read_as("charm", move |own| {
                let ignore = Ignore::parse(&zip_text(own, IGNORE_FILE)?.unwrap_or_default())?;
                Fallible::Ok(listing(own, &ignore)? == listing(&copy, &ignore)?)
            })
            .await
    }
}

/// Leaves out what packing again drops or changes.
fn listing(archive: &Blob, ignore: &Ignore) -> Fallible<Listing> {
    const LINK: u32 = 0o020_000;
    const EXECUTABLE: u32 = 0o100;
    let mut listing = Listing::new();
    visit_entries(archive, |entry| {
        let mut directories = entry.name.match_indices('/').map(|(end, _)| &entry.name[..end]);
        if !ignore.excludes(entry.name, false) && !directories.any(|directory| ignore.excludes(directory, true)) {
            let is_made_executable =
                entry.name == "dispatch" || entry.name.starts_with("hooks/") || entry.mode & LINK != 0;
            let mode = entry.mode & if is_made_executable { LINK } else { EXECUTABLE };
            listing.insert(entry.name.to_owned(), (entry.crc32, entry.size, mode));
        }
        Ok(())
    })?;
    Ok(listing)
}
