//! What callers' own code relies on: every future can be spawned, and arguments can be borrowed.

use std::collections::BTreeMap;
use std::fmt::Debug;

use juju_api::transport::HttpRequest;
use juju_api::types::{CloudDefinition, Secret, Text};
use juju_api::*;
use juju_api_testing::{FakeCharm, FakeController, FakeModel, Mock, Recorder, Replay};

/// Each call is awaited inside a task's future, which asks more of it than being `Send` by itself.
macro_rules! spawnable {
    ($($handle:ident: $type:ty { $($call:expr;)* })*) => {$(
        const _: fn($type) = |$handle| drop(tokio::spawn(async move { $(let _ = $call.await;)* }));
    )*};
}

macro_rules! shareable {
    ($($type:ty),*) => {
        const fn is_shareable<T: Clone + Debug + Send + Sync + 'static>() {}
        $(const _: () = is_shareable::<$type>();)*
    };
}

shareable! {
    Action, AddCloud, AddCredential, AddMachine, AddModel, AddSecret, AddUnits, AddUser, Application, AttachResource,
    Change, Config, Connection, ConnectionState, Consume, Controller, ControllerChange, ControllerSnapshot, Credentials,
    DebugLog, Deploy, Deployed, Error, Exec, Expose, FakeModel, Goal, Grant, LiveController, LiveModel, Machine, Mock,
    Model, ModelReport, ModelSnapshot, Offer, Operation, Recorder, Refresh, Remove, Replay, Resolve, Store, Task,
    TaskOutcome, TemporaryModel, Unit, UpdateSecret, UserSecret, Wait, Watch
}

spawnable! {
    config: Config {
        Connection::connect(config.clone());
        Controller::connect(config.clone());
        Controller::connect_current();
        Model::connect(config);
        Model::connect_current();
    }
    connection: Connection {
        connection.call(RawCall::new("", ""));
        connection.close();
        connection.http(HttpRequest::new("GET", "/"));
        connection.open_controller();
        connection.open_model(connection.model_tag().unwrap());
        connection.stream(HttpRequest::new("GET", "/"));
        futures_util::StreamExt::next(&mut connection.states());
    }
    controller: Controller {
        controller.add_cloud(AddCloud::new("", CloudDefinition::default()));
        controller.add_credential(AddCredential::new("", "", ""));
        controller.add_model("");
        controller.add_user(AddUser::new("", ""));
        controller.clouds();
        controller.credentials();
        controller.destroy_model("", Remove::new());
        controller.disable_user("");
        controller.enable_user("");
        controller.grant("", Grant::controller(""));
        controller.invite_user("");
        controller.model_info("");
        controller.models();
        controller.offer(Offer::new("", ""));
        controller.offer_info("");
        controller.offers();
        controller.open_model("");
        controller.remove_cloud("");
        controller.remove_credential("", "", Remove::new());
        controller.remove_offer("", Remove::new());
        controller.remove_user("");
        controller.reset_password("");
        controller.revoke("", Grant::controller(""));
        controller.set_password("", "");
        controller.update_cloud("", CloudDefinition::default());
        controller.users();
        controller.watch(Watch::new()).await.unwrap().changes().try_next();
        controller.with_temporary_model("", async |model| model.status().await);
    }
    model: Model {
        model.add_machine(AddMachine::new());
        model.add_machines(2, AddMachine::new());
        model.add_secret(AddSecret::new(""));
        model.annotations();
        model.config();
        model.constraints();
        model.consume("");
        model.debug_log(DebugLog::new()).await.unwrap().try_next();
        model.deploy("");
        model.exec([""], "");
        model.exec_on_all_machines("");
        model.export_bundle();
        model.integrate("", "");
        model.integrate_via("", "", [""]);
        model.model_type();
        model.name();
        model.open_controller();
        model.remove_relation("", "", Remove::new());
        model.remove_remote_application("", Remove::new());
        model.reset_config([""]);
        model.resolve_all(Resolve::new());
        model.run([""], "");
        model.secrets();
        model.set_annotations([("", "")]);
        model.set_config([("", "")]);
        model.set_constraints("");
        model.start_action([""], "").await.unwrap().wait();
        model.start_exec([""], "").await.unwrap().cancel();
        model.status();
        model.status_matching([""]);
        model.task("");
        model.wait(Wait::all_active());
        model.watch(Watch::new()).await.unwrap().changes().try_next();
    }
    application: Application {
        application.add_units(1);
        application.annotations();
        application.attach_resource(AttachResource::image("", ""));
        application.config();
        application.constraints();
        application.expose(Expose::new());
        application.preview_removal(&Remove::new());
        application.refresh(Refresh::new());
        application.remove(Remove::new());
        application.reset_config([""]);
        application.resources();
        application.set_constraints("");
        application.scale(1);
        application.set_annotations([("", "")]);
        application.set_config([("", "")]);
        application.unexpose();
        application.unexpose_endpoints([""]);
        application.units();
    }
    unit: Unit {
        unit.annotations();
        unit.exec("");
        unit.info();
        unit.preview_removal(&Remove::new());
        unit.remove(Remove::new());
        unit.resolve(Resolve::new());
        unit.run("");
        unit.set_annotations([("", "")]);
        unit.start_action("").await.unwrap().wait();
        unit.start_exec("").await.unwrap().cancel();
        unit.tag();
    }
    machine: Machine {
        machine.annotations();
        machine.exec("");
        machine.preview_removal();
        machine.remove(Remove::new());
        machine.remove_keeping_instance(Remove::new());
        machine.set_annotations([("", "")]);
        machine.start_exec("").await.unwrap().status();
    }
    controller: Controller {
        controller.add_secret_backend(controller::secret_backends::AddSecretBackend::new("", ""));
        controller.blocked_models();
        controller.destroy(controller::destroy::DestroyController::named(""), Remove::new());
        controller.download_backup(&controller.create_backup("").await.unwrap(), "");
        controller.enable_ha(3);
        controller.migrate("", controller::migration::Migrate::to(&controller));
        controller.model_defaults("");
        controller.remove_secret_backend("", Remove::new());
        controller.reset_model_defaults("", [""]);
        controller.set_config([("", "")]);
        controller.set_model_credential("", "");
        controller.set_model_defaults("", [("", "")]);
        controller.upgrade_controller(Default::default());
        controller.upgrade_model("", Default::default());
    }
    model: Model {
        model.add_space("", [""]);
        model.add_ssh_key("");
        model.application("").unwrap().bind(Default::default());
        model.application("").unwrap().set_base("");
        model.fast_forward(Default::default(), model.status());
        model.move_subnets(model::spaces::MoveSubnets::new([""], ""));
        model.operation("");
        model.operations(Default::default());
        model.remove_space("", Remove::new());
        model.remove_ssh_key("");
        model.remove_storage_pool("");
        model.set_secret_backend("");
        model.status_history(model::history::History::last(1));
        model.storage("").unwrap().attach("");
        model.storage("").unwrap().detach(Remove::new());
        model.storage("").unwrap().remove(Remove::new());
        model.unblock("".into());
        model.unit("").unwrap().add_storage("", "");
        model.unit("").unwrap().storage();
    }
    store: Store {
        store.login("", "", "");
        store.switch("");
        store.sync_models("");
        store.unregister("");
    }
    hub: charmhub::Charmhub {
        hub.download("", "");
        hub.find("");
        hub.info("");
    }
    secret: UserSecret {
        secret.grant("");
        secret.info();
        secret.remove(Remove::new());
        secret.remove_revision(1, Remove::new());
        secret.reveal();
        secret.reveal_revision(1);
        secret.revoke("");
        secret.update(UpdateSecret::new());
    }
    lists: (Model, Vec<(String, String)>) {
        lists.0.exec(lists.1.iter().map(|pair| &pair.0), "");
        lists.0.reset_config(lists.1.iter().map(|pair| &pair.0));
        lists.0.run(lists.1.iter().map(|pair| pair.0.as_str()), "");
        lists.0.set_annotations(lists.1.iter().map(|(key, value)| (key, value.trim())));
        lists.0.set_config(lists.1.iter().map(|(key, value)| (key, value.trim())));
    }
    fake: FakeController {
        FakeController::start();
        fake.restart(Default::default());
        Mock::new().connect();
    }
}

