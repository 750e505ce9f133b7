//! Sizes, which people write with a unit and Juju counts in MiB.

/// Each is 1024 times the one before.
const UNITS: &str = "MGTPEZY";

/// The MiB in `number` of `unit`, rounded up.
pub(super) fn mebibytes(number: &str, unit: char) -> Result<u64, String> {
    let steps = UNITS.find(unit).ok_or_else(|| format!("{unit:?} is not a unit of size"))?;
    let number = number.parse::<f64>().ok().filter(|number| *number >= 0.0);
    let number = number.ok_or("a size is a number that is not negative, with a unit such as M, G or T")?;
    let size = (number * (1u64 << (10 * steps)) as f64).ceil();
    if size < u64::MAX as f64 { Ok(size as u64) } else { Err("the size is too large".to_owned()) }
}
