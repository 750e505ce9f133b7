//! The keys of free-form maps whose values may be shown. Any other key's value is hidden.

/// URLs and proxies are left out, since they may hold a token.
const MODEL_CONFIG: &[&str] = &[
    "agent-stream",
    "agent-version",
    "apt-no-proxy",
    "container-image-stream",
    "container-inherit-properties",
    "container-networking-method",
    "default-base",
    "default-series",
    "default-space",
    "egress-subnets",
    "fan-config",
    "firewall-mode",
    "gui-stream",
    "image-stream",
    "juju-no-proxy",
    "logging-config",
    "logging-output",
    "lxd-snap-channel",
    "max-action-results-age",
    "max-action-results-size",
    "max-status-history-age",
    "max-status-history-size",
    "mode",
    "name",
    "net-bond-reconfigure-delay",
    "no-proxy",
    "num-container-provision-workers",
    "num-provision-workers",
    "operator-storage",
    "provisioner-harvest-mode",
    "saas-ingress-allow",
    "secret-backend",
    "ssh-allow",
    "storage-default-block-source",
    "storage-default-filesystem-source",
    "type",
    "update-status-hook-interval",
    "uuid",
    "workload-storage",
];

/// The names, ports and limits of a controller.
const CONTROLLER_CONFIG: &[&str] = &[
    "agent-logfile-max-backups",
    "agent-logfile-max-size",
    "agent-ratelimit-max",
    "agent-ratelimit-rate",
    "api-port",
    "api-port-open-delay",
    "audit-log-exclude-methods",
    "audit-log-max-backups",
    "audit-log-max-size",
    "ca-cert",
    "controller-api-port",
    "controller-name",
    "controller-uuid",
    "features",
    "juju-db-snap-channel",
    "juju-ha-space",
    "juju-mgmt-space",
    "max-agent-state-size",
    "max-charm-state-size",
    "max-debug-log-duration",
    "max-txn-log-size",
    "model-logfile-max-backups",
    "model-logfile-max-size",
    "model-logs-size",
    "mongo-memory-profile",
    "ssh-server-port",
    "state-port",
];

/// The data of a hook's failure, the schema of an action, and the application's option `trust`.
const OTHER: &[&str] =
    &["description", "hook", "properties", "relation-id", "remote-unit", "required", "title", "trust"];

pub(super) fn is_harmless(key: &str) -> bool {
    [MODEL_CONFIG, CONTROLLER_CONFIG, OTHER].iter().any(|keys| keys.contains(&key))
}
