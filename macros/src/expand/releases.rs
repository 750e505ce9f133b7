//! Which releases of Juju serve a method, from the record that `cargo xtask table` keeps.

/// Each line is `FACADE FIRST LAST METHOD...`, with the facade's wire name and the methods' Rust names.
const RECORD: &str = include_str!("releases.txt");

/// Returns the first and the last release whose schema has the method.
pub fn of_method(facade: &str, method: &str) -> Option<(&'static str, &'static str)> {
    // The lines are sorted, so the search can start at the facade's first.
    let start = RECORD.find(&format!("\n{facade} "))? + 1;
    let mut rows = RECORD[start..].lines().map_while(|line| line.strip_prefix(facade)?.strip_prefix(' '));
    rows.find_map(|row| {
        let mut words = row.split(' ');
        let range = (words.next()?, words.next()?);
        words.any(|name| name == method).then_some(range)
    })
}
