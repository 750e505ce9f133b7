//! Files as people and editors save them give the same result as clean ones, or a clear error.

use juju_api::Result;

use crate::support::*;

const YAML: [(&str, &str); 3] =
    [("controllers.yaml", CONTROLLERS), ("accounts.yaml", ACCOUNTS), ("models.yaml", MODELS)];

/// All that the files decide about connecting to the current model.
async fn outcome(files: &Files) -> Result<String> {
    let config = files.store().current_model()?;
    let target = config.target().clone();
    Ok(format!("{target:?} {:?} {:?}", target.ca_cert, login(Ok(config)).await?))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[tokio::test]
async fn the_way_a_file_is_saved_does_not_matter() {
    let clean = outcome(&Files::usual()).await.unwrap();
    let ways: [fn(&str) -> Vec<u8>; 9] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        |text| text.trim_end().into(),
        |text| text.replace("    ", "  ").into(),
        |text| format!("# Édité\n---\n{text}\n\n...\n").into(),
        |text| text.replace("    dev:\n", "    \"dev\":  # mine\n        future: {a: [1, ~]}\n").into(),
        |text| format!("shared: &shared {{note: 1}}\n{}", text.replace("dev:\n", "dev:\n        <<: *shared\n")).into(),
    ];
    for (index, save) in ways.into_iter().enumerate() {
        let files = Files::none();
        for (name, text) in YAML {
            files.write(name, save(text));
        }
        assert_eq!(outcome(&files).await.unwrap(), clean, "way {index}");
    }
}

#[tokio::test]
async fn a_merge_fills_in_only_what_is_absent() {
    let files = Files::usual();
    files.write("accounts.yaml", "me: &me {user: bob, password: a}\ncontrollers: {dev: {password: b, <<: [*me]}}");
    let sent = login(files.store().current_model()).await.unwrap();
    assert_eq!(["auth-tag", "credentials"].map(|key| &sent.params[key]), ["user-bob", "b"]);
}

#[tokio::test]
async fn a_fault_in_what_is_not_needed_is_ignored() {
    let files = Files::usual();
    files.edit("controllers.yaml", "['127.0.0.2:443']", "{}");
    files.edit("models.yaml", BLOG, "[]");
    files.write("cookies/dev.json", "{");
    assert_eq!(outcome(&files).await.unwrap(), outcome(&Files::usual()).await.unwrap());

    files.write("models.yaml", "{");
    assert_eq!(login(files.store().current_controller()).await.unwrap().model, None);
}

#[tokio::test]
async fn an_empty_file_is_like_a_missing_one() {
    assert_says(outcome(&Files::none()).await, &["controllers.yaml: no such file", "JUJU_DATA"]);
    for empty in ["", "\n", "# nothing\n", "null", "controllers: {}", "controllers:"] {
        for ((name, _), advice) in YAML.into_iter().zip(["juju register", "juju login", "juju switch"]) {
            assert_says(outcome(Files::usual().write(name, empty)).await, &[name, advice]);
        }
    }
}

#[tokio::test]
async fn an_error_names_the_file_the_line_the_entry_and_the_cause() {
    for (name, old, new, message) in [
        (
            "controllers.yaml",
            "['127.0.0.1:17070', '[::1]:17070']",
            "127.0.0.1:17070",
            "line 4: controllers.dev.api-endpoints: this must be a list",
        ),
        (
            "controllers.yaml",
            "['127.0.0.1:17070', '[::1]:17070']",
            "[]",
            "line 4: controllers.dev.api-endpoints: there is no address",
        ),
        (
            "controllers.yaml",
            "cloud: localhost",
            "oidc-login: maybe",
            "line 9: controllers.dev.oidc-login: this must be true or false",
        ),
        ("accounts.yaml", "hunter2", "[hunter2]", "line 4: controllers.dev.password: this must be text"),
        ("accounts.yaml", "hunter2", "\"hunter2", "line 4: invalid YAML"),
        ("accounts.yaml", "hunter2", "*hunter2", "line 4: invalid YAML"),
        ("accounts.yaml", "hunter2", "hunter2\0", "line 4: this is not UTF-8"),
        ("accounts.yaml", "        password", "\tpassword", "invalid YAML"),
        ("accounts.yaml", "user: ", "user:\u{a0}", "line 3: invalid YAML: replace the no-break space"),
        ("accounts.yaml", "user: admin", "", "controllers.dev.user: this is missing"),
        ("accounts.yaml", "admin", "ad_min", "line 3: controllers.dev.user: invalid user name"),
        ("models.yaml", SHOP, "abc", "line 8: controllers.dev.models.admin/shop.uuid: invalid model UUID"),
    ] {
        assert_says(outcome(Files::usual().edit(name, old, new)).await, &[name, message]);
    }
    assert_says(outcome(Files::usual().write("models.yaml", b"\n# caf\xe9")).await, &["line 2: this is not UTF-8"]);

    let files = Files::none();
    files.write("controllers.yaml/inside", "");
    assert_says(outcome(&files).await, &["controllers.yaml", "not a regular file"]);
}

#[tokio::test]
async fn files_past_the_limits_are_refused() {
    let keys: Vec<_> = (0..400).map(|n| format!("k{n}: v")).collect();
    let merges = format!("a: &a {{{}}}\nb: [{}]", keys.join(", "), "{<<: *a},".repeat(400));
    let doubling: String = (1..200).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    let long_copies = format!("a: &a {}\nb: [{}]", "x".repeat(1 << 20), "*a,".repeat(100_000));
    for (text, limit) in [
        ("#".repeat((8 << 20) + 1), "limit of 8 MiB"),
        ("- ".repeat(100_000), "limit of 32 levels"),
        (merges, "limit of 250000 values"),
        (format!("a0: &a0 x\n{doubling}"), "limit of 250000 values"),
        (long_copies, "limit of 64 MiB"),
        ("a: &a [*a]".to_owned(), "alias"),
    ] {
        assert_says(outcome(Files::usual().write("models.yaml", text)).await, &["models.yaml", limit]);
    }
}

#[tokio::test]
async fn the_last_of_a_repeated_key_wins() {
    let files = Files::usual();
    files.write("accounts.yaml", "controllers: {dev: {user: bob, password: old, password: 1.10}}");
    assert_eq!(login(files.store().current_model()).await.unwrap().params["credentials"], "1.10");
}

#[tokio::test]
async fn damage_anywhere_is_survived_and_shows_no_secret() {
    let mut rng = fastrand::Rng::with_seed(17070);
    let mut refused = 0;
    for _ in 0..300 {
        let (name, text) = rng.choice(YAML).unwrap();
        let mut bytes = text.as_bytes().to_vec();
        let at = rng.usize(..bytes.len());
        match rng.u8(..3) {
            0 => bytes.truncate(at),
            1 => drop(bytes.remove(at)),
            _ => bytes[at] = *rng.choice(b"\n\t :-[]{}&*!|>'\"%#,\xff").unwrap(),
        }
        if let Err(error) = outcome(Files::usual().write(name, bytes)).await {
            assert!(!format!("{error} {error:?}").contains("hunter2"), "{error}");
            refused += 1;
        }
    }
    assert!(refused > 50, "only {refused} of the damaged stores were refused");
}
