use std::fmt;
use std::str::FromStr;

use super::size::mebibytes;
use crate::tags::ParseError;
use crate::tags::grammar::{is_digits, require};
use crate::types::StorageDirective;

fn is_pool(field: &str) -> bool {
    field.starts_with(|first: char| first.is_ascii_alphabetic())
        && field.chars().all(|each| each.is_ascii_alphanumeric() || "-?".contains(each))
}

/// Splits the likes of `10G`, `1.5GB` and `2TiB`.
fn number_and_unit(field: &str) -> Option<(&str, char)> {
    let mut characters = field.strip_suffix("iB").or_else(|| field.strip_suffix('B')).unwrap_or(field).chars();
    let unit = characters.next_back().filter(char::is_ascii_alphabetic)?;
    let number = characters.as_str();
    number.splitn(2, '.').all(is_digits).then_some((number, unit))
}

fn read(text: &str) -> Result<StorageDirective, String> {
    let (mut pool, mut count, mut size) = ("", 0, 0);
    for field in text.split(',').filter(|field| !field.is_empty()) {
        if is_pool(field) {
            require(pool.is_empty(), "it names two pools")?;
            pool = field;
        } else if is_digits(field) {
            require(count == 0, "it has two counts; a size needs a unit, such as M or G")?;
            count = field.parse().map_err(|_| "the count is too large")?;
            require(count > 0, "the count must be 1 or more")?;
        } else if let Some((number, unit)) = number_and_unit(field) {
            require(size == 0, "it has two sizes")?;
            size = mebibytes(number, unit)?;
        } else {
            return Err(format!("{field:?} is not a pool, a count or a size"));
        }
    }
    require((pool, count, size) != ("", 0, 0), "it needs a pool, a count or a size")?;
    Ok(StorageDirective::default().with_pool(pool).with_count(count.max(1u64)).with_size(size))
}

/// Reads a pool, a count and a size, each optional and in any order, such as `ebs,2,10G`. The count defaults to 1.
impl FromStr for StorageDirective {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(text).map_err(|why| ParseError::new("storage directive", text, why, "ebs,2,10G"))
    }
}

impl fmt::Display for StorageDirective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pool = (!self.pool.is_empty()).then(|| self.pool.to_string());
        let count = (self.count > 0).then(|| self.count.to_string());
        let size = (self.size > 0).then(|| format!("{}M", self.size));
        f.pad(&[pool, count, size].into_iter().flatten().collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_come_in_any_order() {
        for (text, printed) in
            [("ebs,2,10G", "ebs,2,10240M"), ("1.5GiB,ebs-ssd", "ebs-ssd,1,1536M"), ("3", "3"), ("1TB", "1,1048576M")]
        {
            let directive: StorageDirective = text.parse().unwrap();
            assert_eq!(directive.to_string(), printed);
            assert_eq!(printed.parse(), Ok(directive));
        }
    }

    #[test]
    fn malformed_directives_are_refused() {
        crate::syntax::assert_refused::<StorageDirective>(&[
            ("", "needs a pool"),
            ("ebs,lxd", "two pools"),
            ("2,1024", "needs a unit"),
            ("0", "1 or more"),
            ("1G,2G", "two sizes"),
            ("10g", "'g' is not a unit"),
            ("data=10G", "not a pool"),
            ("99Y", "too large"),
        ]);
    }
}
