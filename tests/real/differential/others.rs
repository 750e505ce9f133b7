use juju_api::{AddCredential, AddUser, Connection, Credentials, Offer, Store};
use tempfile::TempDir;

use super::files::directory;
use super::twins::{Twins, controller};
use super::{REFUSED, row};
use crate::programs::juju;
use crate::support::{anonymous_config, unique};

#[tokio::test]
async fn units_and_machines() {
    let add_unit = |flags: &str, right| row(format!("deploy ./db.charm APP -n 0 ; add-unit APP{flags}"), right);
    let unexpose = |endpoint: &str, right| {
        row(
            format!(
                "deploy ./full.charm APP -n 0 ; expose APP --endpoints sql,logs ; unexpose APP --endpoints {endpoint}"
            ),
            right,
        )
    };
    let rows = [
        add_unit("", "units=1 on=new"),
        add_unit(" -n 3 --to 1,lxd:0", "units=3 on=1 on=0/lxd on=new"),
        // Before Juju 4, the CLI leaves a unit that never gets a machine.
        add_unit(" --to 99", "refused units=0").not_on(2).not_on(3),
        row("deploy ./logger.charm APP ; add-unit APP", REFUSED).differs(&[4], "Juju 4 starts a machine for it"),
        row("add-machine --base ubuntu@20.04 --constraints mem=2G", "machine=new machine-mem=2048M"),
        row("add-machine -n 2 --base ubuntu@22.04", "machine=new"),
        row("add-machine lxd:0 --base ubuntu@22.04", "machine=0/lxd"),
        row("add-machine lxd -n 2 --base ubuntu@22.04", "machine=new/lxd"),
        row("add-machine lxd:0 -n 2", REFUSED),
        row("add-machine 0", REFUSED),
        row("add-machine --disks cloud,1G --base ubuntu@22.04", "machine=new")
            .on(4, REFUSED)
            .differs(&[4], "Juju 4 ignores the disks"),
        unexpose("sql", "exposed=logs"),
        unexpose("http", "refused exposed=sql").differs(&[4], "Juju 4 reports a success"),
    ];
    Twins::new().await.check(rows).await;
}

#[tokio::test]
async fn relations_and_offers() {
    let (controller, name) = (controller().await, unique("offers"));
    controller.add_model(&name).await.unwrap().deploy(directory().join("db.charm")).await.unwrap();
    for offer in ["db", "far", "more"] {
        controller.offer(Offer::new(&name, "db:sql").name(offer)).await.unwrap();
    }
    assert_eq!(controller.offer_info(format!("real:admin/{name}.db")).await.unwrap().offer_name, "db");
    assert!(controller.offer_info(format!("other:admin/{name}.db")).await.is_err());

    let integrate = |rest: &str, right| row(format!("deploy ./web.charm APP -n 0 ; integrate APP{rest}"), right);
    let rows = [
        row(
            "deploy ./web.charm APP -n 0 ; deploy ./db.charm APP-db -n 0 ; integrate APP:backend APP-db",
            "related:backend=APP-db",
        ),
        integrate(" absent", REFUSED),
        integrate(&format!(" {name}.db"), "saas=db related:backend=db"),
        integrate(&format!(":backend real:admin/{name}.db --via 192.0.2.0/24,10.0.0.0/8"), "related:backend=db"),
        integrate(&format!(" {name}.more --via 0.0.0.0/0"), REFUSED),
        integrate(&format!(" {name}.more --via nowhere"), REFUSED),
        integrate(&format!(" {name}.absent"), REFUSED),
        row(format!("integrate {name}.more {name}.far"), REFUSED),
        row(format!("consume real:admin/{name}.more"), "saas=more"),
        row(format!("consume other:{name}.far APP"), "saas=APP"),
        row(format!("consume unknown:{name}.far APP"), REFUSED),
        row(format!("consume {name}.far:sql APP"), REFUSED),
    ];
    Twins::new().await.check(rows).await;
}

#[tokio::test]
async fn models_own_server() {
    let controller = controller().await;
    let home = controller.model_info("controller").await.unwrap();
    let (cloud, region) = (home.cloud_tag.id(), &home.cloud_region);
    controller.add_user(AddUser::new("ann", "password")).await.unwrap();
    let at_home = |flags, right| row(format!("add-model MODEL {cloud}/{region} {flags}").trim_end(), right);
    let rows = [
        row("add-model MODEL", "owner=admin").differs(&[2], "of this server's two clouds, the CLI chooses neither"),
        at_home("", "owner=admin ssh-key=store ssh-key=home").on(4, "owner=admin"),
        row(format!("add-model MODEL {region}"), "owner=admin")
            .on(2, REFUSED)
            .differs(&[3, 4], "the CLI's help promises a region alone, but it looks only for a cloud"),
        row("add-model MODEL nowhere", REFUSED),
        row("add-model MODEL_X", REFUSED),
        at_home("--config model.yaml --config extra-info=x", "development=true extra-info=\"x\""),
        at_home("--config model.yaml", "num-provision-workers=3 extra-info=\"007\""),
        at_home("--config devlopment=true", REFUSED).differs(&[2, 3, 4], "the CLI stores an unknown key"),
        at_home("--owner ann", "owner=ann"),
        at_home("--credential absent", REFUSED),
    ];
    let twins = Twins::new().await;
    twins.check(rows).await;
    let credential =
        AddCredential::new(cloud, "spare", "userpass").attribute("username", "a").attribute("password", "b");
    controller.add_credential(credential).await.unwrap();
    twins.check([at_home("--credential spare", "credential=spare")]).await;
}

#[tokio::test]
async fn the_cli_registers_with_our_tokens() {
    let (controller, user) = (controller().await, unique("invited"));
    let mut token = controller.invite_user(&user).await.unwrap();
    for password in ["first", "second"] {
        let store = TempDir::new().unwrap();
        juju(store.path(), &["register", token.expose()], &format!("{password}\n{password}\nmine\n{password}\n"));
        assert_eq!(Store::at(store.path()).controller_names().unwrap(), ["mine"]);
        let config = anonymous_config().credentials(Credentials::password(&user, password));
        Connection::connect(config.clone()).await.unwrap();
        token = controller.reset_password(&user).await.unwrap();
        assert!(Connection::connect(config).await.unwrap_err().is_unauthorized());
    }
}
