//! Brings a facade's version blocks in line with its methods and guards, touching only statements that must change.

use std::collections::BTreeMap;

use super::edits::Edits;
use super::render::{self, WIDTH};
use crate::release::Bounds;
use crate::shape::api::{Facade, Method};
use crate::source::statements::{Block, Change, MethodParts, Says, Statement};
use crate::source::{FacadeSite, comments};
use juju_api_syntax::ast::Sign;

pub fn edit(site: &FacadeSite, old: &Facade, new: &Facade, edits: &mut Edits) {
    let mut blocks = site.blocks.clone();
    for &number in new.versions.difference(&old.versions) {
        insert_block(&mut blocks, number);
    }
    for method in &new.methods {
        place_declaration(&mut blocks, method, old.methods.iter().find(|old| old.name == method.name));
    }
    for index in 0..blocks.len() {
        list_differences(&mut blocks, index, &new.methods);
    }
    for method in &new.methods {
        let mut changes = changes(&blocks, method);
        for block in &mut blocks {
            set_changes(block, &method.name, changes.remove(&block.number).unwrap_or_default());
        }
    }
    // A new block follows the old one before it. Those that have none wait for the first.
    let mut waiting = Vec::new();
    let mut last_end = None;
    for block in &blocks {
        let Some(range) = &block.range else {
            match last_end {
                Some(end) => edits.insert(&site.file, end, format!("\n    {}", text(block))),
                None => waiting.push(text(block)),
            }
            continue;
        };
        waiting.drain(..).for_each(|text| edits.insert(&site.file, block.with_comments.start, text + "\n    "));
        if !site.blocks.contains(block) {
            edits.replace(&site.file, range.clone(), text(block));
        }
        last_end = Some(block.with_comments.end);
    }
    if !waiting.is_empty() {
        edits.insert(&site.file, site.header_end, format!("\n\n    {}", waiting.join("\n    ")));
    }
}

/// A new version follows the nearest older one, and becomes the base of the next.
fn insert_block(blocks: &mut Vec<Block>, number: u32) {
    let older =
        blocks.iter().enumerate().filter(|(_, block)| block.number < number).max_by_key(|(_, block)| block.number);
    let (index, base) = older.map_or((0, None), |(index, block)| (index + 1, Some(block.number)));
    if let Some(next) = blocks.get_mut(index).filter(|next| next.base == base && !next.starts_empty) {
        next.base = Some(number);
    }
    blocks.insert(index, Block { number, base, ..Block::default() });
}

fn statement(says: Says, text: String) -> Statement {
    Statement { says, lead: String::new(), text, trail: String::new() }
}

/// Replaces a `remove`, `restore` or `change`. The comments inside it move above it.
fn rewrite(statement: &mut Statement, text: String) {
    for comment in comments::all(&statement.text) {
        if !statement.lead.contains('\n') {
            statement.lead = format!("\n        {}", statement.lead.trim_start());
        }
        statement.lead += &format!("{comment}\n        ");
    }
    statement.text = text;
}

fn declares(statement: &Statement, method: &Method) -> bool {
    matches!(&statement.says, Says::Method { name, .. } if *name == method.name)
}

/// A method is declared in the first block that has it, so its line moves up, docs and all, if an older one gains it.
fn place_declaration(blocks: &mut [Block], method: &Method, old: Option<&Method>) {
    let Some(first) = blocks.iter().position(|block| method.versions.contains(&block.number)) else { return };
    let mut moved = None;
    for (index, block) in blocks.iter_mut().enumerate() {
        let Some(at) = block.statements.iter().position(|statement| declares(statement, method)) else { continue };
        if old.is_some_and(|old| old.releases != method.releases) {
            set_bounds(&mut block.statements[at], &method.releases);
        }
        if index <= first {
            return;
        }
        moved = Some(block.statements.remove(at));
    }
    let says = Says::Method { name: method.name.clone(), parts: MethodParts::default() };
    let statements = &mut blocks[first].statements;
    let last = statements.iter().rposition(|statement| !matches!(statement.says, Says::Change { .. }));
    statements.insert(last.map_or(0, |at| at + 1), moved.unwrap_or_else(|| statement(says, render::method(method))));
}

fn set_bounds(statement: &mut Statement, bounds: &Bounds) {
    let Says::Method { parts, .. } = &statement.says else { return };
    let mut edits: Vec<_> = bounds
        .ends()
        .map(|(word, release)| match if word == "since" { &parts.since } else { &parts.until } {
            Some(literal) => (literal.clone(), format!("\"{release}\"")),
            None => (parts.head..parts.head, format!("#[{word} = \"{release}\"]\n        ")),
        })
        .collect();
    edits.sort_by_key(|(range, _)| range.start);
    edits.into_iter().rev().for_each(|(range, text)| statement.text.replace_range(range, &text));
}

