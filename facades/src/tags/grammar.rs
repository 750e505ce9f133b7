//! What each kind of id may look like. A check that fails says why.

use std::net::IpAddr;

pub(crate) type Check = Result<(), String>;

pub(crate) fn require(holds: bool, why: &str) -> Check {
    if holds { Ok(()) } else { Err(why.to_owned()) }
}

/// Runs the check of one part of a longer text, and names that part in the reason.
pub(crate) fn part(what: &str, text: &str, check: fn(&str) -> Check) -> Check {
    check(text).map_err(|why| format!("in the {what} {text:?}, {why}"))
}

fn characters(text: &str, letter: fn(&char) -> bool, marks: &str) -> Check {
    require(!text.is_empty(), "it is empty")?;
    let allowed = |c: &char| letter(c) || c.is_ascii_digit() || marks.contains(*c);
    match text.chars().find(|c| !allowed(c)) {
        Some(c) if c.is_ascii_uppercase() => Err("capital letters are not allowed".to_owned()),
        Some(c) => Err(format!("{c:?} is not allowed")),
        None => Ok(()),
    }
}

fn lower_case(text: &str, marks: &str) -> Check {
    characters(text, char::is_ascii_lowercase, marks)
}

fn any_case(text: &str, marks: &str) -> Check {
    characters(text, char::is_ascii_alphabetic, marks)
}

fn starts_with_letter(text: &str) -> Check {
    let holds = text.starts_with(|c: char| c.is_ascii_alphabetic());
    require(holds, "it must start with a letter")
}

fn starts_without_mark(text: &str) -> Check {
    let holds = text.starts_with(|c: char| c.is_ascii_alphanumeric());
    require(holds, "it must start with a letter or digit")
}

fn ends_without_mark(text: &str) -> Check {
    let holds = text.ends_with(|c: char| c.is_ascii_alphanumeric());
    require(holds, "it must end with a letter or digit")
}

/// Lower-case words with a single mark between each two.
fn words(text: &str, marks: &str) -> Check {
    lower_case(text, marks)?;
    starts_without_mark(text)?;
    ends_without_mark(text)?;
    let doubled = text.split(|c| marks.contains(c)).any(str::is_empty);
    require(!doubled, "two separators may not follow each other")
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit())
}

pub(crate) fn number(text: &str) -> Check {
    require(is_digits(text), "it must be a whole number")?;
    let padded = text.len() > 1 && text.starts_with('0');
    require(!padded, "a number may not have a leading zero")
}

pub(crate) fn uuid(text: &str) -> Check {
    let is_hex = |b| matches!(b, b'0'..=b'9' | b'a'..=b'f' | b'-');
    let holds = text.bytes().all(is_hex) && text.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    require(holds, "it must be a UUID, in lower case")
}

pub(super) fn number_or_uuid(text: &str) -> Check {
    if is_digits(text) {
        return number(text);
    }
    require(uuid(text).is_ok(), "it must be a number or a lower-case UUID")
}

pub(crate) fn application(text: &str) -> Check {
    words(text, "-")?;
    starts_with_letter(text)?;
    let holds = !text.split('-').any(is_digits);
    require(holds, "each part between hyphens needs a letter")
}

/// `name/number`, the form of units and storage instances.
pub(crate) fn numbered(text: &str) -> Check {
    let (name, count) = text.rsplit_once('/').ok_or("it must end with a slash and a number")?;
    part("name", name, application)?;
    part("number", count, number)
}

pub(crate) fn machine(text: &str) -> Check {
    let mut parts = text.split('/');
    number(parts.next().unwrap_or_default())
        .map_err(|_| "it must start with the machine's number, with no leading zero")?;
    while let Some(kind) = parts.next() {
        let holds = !kind.is_empty() && kind.bytes().all(|b| b.is_ascii_lowercase());
        require(holds, "a container's type must be a lower-case word")?;
        let count = parts.next().ok_or("a container needs a number")?;
        part("container number", count, number)?;
    }
    Ok(())
}

