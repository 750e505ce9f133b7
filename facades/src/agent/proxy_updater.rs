use crate::prelude::*;

facade! {
    /// The proxy settings that an agent should use.
    pub ProxyUpdater: model;

    v1 {
        /// The HTTP, APT and snap proxies that each agent should use.
        read bulk fn proxy_config(entities: [Entity]) -> [ProxyConfigResult];
        /// Signals when the proxies or the controller's addresses change.
        #[wire = "WatchForProxyConfigAndAPIHostPortChanges"]
        bulk watch fn watch_for_proxy_config_and_api_host_port_changes(entities: [Entity]) -> [NotifyWatcher];
    }
    v2: v1 {}

    struct ProxyConfigResult {
        legacy_proxy_settings: ProxyConfig, juju_proxy_settings: ProxyConfig, apt_mirror: Text,
        apt_proxy_settings: Option<ProxyConfig>, snap_proxy_settings: Option<ProxyConfig>, snap_store_assertions: Text,
        snap_store_id: Text, snap_store_proxy_url: Text, proxy_settings: ProxyConfig,
    }
    struct ProxyConfig { http: Secret<Text>, https: Secret<Text>, ftp: Secret<Text>, no_proxy: Text }
}
