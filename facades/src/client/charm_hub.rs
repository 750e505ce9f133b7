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

    struct CharmHubQuery {
        query: Text, category: Option<Text>, channel: Option<Text>, platforms: Option<Text>, publisher: Option<Text>,
        relation_provides: Option<Text>, relation_requires: Option<Text>, r#type: Option<Text>,
    }
    struct CharmHubEntityFindResult { result: Vec<CharmHubMatch>, errors: CharmHubErrors }
    struct CharmHubMatch {
        r#type: Text, id: Text, name: Text, publisher: Text, summary: Text, version: Text, store_url: Text,
        architectures: Vec<Text>, os: Vec<Text>, series: Vec<Text>,
    }
    struct CharmHubErrors { error_list: CharmHubError }
    struct CharmHubError { code: Text, message: Text }
    struct CharmHubInfoArgs { tag: Tag, channel: Option<Text> }
    struct CharmHubEntityInfoResult { result: CharmHubInfo, errors: CharmHubErrors }
    struct CharmHubInfo {
        r#type: Text, id: Text, name: Text, description: Text, publisher: Text, summary: Text, series: Vec<Text>,
        store_url: Text, tags: Vec<Text>, channel_map: Map<CharmHubChannel>, tracks: Vec<Text>,
        bundle: Option<CharmHubBundle>, charm: Option<CharmHubCharm>,
    }
    struct CharmHubChannel {
        released_at: Text, track: Text, risk: Text, revision: i64, size: i64, version: Text,
        platforms: Vec<CharmHubPlatform>,
    }
    struct CharmHubBundle { charms: Vec<BundleCharm> }
    struct CharmHubCharm { config: Map<CharmOption>, relations: Map<Map<Text>>, subordinate: bool, used_by: Vec<Text> }
    struct CharmHubPlatform { architecture: Text, os: Text, channel: Text, series: Text }
    struct BundleCharm { name: Text, package_id: Text }
}