/// Writes a block's `remove` and `restore`.
fn list_differences(blocks: &mut [Block], index: usize, methods: &[Method]) {
    let block = &mut blocks[index];
    let (mut removed, mut restored) = (Vec::new(), Vec::new());
    for method in methods {
        let is_declared = block.statements.iter().any(|statement| declares(statement, method));
        let is_inherited = block.base.is_some_and(|base| method.versions.contains(&base));
        match (is_inherited || is_declared, method.versions.contains(&block.number)) {
            (true, false) => removed.push(method.name.clone()),
            (false, true) => restored.push(method.name.clone()),
            _ => {}
        }
    }
    for statement in &mut block.statements {
        let (verb, names, wanted) = match &mut statement.says {
            Says::Remove(names) => ("remove", names, &mut removed),
            Says::Restore(names) => ("restore", names, &mut restored),
            _ => continue,
        };
        let count = names.len();
        names.retain(|name| wanted.contains(name));
        wanted.retain(|name| !names.contains(name));
        if names.len() < count {
            let text = if names.is_empty() { String::new() } else { render::list(verb, names) };
            rewrite(statement, text);
        }
    }
    for (verb, names, says) in [("restore", restored, Says::Restore as fn(_) -> _), ("remove", removed, Says::Remove)] {
        if !names.is_empty() {
            let text = render::list(verb, &names);
            block.statements.insert(0, statement(says(names), text));
        }
    }
}

/// The fewest changes, by version, that add up to the method's guards.
fn changes(blocks: &[Block], method: &Method) -> BTreeMap<u32, Vec<Change>> {
    let mut changes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let first = blocks.iter().map(|block| block.number).find(|number| method.versions.contains(number));
    for (path, known_to) in &method.guards {
        // A field whose first mention is a `+` is absent from versions that say nothing of it.
        let starts_absent = !known_to.is_empty() && first.is_some_and(|first| !known_to.contains_key(&first));
        let unsaid = (!starts_absent).then(Bounds::default);
        let mut states: BTreeMap<u32, Option<Bounds>> = BTreeMap::new();
        for block in blocks {
            let inherited = block.base.and_then(|base| states.get(&base)).unwrap_or(&unsaid).clone();
            let has_method = method.versions.contains(&block.number);
            let state = if has_method { known_to.get(&block.number).cloned() } else { inherited.clone() };
            if state != inherited {
                let sign = match &state {
                    None => Sign::Lost,
                    Some(bounds) if inherited.is_none() || *bounds == Bounds::default() => Sign::Gained,
                    Some(_) => Sign::Bounded,
                };
                let change = Change { sign, path: path.clone(), bounds: state.clone().unwrap_or_default() };
                changes.entry(block.number).or_default().push(change);
            }
            states.insert(block.number, state);
        }
    }
    changes
}

fn set_changes(block: &mut Block, name: &str, mut wanted: Vec<Change>) {
    let mut last = None;
    for (index, statement) in block.statements.iter_mut().enumerate() {
        let Says::Change { method, fields } = &mut statement.says else { continue };
        if method == name {
            let count = fields.len();
            fields.retain(|field| wanted.contains(field));
            wanted.retain(|field| !fields.contains(field));
            if fields.len() < count {
                let text = if fields.is_empty() { String::new() } else { render::change(name, fields) };
                rewrite(statement, text);
            }
            last = Some(index);
        }
    }
    if wanted.is_empty() {
        return;
    }
    wanted.sort_by_key(|change| change.sign as u8);
    // A statement with a comment inside is somebody's work, so it is not written again.
    let index = last.filter(|index| !block.statements[*index].text.contains('/')).unwrap_or_else(|| {
        block.statements.push(statement(Says::Change { method: name.to_owned(), fields: Vec::new() }, String::new()));
        block.statements.len() - 1
    });
    if let Statement { says: Says::Change { fields, .. }, text, .. } = &mut block.statements[index] {
        fields.extend(wanted);
        *text = render::change(name, fields);
    }
}

fn text(block: &Block) -> String {
    let label = match block.base {
        Some(base) => format!("v{}: v{base}", block.number),
        None if block.starts_empty => format!("v{}: empty", block.number),
        None => format!("v{}", block.number),
    };
    let mut inside = String::new();
    for Statement { lead, text, trail, .. } in &block.statements {
        match text.as_str() {
            "" => inside += lead.trim_end(),
            _ if lead.contains('\n') => inside += &format!("{lead}{text}"),
            _ => inside += &format!("\n        {}{text}", lead.trim_start()),
        }
        inside += trail;
    }
    inside += &block.tail;
    let line = format!("{label} {{ {} }}", inside.trim());
    match inside.trim() {
        "" => format!("{label} {{}}"),
        short if !short.contains(['\n', '/']) && !short.contains("fn ") && line.len() + 4 <= WIDTH => line,
        _ => format!("{label} {{{inside}\n    }}"),
    }
}
