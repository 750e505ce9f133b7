//! The table of tag kinds, and the type that each row becomes.

use std::str::FromStr;

use compact_str::{CompactString, format_compact};

use super::any::tag_text;
use super::grammar::{self, Check};
use super::{ParseError, Tag, escape};

/// All that tells one kind of tag from another.
struct Kind {
    prefix: &'static str,
    id_noun: &'static str,
    tag_noun: &'static str,
    id_example: &'static str,
    tag_example: &'static str,
    check: fn(&str) -> Check,
    to_suffix: fn(&str) -> String,
    to_id: fn(&str) -> String,
}

impl Kind {
    fn build(&self, id: &str) -> Result<CompactString, ParseError> {
        self.spell(id).map_err(|why| ParseError::new(self.id_noun, id, why, self.id_example))
    }

    fn parse(&self, text: &str) -> Result<CompactString, ParseError> {
        let suffix = self.suffix(text).ok_or_else(|| self.wrong_kind(text))?;
        self.spell(&(self.to_id)(suffix)).map_err(|why| ParseError::new(self.tag_noun, text, why, self.tag_example))
    }

    /// Checks the kind alone: the rest was checked when the tag was built, or came from a controller.
    fn narrow(&self, tag: Tag) -> Result<CompactString, ParseError> {
        match self.suffix(&tag.0) {
            Some(_) => Ok(tag.0),
            None => Err(self.wrong_kind(&tag.0)),
        }
    }

    fn spell(&self, id: &str) -> Result<CompactString, String> {
        (self.check)(id)?;
        Ok(format_compact!("{}-{}", self.prefix, (self.to_suffix)(id)))
    }

    fn suffix<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.strip_prefix(self.prefix)?.strip_prefix('-')
    }

    fn wrong_kind(&self, text: &str) -> ParseError {
        let why = format!("it must start with \"{}-\"", self.prefix);
        ParseError::new(self.tag_noun, text, why, self.tag_example)
    }
}

