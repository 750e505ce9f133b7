//! The tables of docs/first-facades.md.

#[derive(Debug)]
pub struct Row {
    pub facade: &'static str,
    pub version: u32,
    pub wire: &'static str,
    pub rust: &'static str,
}

pub fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for section in include_str!("../../docs/first-facades.md").split("\n## ").skip(1) {
        let (facade, version) = section.lines().next().unwrap().split_once(" v").unwrap();
        for line in section.lines().filter(|line| line.starts_with("| `")) {
            let cells: Vec<_> = line.split('`').skip(1).step_by(2).collect();
            let [javascript, wire, rust] = cells[..] else { panic!("{line} needs three names") };
            assert!(javascript.eq_ignore_ascii_case(wire), "{line}");
            rows.push(Row { facade, version: version.parse().unwrap(), wire, rust });
        }
    }
    rows
}
