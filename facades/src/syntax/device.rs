use std::fmt;
use std::str::FromStr;

use crate::tags::ParseError;
use crate::tags::grammar::require;
use crate::types::DeviceConstraints;

fn read(text: &str) -> Result<DeviceConstraints, String> {
    let (count, kind, attributes) = match text.split(',').collect::<Vec<_>>()[..] {
        [kind] => ("1", kind, None),
        [count, kind] => (count, kind, None),
        [count, kind, attributes] => (count, kind, Some(attributes)),
        _ => return Err("it has more than two commas; attributes are separated by semicolons".to_owned()),
    };
    let count = count.parse().ok().filter(|count| *count > 0).ok_or("the count must be 1 or more")?;
    require(!kind.is_empty(), "the type is empty")?;
    let mut device = DeviceConstraints::default().with_count(count).with_type(kind);
    for attribute in attributes.into_iter().flat_map(|attributes| attributes.split(';')) {
        let pair = attribute.split_once('=').filter(|(_, value)| !value.contains('='));
        let (key, value) = pair.ok_or_else(|| format!("the attribute {attribute:?} is not `key=value`"))?;
        device.attributes.insert(key, value.into());
    }
    Ok(device)
}

/// Parses `[count,]type[,key=value;…]`, as `juju deploy --device` does.
impl FromStr for DeviceConstraints {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(text).map_err(|why| ParseError::new("device", text, why, "2,nvidia.com/gpu"))
    }
}

impl fmt::Display for DeviceConstraints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let attributes: Vec<_> = self.attributes.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let comma = if attributes.is_empty() { "" } else { "," };
        f.pad(&format!("{},{}{comma}{}", self.count, self.r#type, attributes.join(";")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_and_the_attributes_are_optional() {
        for (text, printed) in [("gpu", "1,gpu"), ("2,amd.com/gpu", "2,amd.com/gpu"), ("1,gpu,a=b;c=", "1,gpu,a=b;c=")]
        {
            assert_eq!(text.parse::<DeviceConstraints>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn malformed_devices_are_refused() {
        crate::syntax::assert_refused::<DeviceConstraints>(&[
            ("", "type is empty"),
            ("0,gpu", "1 or more"),
            ("gpu,a=b", "1 or more"),
            ("1,gpu,a", "`key=value`"),
            ("1,gpu,a=b,c=d", "semicolons"),
        ]);
    }
}
