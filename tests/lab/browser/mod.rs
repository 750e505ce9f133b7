//! The library in headless Chromium: the status page through its gateway, and a page that reaches Juju directly.

mod webdriver;

use std::path::PathBuf;
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tokio::process::Command;

use self::webdriver::{Browser, start};
use crate::lab::{self, Host, TestModel};
use crate::probe::{self, active};

fn page_server() -> PathBuf {
    env::var_os("JUJU_LAB_PAGE_SERVER").expect("run these tests with `cargo xtask lab`").into()
}

/// Runs the function `run` of a package in tests/browser.
async fn run_package(browser: &Browser, package: &str, arguments: Value) -> Value {
    let directory = page_server().ancestors().nth(2).unwrap().join("pages").join(package);
    let read = |ending: &str| fs::read(directory.join(package.replace('-', "_") + ending)).unwrap();
    let script = "const [glue, wasm, args] = arguments;
        const module = await import(`data:text/javascript;base64,${glue}`);
        await module.default({ module_or_path: `data:application/wasm;base64,${wasm}` });
        return await module.run(...args);";
    let [glue, wasm] = [".js", "_bg.wasm"].map(|ending| BASE64_STANDARD.encode(read(ending)));
    browser.run(script, json!([glue, wasm, arguments])).await
}

#[tokio::test]
async fn the_page_follows_a_model_and_outlasts_a_restart_of_its_own_server() {
    let (model, password) = (TestModel::new("page").await, lab::password().await);
    let mut server = Command::new(page_server());
    let (_server, url) = start(server.args(["--controller=lab", "--port=0", "--no-build"]), "Open ").await;
    let browser = Browser::open(&url).await;
    browser.run("await import('/start.js')", json!([])).await;

    browser.type_in("#password", "wrong\n").await;
    browser.see("#refusal", "invalid entity name or password").await;
    browser.type_in("#password", &format!("{password}\n")).await;
    browser.see("#models", &model.name).await;
    browser.click(&format!("option[value='{}']", model.tag().id())).await;
    browser.see("#state", "Live").await;

    let db = probe::deploy(&model, "db", |it| it.config("note", "<img/src=x>")).await;
    browser.see("#tables", "note=<img/src=x>").await;
    browser.see("#graph", "db").await;
    db.leader().exec("juju-log --log-level WARNING '<b>before</b>'").await.unwrap();
    browser.see("#log", "<b>before</b>").await;
    assert_eq!(browser.run("return document.querySelectorAll('img, b').length", json!([])).await, 0);

    let controller = Host::at(&model.connection().addresses()[0]);
    controller.stop_agent().await;
    browser.see("#state", "Reconnecting").await;
    controller.start_agent().await;
    browser.see("#state", "Live").await;
    active(&model, &["db"]).await;
    db.set_config([("note", "restarted")]).await.unwrap();
    browser.see("#tables", "note=restarted").await;
    db.leader().exec("juju-log --log-level WARNING afterwards").await.unwrap();
    browser.see("#log", "afterwards").await;

    let kept = "return [location.href, document.cookie, localStorage.length + sessionStorage.length,
        document.querySelector('#password').value]";
    assert_eq!(browser.run(kept, json!([])).await, json!([format!("{url}/"), "", 0, ""]));
    browser.close().await;
}

#[tokio::test]
async fn a_page_on_the_controllers_origin_needs_no_gateway() {
    let (model, password) = (TestModel::new("direct").await, lab::password().await);
    let address = &model.connection().addresses()[0];
    let browser = Browser::open(&format!("https://{address}/health")).await;
    let clouds = lab::controller().await.connection().cloud().unwrap().clouds().await.unwrap();
    assert_eq!(run_package(&browser, "one-call", json!([address, password])).await, clouds.len());

    let [charm, newer] = [0, 1].map(|edition| fs::read(probe::pack(edition)).unwrap());
    let seen = run_package(&browser, "browser-tour", json!([address, password, model.name, charm, newer])).await;
    let expected = [
        "wrong password: true",
        "resource: one",
        "watched units: 1",
        "refreshed by macaroon: true",
        "download: one",
        "bundle: true",
        "cannot use db.charm as a charm: a page has no files; give the bytes or the text instead",
    ];
    let (log, rest) = seen.as_array().unwrap().split_last().unwrap();
    assert_eq!(rest, expected);
    assert!(log.as_str().unwrap().contains("Dialer::through_gateway"), "{log}");
    browser.close().await;
}
