use super::*;

#[test]
fn ids_survive_the_trip_through_their_tags() {
    let cases: [(Tag, &str, &str); 7] = [
        (UnitTag::new("a-b2/10").unwrap().into(), "unit-a-b2-10", "a-b2/10"),
        (UserTag::new("ann@local").unwrap().into(), "user-ann", "ann"),
        (VolumeTag::new("0/lxd/1/3").unwrap().into(), "volume-0-lxd-1-3", "0/lxd/1/3"),
        (VolumeTag::new("3").unwrap().into(), "volume-3", "3"),
        (RelationTag::new("db:peers").unwrap().into(), "relation-db.peers", "db:peers"),
        (SubnetTag::new("10.0.0.0/8").unwrap().into(), "subnet-10.0.0.0/8", "10.0.0.0/8"),
        (
            CloudCredentialTag::new("my_cloud/ann@local/a@local").unwrap().into(),
            "cloudcred-my%5fcloud_ann_a@local",
            "my_cloud/ann/a@local",
        ),
    ];
    for (tag, text, id) in cases {
        assert_eq!((tag.as_str(), &*tag.id()), (text, id));
        assert_eq!(text.parse(), Ok(tag));
    }
}

#[test]
fn a_plus_in_a_credential_is_escaped_wherever_the_tag_came_from() {
    let built = CloudCredentialTag::new("aws/ann+ci@example.com/key").unwrap();
    let as_juju_writes_it = "cloudcred-aws_ann+ci@example.com_key";
    assert_eq!(built.as_str(), "cloudcred-aws_ann%2bci@example.com_key");
    assert_eq!(CloudCredentialTag::from_wire(as_juju_writes_it), built);
    assert_eq!(as_juju_writes_it.parse(), Ok(built));
}

#[test]
fn a_refusal_names_the_text_the_fault_and_the_right_form() {
    assert_eq!(
        ApplicationTag::new("db-2").unwrap_err().to_string(),
        r#"invalid application name "db-2": each part between hyphens needs a letter (example: "my-db")"#
    );
    let cases = [
        (UnitTag::new("db").err(), "a slash and a number"),
        (UnitTag::new("Db/0").err(), "capital letters"),
        (UnitTag::new("db/01").err(), "leading zero"),
        (MachineTag::new("0/lxd").err(), "needs a number"),
        (UserTag::new("a").err(), "two characters"),
        (UserTag::new("a_b").err(), "'_' is not allowed"),
        (ModelTag::new("shop").err(), "UUID"),
        (SubnetTag::new("10.0.0.0/33").err(), "prefix length"),
        (CloudCredentialTag::new("aws/key").err(), "three parts"),
        ("db/0".parse::<UnitTag>().err(), "start with \"unit-\""),
        ("app-db".parse::<Tag>().err(), "not a kind"),
        ("".parse::<Tag>().err(), "a kind and a hyphen"),
        (check_model_name("-shop").err(), "letter or digit"),
    ];
    for (error, reason) in cases {
        let error = error.expect(reason);
        assert!(error.reason().contains(reason), "{error}");
    }
}

#[test]
fn the_tags_of_jaas_parse_and_other_kinds_can_be_built() {
    let uuid = "0a1b2c3d-0000-4000-8000-000000000005";
    for (kind, id) in
        [("group", uuid), ("group", "ops#member"), ("role", "Audit.eu"), ("serviceaccount", "ci@serviceaccount")]
    {
        let tag: Tag = format!("{kind}-{id}").parse().unwrap();
        assert_eq!((tag.kind(), &*tag.id()), (kind, id));
    }
    for text in
        ["group-", "group-ops#", "group-ops#Member", "role-1st", "serviceaccount-ci", "serviceaccount-ci@example"]
    {
        assert!(text.parse::<Tag>().is_err(), "{text}");
    }
    assert_eq!(Tag::of_kind("gadget", "a-1").unwrap().as_str(), "gadget-a-1");
    for (kind, suffix) in [("unit", "db"), ("", "a"), ("a-b", "c"), ("gadget", "")] {
        assert!(Tag::of_kind(kind, suffix).is_err(), "{kind} {suffix}");
    }
}

#[test]
fn a_huge_input_is_not_printed_whole() {
    let error = UnitTag::new("É".repeat(100_000) + "/0").unwrap_err();
    assert!(error.to_string().len() < 1000);
}

#[test]
fn narrowing_checks_the_whole_kind() {
    let offer = Tag::from_wire("applicationoffer-db");
    assert!(ApplicationTag::try_from(offer.clone()).is_err());
    assert_eq!(ApplicationOfferTag::try_from(offer).unwrap().id(), "db");
}

#[test]
fn ids_give_up_their_parts() {
    let unit = UnitTag::new("my-db/12").unwrap();
    assert_eq!((unit.application().id(), unit.number()), ("my-db", Some(12)));

    let container = MachineTag::new("3/lxd/1").unwrap();
    let host = container.parent().unwrap();
    assert_eq!((container.container_type(), &*host.id()), (Some("lxd"), "3"));
    assert_eq!((host.container_type(), host.parent()), (None, None));

    let credential = CloudCredentialTag::new("aws/ann@external/my_key").unwrap();
    let owner = credential.owner();
    assert_eq!((credential.cloud().id(), &*credential.name()), ("aws", "my_key"));
    assert_eq!((owner.name(), owner.domain()), ("ann", Some("external")));
    assert_eq!(StorageTag::new("my-data/0").unwrap().name(), "my-data");
}

#[test]
fn unchecked_tags_are_harmless() {
    let future = Tag::from_wire("gadget-a-1");
    assert_eq!((future.kind(), &*future.id()), ("gadget", "a-1"));
    assert_eq!(CloudCredentialTag::from_wire("cloudcred-%é%4").id(), "%é%4");

    macro_rules! empty_tags_have_empty_ids {
        ($($name:ident),*) => { $(assert_eq!($name::from_wire("").id(), "");)* };
    }
    for_each_tag!(empty_tags_have_empty_ids);
    assert!(UnitTag::default().application().is_empty());
    assert!(CloudCredentialTag::default().owner().is_empty());
}
