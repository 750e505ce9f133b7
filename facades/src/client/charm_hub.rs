use crate::prelude::*;

facade! {
    /// Searching Charmhub through a Juju 2.9 controller.
    pub CharmHub: model;

    v1 {
        /// Searches for charms and bundles.
        read fn find(CharmHubQuery) -> CharmHubEntityFindResult;
        /// Describes one charm or bundle, which is named as an application's tag.
        read fn info(CharmHubInfoArgs) -> CharmHubEntityInfoResult;
    }

    /// A search of Charmhub.
    struct CharmHubQuery {
        query: Text, category: Option<Text>, channel: Option<Text>, platforms: Option<Text>, publisher: Option<Text>,
        relation_provides: Option<Text>, relation_requires: Option<Text>, r#type: Option<Text>,
    }
    /// The matches of a search, or Charmhub's error.
    struct CharmHubEntityFindResult { result: Vec<CharmHubMatch>, errors: CharmHubErrors }
    /// A charm or bundle that a search found.
    struct CharmHubMatch {
        r#type: Text, id: Text, name: Text, publisher: Text, summary: Text, version: Text, store_url: Text,
        architectures: Vec<Text>, os: Vec<Text>, series: Vec<Text>,
    }
    /// Charmhub's error. It is empty on success.
    struct CharmHubErrors { error_list: CharmHubError }
    /// An error in Charmhub's words.
    struct CharmHubError { code: Text, message: Text }
    /// A charm or bundle to describe.
    struct CharmHubInfoArgs { tag: Tag, channel: Option<Text> }
    /// A description, or Charmhub's error.
    struct CharmHubEntityInfoResult { result: CharmHubInfo, errors: CharmHubErrors }
    /// A charm or bundle, with what each channel holds.
    struct CharmHubInfo {
        r#type: Text, id: Text, name: Text, description: Text, publisher: Text, summary: Text, series: Vec<Text>,
        store_url: Text, tags: Vec<Text>, channel_map: Map<CharmHubChannel>, tracks: Vec<Text>,
        bundle: Option<CharmHubBundle>, charm: Option<CharmHubCharm>,
    }
    /// The revision in one channel.
    struct CharmHubChannel {
        released_at: Text, track: Text, risk: Text, revision: i64, size: i64, version: Text,
        platforms: Vec<CharmHubPlatform>,
    }
    /// What only a bundle has.
    struct CharmHubBundle { charms: Vec<BundleCharm> }
    /// What only a charm has.
    struct CharmHubCharm { config: Map<CharmOption>, relations: Map<Map<Text>>, subordinate: bool, used_by: Vec<Text> }
    /// An architecture and operating system that a revision runs on.
    struct CharmHubPlatform { architecture: Text, os: Text, channel: Text, series: Text }
    /// A charm that a bundle deploys.
    struct BundleCharm { name: Text, package_id: Text }
}