macro_rules! kinds {
    ($(
        $(#[$doc:meta])*
        $name:ident($prefix:literal, $noun:literal, $id:literal => $suffix:literal):
            $check:ident, $escape:ident -> $id_type:ty;
    )*) => { paste::paste! {
        $(
            const [<$name:snake:upper>]: Kind = Kind {
                prefix: $prefix,
                id_noun: $noun,
                tag_noun: concat!($prefix, " tag"),
                id_example: $id,
                tag_example: concat!($prefix, "-", $suffix),
                check: grammar::$check,
                to_suffix: escape::$escape::to_suffix,
                to_id: |suffix| escape::$escape::to_id(suffix).into(),
            };

            $(#[$doc])*
            ///
            #[doc = concat!("The id `", $id, "` has the tag `", $prefix, "-", $suffix, "`.")]
            #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct [<$name Tag>](CompactString);

            tag_text!([<$name Tag>]);

            impl [<$name Tag>] {
                /// The part of the tag before its first hyphen.
                pub const KIND: &'static str = $prefix;

                #[doc = concat!("Checks an id, such as `", $id, "`, and makes its tag.")]
                pub fn new(id: impl AsRef<str>) -> Result<Self, ParseError> {
                    [<$name:snake:upper>].build(id.as_ref()).map(Self)
                }

                /// Returns the id, as people write it.
                pub fn id(&self) -> $id_type {
                    escape::$escape::to_id([<$name:snake:upper>].suffix(&self.0).unwrap_or(&self.0))
                }
            }

            impl FromStr for [<$name Tag>] {
                type Err = ParseError;

                fn from_str(text: &str) -> Result<Self, ParseError> {
                    [<$name:snake:upper>].parse(text).map(Self)
                }
            }

            impl From<[<$name Tag>]> for Tag {
                fn from(tag: [<$name Tag>]) -> Self {
                    Self(tag.0)
                }
            }

            impl From<&[<$name Tag>]> for Tag {
                fn from(tag: &[<$name Tag>]) -> Self {
                    Self(tag.0.clone())
                }
            }

            impl TryFrom<Tag> for [<$name Tag>] {
                type Error = ParseError;

                fn try_from(tag: Tag) -> Result<Self, ParseError> {
                    [<$name:snake:upper>].narrow(tag).map(Self)
                }
            }
        )*

        const KINDS: &[Kind] = &[$([<$name:snake:upper>]),*];

        /// Calls `callback! { ActionTag, ApplicationTag, .. }` with every type but `Tag` itself.
        macro_rules! for_each_tag {
            ($callback:ident) => {
                $callback! { $([<$name Tag>]),* }
            };
        }
        pub(crate) use for_each_tag;
    }};
}

kinds! {
    /// One run of an action on a unit or machine. Old controllers use a UUID for the number.
    Action("action", "action id", "7" => "7"): number_or_uuid, plain -> &str;
    /// An application.
    Application("application", "application name", "my-db" => "my-db"): application, plain -> &str;
    /// An offer: by its UUID, or on Juju 2 by its name.
    ApplicationOffer("applicationoffer", "offer id", "0a1b2c3d-0000-4000-8000-000000000003" => "0a1b2c3d-0000-4000-8000-000000000003"):
        offer, plain -> &str;
    /// A Kubernetes model, in the few places that do not use [`ModelTag`].
    CaasModel("caasmodel", "model UUID", "0a1b2c3d-0000-4000-8000-000000000002" => "0a1b2c3d-0000-4000-8000-000000000002"):
        uuid, plain -> &str;
    /// A cloud.
    Cloud("cloud", "cloud name", "aws" => "aws"): cloud, plain -> &str;
    /// A user's credential for a cloud.
    CloudCredential("cloudcred", "credential id", "aws/ann/my_key" => "aws_ann_my%5fkey"):
        cloud_credential, credential -> String;
    /// A controller by its UUID, or one of its agents by number.
    Controller("controller", "controller id", "0a1b2c3d-0000-4000-8000-000000000001" => "0a1b2c3d-0000-4000-8000-000000000001"):
        number_or_uuid, plain -> &str;
    /// What Juju 1 called a model.
    Environment("environment", "environment UUID", "0a1b2c3d-0000-4000-8000-000000000002" => "0a1b2c3d-0000-4000-8000-000000000002"):
        uuid, plain -> &str;
    /// A filesystem, which may belong to a machine or a unit.
    Filesystem("filesystem", "filesystem id", "my-db/0/3" => "my-db-0-3"): hosted, hosted -> String;
    /// A group of users in JAAS, by UUID or name. `#member` after it stands for the group's members.
    Group("group", "group id", "ops#member" => "ops#member"): group_or_role, plain -> &str;
    /// The record of an IP address.
    IpAddress("ipaddress", "IP address UUID", "0a1b2c3d-0000-4000-8000-000000000004" => "0a1b2c3d-0000-4000-8000-000000000004"):
        uuid, plain -> &str;
    /// A machine or a container.
    Machine("machine", "machine id", "0/lxd/1" => "0-lxd-1"): machine, machine -> String;
    /// A model, by its UUID.
    Model("model", "model UUID", "0a1b2c3d-0000-4000-8000-000000000002" => "0a1b2c3d-0000-4000-8000-000000000002"):
        uuid, plain -> &str;
    /// A group of actions that were started together.
    Operation("operation", "operation id", "6" => "6"): number, plain -> &str;
    /// A workload that a charm has registered.
    Payload("payload", "payload id", "web" => "web"): payload, plain -> &str;
    /// A relation, by its two ends; a peer relation has only one.
    Relation("relation", "relation key", "web:db pg:sql" => "web.db#pg.sql"): relation, relation -> String;
    /// A role in JAAS, by UUID or name. `#assignee` after it stands for those who have the role.
    Role("role", "role id", "auditor" => "auditor"): group_or_role, plain -> &str;
    /// A service account in JAAS, by its client id with the domain `@serviceaccount`.
    ServiceAccount("serviceaccount", "service account id", "ci@serviceaccount" => "ci@serviceaccount"):
        service_account, plain -> &str;
    /// A network space, by name or UUID.
    Space("space", "space name", "dmz" => "dmz"): space, plain -> &str;
    /// A storage instance.
    Storage("storage", "storage id", "data/0" => "data-0"): numbered, numbered -> String;
    /// A subnet: by number, on Juju 4 by UUID, and on early Juju 2 by CIDR.
    Subnet("subnet", "subnet id", "4" => "4"): subnet, plain -> &str;
    /// A unit of an application.
    Unit("unit", "unit name", "my-db/0" => "my-db-0"): numbered, numbered -> String;
    /// A user. The domain `@local` means none, and is dropped.
    User("user", "user name", "ann@external" => "ann@external"): user, user -> &str;
    /// A volume, which may belong to a machine or a unit.
    Volume("volume", "volume id", "0/3" => "0-3"): hosted, hosted -> String;
}

fn find(prefix: &str) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.prefix == prefix)
}

/// `None` if the kind is unknown.
pub(super) fn parse_as(prefix: &str, text: &str) -> Option<Result<Tag, ParseError>> {
    Some(find(prefix)?.parse(text).map(Tag))
}

/// `None` if the kind is unknown.
pub(super) fn id_of(tag: &Tag) -> Option<String> {
    let kind = find(tag.kind())?;
    kind.suffix(&tag.0).map(kind.to_id)
}

#[test]
fn every_documented_example_converts_both_ways() {
    for kind in KINDS {
        assert_eq!(kind.build(kind.id_example).unwrap(), kind.tag_example);
        let tag: Tag = kind.tag_example.parse().unwrap();
        assert_eq!((tag.kind(), &*tag.id()), (kind.prefix, kind.id_example));
    }
}
