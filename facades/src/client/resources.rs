use crate::prelude::*;

facade! {
    /// The files and images that charms need beside their code.
    pub Resources: model;

    v1 {
        /// Reserves resources for a deployment or a refresh, and gives the id of each.
        fn add_pending_resources(AddPendingResourcesArgs) -> pending_ids: Vec<Text>;
        /// The resources of each application and of its units.
        read bulk fn list_resources(entities: [Entity<ApplicationTag>]) -> [ResourcesResult];
        change add_pending_resources {
            charm_origin.channel until "2.9", charm_origin.os until "2.9", charm_origin.series until "2.9",
        }
    }
    v2: v1 { change add_pending_resources { - channel, - force } }
    v3: v2 { change add_pending_resources { + charm_origin } }

    /// Resources to reserve for an application and its charm.
    struct AddPendingResourcesArgs {
        tag: ApplicationTag, url: Text, charm_origin: CharmOrigin, macaroon: Option<Macaroon>,
        resources: Vec<CharmResource>, channel: Text, force: bool,
    }
    /// A resource of a charm. `origin` is `store` or `upload`.
    struct CharmResource {
        name: Text, r#type: Text, path: Text, origin: Text, revision: i64, fingerprint: Bytes, size: i64,
        description: Option<Text>,
    }
    /// An application's resources: those in use, the store's latest, and each unit's.
    struct ResourcesResult {
        resources: Vec<Resource>, charm_store_resources: Vec<CharmResource>, unit_resources: Vec<UnitResources>,
    }
    /// The resources that one unit has.
    struct UnitResources { tag: UnitTag, resources: Vec<Resource>, download_progress: Map<i64> }
}
