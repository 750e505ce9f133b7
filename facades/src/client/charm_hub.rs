use crate::prelude::*;

facade! {
    /// Searching Charmhub through a Juju 2.9 controller.
    pub CharmHub: model;

    v1 {
        /// Searches for charms and bundles. Any user of the model may call it.
        read fn find(CharmHubQuery) -> CharmHubEntityFindResult;
        /// Describes one charm or bundle, which is named as an application's tag. Any user of the model may call it.
        read fn info(CharmHubInfoArgs) -> CharmHubEntityInfoResult;
    }

    /// A search of Charmhub.
    struct CharmHubQuery {
        /// The words to search for.
        query: Text,
        category: Option<Text>, channel: Option<Text>, platforms: Option<Text>, publisher: Option<Text>,
        /// An interface's name.
        relation_provides: Option<Text>,
        /// An interface's name.
        relation_requires: Option<Text>,
        /// `charm` or `bundle`.
        r#type: Option<Text>,
    }
    /// The matches of a search, or Charmhub's error.
    struct CharmHubEntityFindResult { result: Vec<CharmHubMatch>, errors: CharmHubErrors }
    /// A charm or bundle that a search found.
    struct CharmHubMatch {
        /// `charm` or `bundle`.
        r#type: Text,
        id: Text, name: Text, publisher: Text, summary: Text, version: Text, store_url: Text, architectures: Vec<Text>,
        os: Vec<Text>,
        /// Ubuntu code names such as `jammy`, which bases replaced in Juju 3.
        series: Vec<Text>,
    }
    /// Charmhub's error. It is empty on success.
    struct CharmHubErrors { error_list: CharmHubError }
    /// An error in Charmhub's words.
    struct CharmHubError { code: Text, message: Text }
    /// A charm or bundle to describe.
    struct CharmHubInfoArgs {
        /// The charm's or bundle's name, written as an application's tag.
        tag: Tag,
        channel: Option<Text>,
    }
    /// A description, or Charmhub's error.
    struct CharmHubEntityInfoResult { result: CharmHubInfo, errors: CharmHubErrors }
    /// A charm or bundle, with what each channel holds.
    struct CharmHubInfo {
        /// `charm` or `bundle`.
        r#type: Text,
        id: Text, name: Text, description: Text, publisher: Text, summary: Text,
        /// Ubuntu code names such as `jammy`, which bases replaced in Juju 3.
        series: Vec<Text>,
        store_url: Text, tags: Vec<Text>,
        /// By channel, such as `14/stable`.
        channel_map: Map<CharmHubChannel>,
        tracks: Vec<Text>, bundle: Option<CharmHubBundle>, charm: Option<CharmHubCharm>,
    }
    /// The revision in one channel.
    struct CharmHubChannel {
        released_at: Text, track: Text,
        /// `stable`, `candidate`, `beta` or `edge`.
        risk: Text,
        revision: i64,
        /// In bytes.
        size: i64,
        version: Text, platforms: Vec<CharmHubPlatform>,
    }
    /// What only a bundle has.
    struct CharmHubBundle { charms: Vec<BundleCharm> }
    /// What only a charm has.
    struct CharmHubCharm {
        config: Map<CharmOption>,
        /// Under `provides` and `requires`, the interface of each endpoint.
        relations: Map<Map<Text>>,
        subordinate: bool,
        /// The bundles that deploy it.
        used_by: Vec<Text>,
    }
    /// An architecture and operating system that a revision runs on.
    struct CharmHubPlatform {
        /// Such as `amd64` or `arm64`.
        architecture: Text,
        os: Text,
        /// The operating system's version, such as `22.04`.
        channel: Text,
        /// An Ubuntu code name such as `jammy`, which bases replaced in Juju 3.
        series: Text,
    }
    /// A charm that a bundle deploys.
    struct BundleCharm { name: Text, package_id: Text }
}
