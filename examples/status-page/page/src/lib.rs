//! A live status page. `cargo status-page` builds and serves it.

#![cfg(target_family = "wasm")]

mod dom;
mod graph;
mod tables;

use std::time::Duration;

use futures_util::future::{AbortHandle, abortable, join};
use futures_util::{FutureExt, StreamExt, TryFutureExt};
use juju_api::transport::Dialer;
use juju_api::{Config, Controller, Credentials, DebugLog, LogLevel, Model, Reconnect, Result, Watch};
use wasm_bindgen::prelude::{UnwrapThrowExt, wasm_bindgen};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, HtmlInputElement, HtmlSelectElement};

use self::dom::{Build, find, html};

const LOG_LINES: u32 = 200;

#[wasm_bindgen(start)]
fn start() {
    find::<Element>("#login").on("submit", || {
        spawn_local(log_in().map(|outcome| {
            let _ = find::<Element>("button").remove_attribute("disabled");
            find::<Element>("#refusal").text(&outcome.err().map(|error| error.to_string()).unwrap_or_default());
        }));
    });
}

async fn log_in() -> Result<()> {
    // A second login would leave two listeners on the menu.
    let _ = find::<Element>("button").toggle_attribute_with_force("disabled", true);
    let (user, password) = (find::<HtmlInputElement>("#user"), find::<HtmlInputElement>("#password"));
    let credentials = Credentials::password(user.value().trim(), password.value());
    password.set_value("");
    let origin = web_sys::window().and_then(|window| window.location().origin().ok()).unwrap_throw();
    let config = Config::new([origin]).credentials(credentials).connector(Dialer::through_gateway());
    // Unlike `forever`, this reports a first connection that fails.
    let controller = Controller::connect(config.reconnect(Reconnect::for_up_to(Duration::MAX))).await?;

    let mut models = controller.models().await?;
    models.sort_by_key(|model| model.is_controller);
    let options = models
        .iter()
        .map(|it| html("option").attribute("value", &it.uuid).text(&format!("{}/{}", it.qualifier, it.name)));
    let menu = find::<Element>("#models").containing(options);
    let mut shown = show_chosen(&controller);
    menu.on("change", move || std::mem::replace(&mut shown, show_chosen(&controller)).abort());
    find::<Element>("body").attribute("data-view", "model");
    Ok(())
}

/// Follows the model that the menu shows, until the handle aborts that.
fn show_chosen(controller: &Controller) -> AbortHandle {
    let controller = controller.clone();
    let (task, handle) = abortable(async move {
        for part in ["#tables", "#graph", "#log"] {
            find::<Element>(part).text("");
        }
        show_state("waiting", "Connecting");
        match controller.open_model(&find::<HtmlSelectElement>("#models").value()).await {
            Ok(model) => {
                let status = follow_status(&model).unwrap_or_else(|error| show_state("bad", &error.to_string()));
                let log = follow_log(&model).unwrap_or_else(|error| add_log_line("bad", &error.to_string()));
                join(status, log).await;
            }
            Err(error) => show_state("bad", &error.to_string()),
        }
    });
    spawn_local(task.map(drop));
    handle
}

async fn follow_status(model: &Model) -> Result<()> {
    let live = model.watch(Watch::new()).await?;
    // All the changes that are ready share one drawing.
    let mut batches = live.changes().ready_chunks(100_000);
    while let Some(batch) = batches.next().await {
        batch.into_iter().try_for_each(|change| change.map(drop))?;
        let snapshot = live.snapshot();
        match snapshot.error() {
            Some(error) => show_state("waiting", &format!("Reconnecting: {error}")),
            None => show_state("good", "Live"),
        }
        find::<Element>("#tables").containing(tables::tables(&snapshot));
        find::<Element>("#graph").containing([graph::graph(&snapshot)]);
    }
    Ok(())
}

async fn follow_log(model: &Model) -> Result<()> {
    let mut log = model.debug_log(DebugLog::new().lines(LOG_LINES)).await?;
    while let Some(record) = log.try_next().await? {
        let tone = match record.level {
            LogLevel::Warning => "waiting",
            LogLevel::Error | LogLevel::Critical => "bad",
            _ => "",
        };
        add_log_line(tone, &record.to_string());
    }
    Ok(())
}

fn add_log_line(tone: &str, text: &str) {
    let log = find::<Element>("#log");
    log.prepend_with_node_1(&html("div").attribute("class", tone).text(text)).unwrap_throw();
    if let Some(oldest) = log.last_element_child().filter(|_| log.child_element_count() > LOG_LINES) {
        oldest.remove();
    }
}

fn show_state(tone: &str, text: &str) {
    find::<Element>("#state").attribute("class", tone).text(text);
}