fn user_word(text: &str) -> Check {
    any_case(text, ".+-")?;
    require(text.len() >= 2, "it needs at least two characters")?;
    starts_without_mark(text)?;
    ends_without_mark(text)
}

pub(crate) fn user(text: &str) -> Check {
    match text.split_once('@') {
        Some((name, domain)) => {
            part("name", name, user_word)?;
            part("domain", domain, user_word)
        }
        None => user_word(text),
    }
}

pub(super) fn service_account(text: &str) -> Check {
    require(text.ends_with("@serviceaccount"), "it must end with \"@serviceaccount\"")?;
    user(text)
}

/// A UUID or a name, which `#` and a relation may follow.
pub(super) fn group_or_role(text: &str) -> Check {
    let (id, relation) = text.split_once('#').map_or((text, None), |(id, relation)| (id, Some(relation)));
    relation.map_or(Ok(()), |relation| part("relation", relation, |relation| lower_case(relation, "")))?;
    uuid(id).or_else(|_| {
        any_case(id, "._-")?;
        require(id.len() >= 3, "it needs at least three characters")?;
        starts_with_letter(id)?;
        ends_without_mark(id)
    })
}

pub(crate) fn model_name(text: &str) -> Check {
    lower_case(text, "-")?;
    starts_without_mark(text)
}

pub(super) fn cloud(text: &str) -> Check {
    any_case(text, "._-")?;
    starts_without_mark(text)
}

pub(super) fn cloud_credential(text: &str) -> Check {
    let [cloud_name, owner, name] = text.split('/').collect::<Vec<_>>()[..] else {
        return Err("it needs three parts: cloud, owner and name".to_owned());
    };
    part("cloud", cloud_name, cloud)?;
    part("owner", owner, user)?;
    part("name", name, |name| {
        any_case(name, ".@_+-")?;
        starts_with_letter(name)
    })
}

pub(crate) fn endpoint_name(text: &str) -> Check {
    words(text, "_-")?;
    starts_with_letter(text)
}

pub(super) fn relation(text: &str) -> Check {
    require(text.split(' ').count() <= 2, "it has more than two ends")?;
    text.split(' ').try_for_each(|end| {
        let (name, endpoint) = end.split_once(':').ok_or("each end must name an application and an endpoint")?;
        part("application", name, application)?;
        part("endpoint", endpoint, endpoint_name)
    })
}

/// A volume or filesystem: a number, perhaps after the machine or unit that it belongs to.
pub(super) fn hosted(text: &str) -> Check {
    let Some((host, count)) = text.rsplit_once('/') else {
        return number(text);
    };
    if host.starts_with(|c: char| c.is_ascii_digit()) {
        part("machine", host, machine)?;
    } else {
        part("unit", host, numbered)?;
    }
    part("number", count, number)
}

/// A UUID, which Juju 4 uses, has this form too.
pub(crate) fn space(text: &str) -> Check {
    words(text, "-")
}

pub(super) fn subnet(text: &str) -> Check {
    let Some((address, prefix)) = text.split_once('/') else {
        return number_or_uuid(text);
    };
    let bits = match address.parse() {
        Ok(IpAddr::V4(_)) => 32,
        Ok(IpAddr::V6(_)) => 128,
        Err(_) => return Err(format!("{address:?} is not an IP address")),
    };
    let fits = number(prefix).is_ok() && prefix.parse::<u8>().is_ok_and(|length| length <= bits);
    require(fits, "the prefix length does not suit the address")
}

pub(super) fn offer(text: &str) -> Check {
    let holds = uuid(text).is_ok() || application(text).is_ok();
    require(holds, "it must be a lower-case UUID or an offer's name")
}

pub(super) fn payload(text: &str) -> Check {
    uuid(text).or_else(|_| {
        any_case(text, "-")?;
        starts_with_letter(text)?;
        ends_without_mark(text)
    })
}