#[cfg(all(feature = "ssh", feature = "register"))]
spawnable! {
    unit: Unit {
        unit.ssh(Default::default()).await.unwrap().run([""]);
        unit.ssh(Default::default()).await.unwrap().upload("", "");
        unit.ssh(Default::default()).await.unwrap().download("", "");
    }
    store: Store {
        store.register(store::Register::new("", ""));
    }
}

#[tokio::test(start_paused = true)]
async fn a_value_is_anything_that_serializes() {
    let fake = FakeController::in_memory();
    fake.publish(FakeCharm::new("blog").option("title", "").option("password", "")).unwrap();
    let model = Model::connect(fake.add_model("shop").unwrap().config()).await.unwrap();

    let deploy = Deploy::new("blog").config("password", Secret::new(Text::from("hunter2")));
    assert!(!format!("{deploy:?}").contains("hunter2"));
    let blog = model.deploy(deploy).await.unwrap();
    let declared = BTreeMap::from([("title".to_owned(), "Hello".to_owned())]);
    blog.set_config(&declared).await.unwrap();
    let config = blog.config().await.unwrap();
    assert_eq!([&config["title"].value, &config["password"].value], ["Hello", "hunter2"]);

    let not_json = BTreeMap::from([((1, 2), 3)]);
    let errors = [
        model.deploy(Deploy::new("ubuntu").config("title", &not_json)).await.unwrap_err(),
        model.set_config([("title", &not_json)]).await.unwrap_err(),
        blog.leader().run(Action::new("backup").param("title", &not_json)).await.unwrap_err(),
        model
            .open_controller()
            .await
            .unwrap()
            .add_model(AddModel::new("m").config("title", &not_json))
            .await
            .unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains("\"title\" cannot be written as JSON"), "{error}");
    }
}
