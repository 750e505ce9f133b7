use crate::prelude::*;

facade! {
    /// Resolving charms, adding them to a model and reading what they declare.
    pub Charms: model;

    v2 {
        /// The metadata, options and actions of a charm that the model holds.
        read fn charm_info(url: Text) -> CharmInfo;
        /// Whether a charm collects metrics.
        read fn is_metered(url: Text) -> metered: bool;
        /// The URLs of the model's charms with these names, or of all of them if none is given.
        read fn list(names: [Text]) -> charm_urls: Vec<Text>;
    }
    v3: v2 {
        /// Fetches a resolved charm into the model, and gives its origin in full.
        fn add_charm(AddCharmWithOrigin) -> charm_origin: CharmOrigin;
        /// `add_charm` with a macaroon for the old charm store.
        fn add_charm_with_authorization(AddCharmWithAuth) -> charm_origin: CharmOrigin;
        /// Where each charm's archive can be downloaded.
        read fn get_download_infos(entities: [CharmUrlAndOrigin]) -> results: Vec<DownloadInfoResult>;
        /// The resources that the store has for each charm. Each carries its own error.
        read fn list_charm_resources(entities: [CharmUrlAndOrigin]) -> results: Vec<Vec<CharmResourceResult>>;
        /// Turns a name and a channel into an exact revision, with the bases that it runs on.
        #[pairs = resolve]
        read bulk fn resolve_charms(ResolveCharmsWithChannel) -> "Results": [ResolveCharmWithChannelResult];
    }
    v4: v3 {
        /// Checks that each charm suits the architecture of its application's machines.
        read bulk fn check_charm_placement(placements: [ApplicationCharmPlacement]) -> [()];
    }
    v5: v4 {
        change add_charm {
            charm_origin.channel until "2.9", charm_origin.os until "2.9", charm_origin.series until "2.9",
            series until "2.9",
        }
        change add_charm_with_authorization {
            charm_origin.channel until "2.9", charm_origin.os until "2.9", charm_origin.series until "2.9",
            series until "2.9",
        }
        change get_download_infos {
            charm_origin.channel until "2.9", charm_origin.os until "2.9", charm_origin.series until "2.9",
        }
        change list_charm_resources {
            charm_origin.channel until "2.9", charm_origin.os until "2.9", charm_origin.series until "2.9",
        }
        change resolve_charms {
            resolve.charm_origin.channel until "2.9", resolve.charm_origin.os until "2.9",
            resolve.charm_origin.series until "2.9",
        }
    }
    v6: v5 {
        remove add_charm_with_authorization;
        change add_charm { - charm_origin.channel, - charm_origin.os, - charm_origin.series, - series }
        change get_download_infos { - charm_origin.channel, - charm_origin.os, - charm_origin.series }
        change list_charm_resources { - charm_origin.channel, - charm_origin.os, - charm_origin.series }
        change resolve_charms {
            - resolve.charm_origin.channel, - resolve.charm_origin.os, - resolve.charm_origin.series,
        }
    }
    v7: v6 {}

    /// A resolved charm to fetch.
    struct AddCharmWithOrigin { url: Text, charm_origin: CharmOrigin, force: bool, series: Option<Text> }
    /// A resolved charm to fetch, with a macaroon for the store.
    struct AddCharmWithAuth {
        url: Text, charm_origin: CharmOrigin, macaroon: Option<Macaroon>, force: bool, series: Option<Text>,
    }
    /// An application, and the charm that it might be refreshed to.
    struct ApplicationCharmPlacement { application: Text, charm_url: Text }
    /// A resolved charm.
    struct CharmUrlAndOrigin { charm_url: Text, charm_origin: CharmOrigin, macaroon: Option<Macaroon> }
    /// Where a charm's archive is.
    struct DownloadInfoResult { url: Text, charm_origin: CharmOrigin }
    /// A resource as the store has it, or why it could not be read.
    struct CharmResourceResult {
        name: Text, r#type: Text, path: Text, origin: Text, revision: i64, fingerprint: Bytes, size: i64,
        description: Text, error: Option<ServerError>,
    }
    /// The charms to resolve.
    struct ResolveCharmsWithChannel { resolve: Vec<ResolveCharmWithChannel>, macaroon: Option<Macaroon> }
    /// A resolved charm.
    struct ResolveCharmWithChannelResult {
        url: Text, charm_origin: CharmOrigin, supported_bases: Vec<Base>, supported_series: Vec<Text>,
    }
    /// A charm such as `ch:postgresql`, with the channel and platform that are wanted.
    struct ResolveCharmWithChannel { reference: Text, charm_origin: CharmOrigin, switch_charm: Option<bool> }
}
