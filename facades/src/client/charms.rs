use crate::prelude::*;

facade! {
    /// Resolving charms, adding them to a model and reading what they declare.
    pub Charms: model;

    v2 {
        /// The metadata, options and actions of a charm that the model holds. Needs `read` on the model.
        read fn charm_info(url: Text) -> CharmInfo;
        /// Whether a charm collects metrics. Needs `read` on the model.
        read fn is_metered(url: Text) -> metered: bool;
        /// The URLs of the model's charms with these names, or of all of them if none is given. Needs `read` on the
        /// model.
        read fn list(names: [Text]) -> charm_urls: Vec<Text>;
    }
    v3: v2 {
        /// Fetches a resolved charm into the model, and returns its origin in full. Needs `write` on the model.
        fn add_charm(AddCharmWithOrigin) -> charm_origin: CharmOrigin;
        /// `add_charm` with a macaroon for the old charm store. Needs `write` on the model.
        fn add_charm_with_authorization(AddCharmWithAuth) -> charm_origin: CharmOrigin;
        /// Where each charm's archive can be downloaded. Needs `read` on the model.
        read fn get_download_infos(entities: [CharmUrlAndOrigin]) -> results: Vec<DownloadInfoResult>;
        /// The resources that the store has for each charm. Each carries its own error. Needs `read` on the model.
        read fn list_charm_resources(entities: [CharmUrlAndOrigin]) -> results: Vec<Vec<CharmResourceResult>>;
        /// Turns a name and a channel into an exact revision, with the bases that it runs on. Needs `read` on the
        /// model.
        #[pairs = resolve]
        read bulk fn resolve_charms(ResolveCharmsWithChannel) -> "Results": [ResolveCharmWithChannelResult];
    }
    v4: v3 {
        /// Checks that each charm suits the architecture of its application's machines. Needs `read` on the model.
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
    struct AddCharmWithOrigin {
        /// Such as `ch:amd64/postgresql-429`.
        url: Text,
        charm_origin: CharmOrigin,
        /// Accepts a charm whose LXD profile fails validation.
        force: bool,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Option<Text>,
    }
    /// A resolved charm to fetch, with a macaroon for the store.
    struct AddCharmWithAuth {
        /// Such as `ch:amd64/postgresql-429`.
        url: Text,
        charm_origin: CharmOrigin, macaroon: Option<Macaroon>,
        /// Accepts a charm whose LXD profile fails validation.
        force: bool,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Option<Text>,
    }
    /// An application, and the charm that it might be refreshed to.
    struct ApplicationCharmPlacement {
        application: Text,
        /// Such as `ch:amd64/postgresql-429`.
        charm_url: Text,
    }
    /// A resolved charm.
    struct CharmUrlAndOrigin {
        /// Such as `ch:amd64/postgresql-429`.
        charm_url: Text,
        charm_origin: CharmOrigin, macaroon: Option<Macaroon>,
    }
    /// Where a charm's archive is.
    struct DownloadInfoResult {
        /// The HTTPS address of the archive.
        url: Text,
        charm_origin: CharmOrigin,
    }
    /// A resource as the store has it, or why it could not be read.
    struct CharmResourceResult {
        name: Text,
        /// `file` or `oci-image`.
        r#type: Text,
        /// The name that the file has for the charm.
        path: Text,
        /// `store` or `upload`.
        origin: Text,
        revision: i64,
        /// The SHA-384 of the content.
        fingerprint: Bytes,
        /// In bytes.
        size: i64,
        description: Text, error: Option<ServerError>,
    }
    /// The charms to resolve.
    struct ResolveCharmsWithChannel { resolve: Vec<ResolveCharmWithChannel>, macaroon: Option<Macaroon> }
    /// A resolved charm.
    struct ResolveCharmWithChannelResult {
        /// Such as `ch:amd64/postgresql-429`.
        url: Text,
        charm_origin: CharmOrigin, supported_bases: Vec<Base>, supported_series: Vec<Text>,
    }
    /// A charm such as `ch:postgresql`, with the channel and platform that are wanted.
    struct ResolveCharmWithChannel {
        /// A charm's URL, which may leave out the revision and the platform.
        reference: Text,
        charm_origin: CharmOrigin,
        /// Says that an application is moving to a different charm, and not to a newer revision.
        switch_charm: Option<bool>,
    }
}
