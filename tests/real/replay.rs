//! A recording of a real controller replays without it.

use futures_util::TryStreamExt;
use juju_api::tags::{CloudTag, ModelTag};
use juju_api::transport::HttpRequest;
use juju_api::types::{AddUser, StatusParams};
use juju_api::{Config, Connection, Credentials, Error, Result};
use juju_api_testing::{Recorder, Replay};
use serde_json::json;
use tempfile::TempDir;

use crate::server::{Release, server};
use crate::support::{anonymous_config, unique};

const PASSWORD: &str = "a-password-to-keep-out";
const NO_MODEL: &str = "00000000-0000-4000-8000-000000000000";

/// Reads, writes, is refused and watches, and says all that it saw.
async fn program(config: Config, user: &str) -> Result<Vec<String>> {
    let model = Connection::connect(config.model("controller")).await?;
    let controller = model.open_controller().await?;
    let status = model.client()?.full_status(&StatusParams::default()).await?;
    let clouds = controller.cloud()?.clouds().await?;
    let mut seen = vec![json!(status).to_string(), json!(clouds).to_string()];

    let users = controller.user_manager()?;
    for _ in 0..2 {
        let added = users.add_user([AddUser::default().with_username(user).with_password(PASSWORD)]).one().await;
        seen.push(format!("{:?}", added.map(|added| added.tag)));
    }
    seen.push(format!("{:?}", controller.cloud()?.cloud([CloudTag::new("nowhere")?]).await));
    seen.push(format!("{:?}", controller.open_model(&ModelTag::new(NO_MODEL)?).await.map(drop)));

    if server().release < Release::Juju4 {
        let deltas = model.client()?.watch_all().await?.try_next().await?;
        seen.push(format!("{:?}", deltas.map(|deltas| deltas.len())));
    }
    let route = format!("/model/{}/log", server().controller_model);
    let log = HttpRequest::new("GET", route).with_query("replay", "true").with_query("includeModule", user);
    seen.extend(model.stream(log).await?.try_next().await?);
    Ok(seen)
}

#[tokio::test]
async fn a_replay_sees_what_the_recorded_program_saw() {
    let (directory, user, recorder) = (TempDir::new().unwrap(), unique("replay"), Recorder::new());
    let path = directory.path().join("real.json");
    server().log(&server().controller_model, "machine-0", &user, "INFO", "on the record");
    // The login with the most secrets: a password is traded for macaroons, which the log stream shows too.
    let config = anonymous_config()
        .credentials(Credentials::macaroons("admin", []))
        .ask_password(|_| async { Ok::<_, Error>(server().admin_password.clone()) });
    let live = program(config.connector(recorder.clone()), &user).await.unwrap();
    assert!(live[2].starts_with("Ok") && live[3].starts_with("Err"), "{live:?}");
    assert!(live.last().unwrap().contains("on the record"), "{live:?}");
    recorder.save(&path).unwrap();

    let text = std::fs::read_to_string(&path).unwrap();
    for secret in [PASSWORD, &server().admin_password, "macaroon"] {
        assert!(!text.contains(secret), "{secret} is in: {text}");
    }

    let replay = Replay::open(&path).unwrap();
    assert_eq!(program(replay.config(), &user).await.unwrap(), live);
    replay.verify().unwrap();

    let error = program(Replay::open(&path).unwrap().config(), "other").await.unwrap_err().to_string();
    assert!(error.contains(&format!("params.users[0].username: recorded \"{user}\", sent \"other\"")), "{error}");
}
