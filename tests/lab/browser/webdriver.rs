//! Just enough WebDriver to work a page in headless Chromium.

use std::process::Stdio;

use juju_api::transport::{Body, Connector, Dialer, HttpRequest, Target};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::lab::{HANG_GUARD, eventually};

/// Starts a program, and returns what follows `prefix` in the first line that it prints with it.
pub async fn start(command: &mut Command, prefix: &str) -> (Child, String) {
    let child = command.stdout(Stdio::piped()).kill_on_drop(true).spawn();
    let mut child = child.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    loop {
        if let Some((_, rest)) = lines.next_line().await.unwrap().expect("it ended").split_once(prefix) {
            tokio::spawn(async move { while let Ok(Some(_)) = lines.next_line().await {} });
            return (child, rest.trim_end_matches('.').to_owned());
        }
    }
}

pub struct Browser {
    target: Target,
    session: String,
    _driver: Child,
}

impl Browser {
    pub async fn open(url: &str) -> Self {
        let mut driver = Command::new("chromedriver");
        let (driver, port) =
            start(driver.arg("--port=0").env("HOME", std::env::temp_dir()), "successfully on port ").await;
        let mut target = Target::new([format!("http://127.0.0.1:{port}")]);
        target.is_plain_http = true;
        let mut browser = Self { target, session: "/session".into(), _driver: driver };
        // The lab runs as root, where Chromium has no sandbox.
        let flags = "--headless --no-sandbox --disable-gpu --disable-quic --no-first-run --disable-sync \
                     --disable-background-networking --disable-component-update";
        let wanted = json!({
            // A page cannot be given the controller's CA.
            "acceptInsecureCerts": true,
            "timeouts": {"script": HANG_GUARD.as_millis()},
            "goog:chromeOptions": {"args": flags.split(' ').collect::<Vec<_>>()},
        });
        let session = browser.send("POST", "", json!({"capabilities": {"alwaysMatch": wanted}})).await;
        browser.session = format!("/session/{}", session["sessionId"].as_str().unwrap());
        browser.send("POST", "/url", json!({"url": url})).await;
        browser
    }

    async fn send(&self, method: &str, path: &str, body: Value) -> Value {
        let request = HttpRequest::new(method, format!("{}{path}", self.session));
        let response =
            Dialer::new().http(&self.target, &request.with_body(Body::bytes(body.to_string()))).await.unwrap();
        let value = serde_json::from_slice::<Value>(&response.body).unwrap()["value"].take();
        assert!(response.is_success(), "{path}: {}", value["message"]);
        value
    }

    /// Runs the body of an async function.
    pub async fn run(&self, script: &str, arguments: Value) -> Value {
        self.send("POST", "/execute/sync", json!({"script": script, "args": arguments})).await
    }

    async fn act(&self, selector: &str, action: &str, body: Value) {
        let found = self.send("POST", "/element", json!({"using": "css selector", "value": selector})).await;
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.send("POST", &format!("/element/{id}/{action}"), body).await;
    }

    pub async fn type_in(&self, selector: &str, text: &str) {
        self.act(selector, "value", json!({"text": text})).await;
    }

    pub async fn click(&self, selector: &str) {
        self.act(selector, "click", json!({})).await;
    }

    /// Waits until an element has this in its text.
    pub async fn see(&self, selector: &str, text: &str) {
        let read = "return document.querySelector(arguments[0])?.textContent ?? ''";
        let has_text = async || self.run(read, json!([selector])).await.as_str()?.contains(text).then_some(());
        eventually(&format!("{text:?} in {selector}"), has_text).await;
    }

    pub async fn close(self) {
        self.send("DELETE", "", json!({})).await;
    }
}
