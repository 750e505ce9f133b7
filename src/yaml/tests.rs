use super::*;

fn parse(text: &str) -> Result<Document, FileError> {
    Document::parse("file.yaml".into(), Some(text))
}

/// Returns the scalar under the key `a`.
fn value_in(text: &str) -> Result<String, FileError> {
    Ok(parse(text)?.root().get("a")?.required_text()?.to_owned())
}

#[test]
fn a_scalar_keeps_its_spelling_wherever_it_is() {
    let long = "9".repeat(50);
    let spellings = [
        "0123",
        "1.10",
        "1e3",
        "1e999",
        "0x1F",
        "+1",
        "-0",
        "1_000",
        ".inf",
        ".NaN",
        "No",
        "TRUE",
        "2026-01-01",
        &long,
    ];
    for written in spellings {
        for text in [
            format!("a: {written}"),
            format!("\u{feff}é: é\r\na:   {written}  # note\r\n"),
            format!("{{a: {written} , b: 1}}"),
            format!("b: &b {written}\na: *b"),
            format!("b: &b {{a: {written}}}\n<<: *b"),
            format!("a: !!str {written}"),
        ] {
            assert_eq!(value_in(&text).unwrap(), written, "{text}");
        }
    }
}

#[test]
fn forms_that_juju_accepts_are_read_alike() {
    for (text, value) in [
        ("a: first\na: last", "last"),
        ("a: !!binary w6k=", "é"),
        ("a: !!binary |\n  aGVs\n  bG8=\n", "hello"),
        ("a: x\nb: !!binary /w==", "x"),
        ("a: !!int '12'", "12"),
        ("a: !mine x", "x"),
        ("a: x\nb: !!set {c}", "x"),
        ("a: x\nnull: 1\n~: 2\n1: 3\n0x1: 4\ntrue: 5", "x"),
        ("a: \"x\ny\"", "x y"),
        ("a: x\n---\n{", "x"),
    ] {
        assert_eq!(value_in(text).unwrap(), value, "{text}");
    }
}

#[test]
fn an_error_has_a_line_and_quotes_no_value() {
    for value in [
        "\"SECRET",
        "\"SECRET\\q\"",
        "*SECRET",
        "!!int SECRET",
        "!!binary SECRET/",
        "!SECRET!x y",
        "@SECRET",
        "{[SECRET]: 1}",
        "{<<: SECRET}",
        "[SECRET]",
    ] {
        let error = value_in(&format!("b: 1\na: {value}")).unwrap_err();
        assert!(!format!("{error} {error:?}").contains("SECRET"), "{error}");
        assert_eq!(error.line, Some(2), "{error}");
    }
}

#[test]
fn nesting_is_accepted_up_to_the_limit() {
    let nested = |depth| parse(&("[".repeat(depth) + &"]".repeat(depth))).map(drop);
    nested(32).unwrap();
    assert!(nested(33).unwrap_err().cause.contains("limit of 32 levels"));
}
