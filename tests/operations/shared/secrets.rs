use juju_api::{AddSecret, Deploy, ErrorKind, Remove, UpdateSecret};

use super::support::{PATIENCE, TestCharm, World};

in_every_world![
    a_secret_is_added_changed_shared_and_removed_not_2_9,
    secrets_are_unsupported_only_2_9,
    bad_secrets_are_refused,
    an_update_keeps_the_keys_that_it_does_not_name_not_2_9,
];

async fn a_secret_is_added_changed_shared_and_removed_not_2_9(world: &World) {
    let model = world.model().await;
    model.deploy(Deploy::local(TestCharm::db().pack().path())).await.unwrap();
    let options = AddSecret::new("login").value("password", "hunter2").value("salt", [0, 255]).description("For db.");
    let uri = model.add_secret(options.clone()).await.unwrap();
    assert!(model.add_secret(options).await.unwrap_err().is_already_exists());

    let (by_name, by_uri) = (model.secret("login").unwrap(), model.secret(&uri).unwrap());
    let content = by_name.reveal().await.unwrap().into_exposed();
    assert_eq!((&*content["password"], &*content["salt"]), (&b"hunter2"[..], &[0, 255][..]));
    let [listed] = <[_; 1]>::try_from(model.secrets().await.unwrap()).unwrap();
    assert_eq!((listed.label.as_str(), listed.description.as_str(), listed.value), ("login", "For db.", None));

    by_name.grant("db").await.unwrap();
    assert_eq!(by_uri.info().await.unwrap().access[0].target_tag.as_str(), "application-db");
    by_uri.revoke("db").await.unwrap();
    assert_eq!(by_name.info().await.unwrap().access, []);
    assert!(by_name.grant("web").await.unwrap_err().is_not_found());

    by_name.update(UpdateSecret::new().value("password", "next").name("account")).await.unwrap();
    assert!(by_name.reveal().await.unwrap_err().is_not_found());
    assert_eq!(&*by_uri.reveal().await.unwrap().expose()["password"], b"next");
    assert_eq!(by_uri.reveal_revision(1).await.unwrap().into_exposed(), content);
    by_uri.remove_revision(1, Remove::new().wait(PATIENCE)).await.unwrap();
    assert_eq!(by_uri.info().await.unwrap().revisions.len(), 1);

    model.secret("account").unwrap().remove(Remove::new().wait(PATIENCE)).await.unwrap();
    assert_eq!(model.secrets().await.unwrap(), []);
    assert!(by_uri.info().await.unwrap_err().is_not_found());
}

async fn secrets_are_unsupported_only_2_9(world: &World) {
    let model = world.model().await;
    assert!(model.add_secret(AddSecret::new("login").value("key", "x")).await.unwrap_err().is_unsupported());
    assert!(model.secrets().await.unwrap_err().is_unsupported());
}

async fn bad_secrets_are_refused(world: &World) {
    let model = world.model().await;
    let secret = model.secret("login").unwrap();
    for outcome in [
        model.add_secret(AddSecret::new("login")).await.map(drop),
        model.add_secret(AddSecret::new("").value("key", "x")).await.map(drop),
        model.add_secret(AddSecret::new("login").value("Hunter2", "key")).await.map(drop),
        model.secret("secret:short").map(drop),
        secret.update(UpdateSecret::new()).await,
        secret.update(UpdateSecret::new().replace_content()).await,
        secret.remove(Remove::new().force()).await,
        secret.grant("db/0").await,
        secret.remove_revision(0, Remove::new()).await,
    ] {
        let error = outcome.unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidInput && !error.to_string().contains("Hunter2"), "{error:?}");
    }
}

async fn an_update_keeps_the_keys_that_it_does_not_name_not_2_9(world: &World) {
    let model = world.model().await;
    model.add_secret(AddSecret::new("login").value("user", "ann").value("password", "one")).await.unwrap();
    let secret = model.secret("login").unwrap();
    let content = async || {
        let content = secret.reveal().await.unwrap().into_exposed();
        let pairs = content.iter().map(|(key, value)| format!("{key}={}", String::from_utf8_lossy(value)));
        pairs.collect::<Vec<_>>().join(" ")
    };
    let update = UpdateSecret::new;

    secret.update(update().value("password", "two")).await.unwrap();
    assert_eq!(content().await, "password=two user=ann");
    secret.update(update().description("Ours.")).await.unwrap();
    assert_eq!(content().await, "password=two user=ann");

    let (one, other) = (update().value("host", "db"), update().value("port", "1").remove_value("user"));
    tokio::try_join!(secret.update(one), secret.update(other)).unwrap();
    assert_eq!(content().await, "host=db password=two port=1");

    secret.update(update().value("token", "t").replace_content()).await.unwrap();
    assert_eq!(content().await, "token=t");
    assert_eq!(secret.update(update().remove_value("token")).await.unwrap_err().kind(), ErrorKind::InvalidInput);
}
