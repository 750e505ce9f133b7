use crate::prelude::*;

facade! {
    /// The files and images that charms need beside their code.
    pub Resources: model;

    v1 {
        /// Reserves resources for a deployment or a refresh, and returns the id of each. Any user of the model may call
        /// it.
        fn add_pending_resources(AddPendingResourcesArgs) -> pending_ids: Vec<Text>;
        /// The resources of each application and of its units. Any user of the model may call it.
        read bulk fn list_resources(entities: [Entity<ApplicationTag>]) -> [ResourcesResult];
        change add_pending_resources {
            charm_origin.channel until "2.9", charm_origin.os until "2.9", charm_origin.series until "2.9",
        }
    }
    v2: v1 { change add_pending_resources { - channel, - force } }
    v3: v2 { change add_pending_resources { + charm_origin } }

    /// Resources to reserve for an application and its charm.
    struct AddPendingResourcesArgs {
        tag: ApplicationTag,
        /// Such as `ch:amd64/postgresql-429`.
        url: Text,
        charm_origin: CharmOrigin, macaroon: Option<Macaroon>, resources: Vec<CharmResource>,
        /// For the old charm store. Later releases take the channel from `charm_origin`.
        channel: Text,
        /// Juju 2.9 and later do not use it.
        force: bool,
    }
    /// A resource of a charm.
    struct CharmResource {
        name: Text,
        /// `file` or `oci-image`.
        r#type: Text,
        /// The name that the file has for the charm.
        path: Text,
        /// `store` or `upload`.
        origin: Text,
        /// The store's revision. In a request, -1 means the latest.
        revision: i64,
        /// The SHA-384 of the content.
        fingerprint: Bytes,
        /// In bytes.
        size: i64,
        description: Option<Text>,
    }
    /// An application's resources: those in use, the store's latest, and each unit's.
    struct ResourcesResult {
        resources: Vec<Resource>,
        /// The latest revisions that the store is known to have.
        charm_store_resources: Vec<CharmResource>,
        unit_resources: Vec<UnitResources>,
    }
    /// The resources that one unit has.
    struct UnitResources {
        tag: UnitTag, resources: Vec<Resource>,
        /// The bytes received so far of each resource that is being downloaded, by name.
        download_progress: Map<i64>,
    }
}
