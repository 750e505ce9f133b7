//! Finds comments, which tokens leave out.

/// The comment that is all the rest of the first line, with the space before it. Empty if there is none.
pub fn trailing(text: &str) -> &str {
    let line = text.lines().next().unwrap_or_default();
    let mut rest = line.trim();
    while let Some(length) = length(rest) {
        rest = rest[length..].trim_start();
    }
    if rest.is_empty() && line.contains('/') { line } else { "" }
}

/// Where the `//` lines that stand right above the end of `text` begin. Without any, that is its end.
pub fn start_of_leading(text: &str) -> usize {
    let mut start = text.len();
    while let Some(above) = text[..start].trim_end_matches([' ', '\t']).strip_suffix('\n') {
        let line = above.rsplit('\n').next().unwrap_or_default().trim_start();
        if !line.starts_with("//") {
            break;
        }
        start = above.len() - line.len();
    }
    start
}

/// Every comment in code that has no other `/`.
pub fn all(mut code: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some(start) = code.find('/')
        && let Some(length) = length(&code[start..])
    {
        found.push(&code[start..start + length]);
        code = &code[start + length..];
    }
    found
}

/// Of the comment that `text` starts with, if it holds the whole of one.
fn length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return text.lines().next().map(str::len);
    }
    let (mut rest, mut depth) = (text.strip_prefix("/*")?.as_bytes(), 1);
    while depth > 0 {
        (rest, depth) = match rest {
            [b'/', b'*', rest @ ..] => (rest, depth + 1),
            [b'*', b'/', rest @ ..] => (rest, depth - 1),
            _ => (rest.get(1..)?, depth),
        };
    }
    Some(text.len() - rest.len())
}
