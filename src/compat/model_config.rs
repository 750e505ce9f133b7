//! The keys of model configuration. Juju stores any other key too, and never reads it.

/// The keys of every release.
const COMMON: &str = "\
    agent-metadata-url agent-stream agent-version apt-ftp-proxy apt-http-proxy apt-https-proxy apt-mirror \
    apt-no-proxy automatically-retry-hooks backup-dir charmhub-url cloudinit-userdata container-image-metadata-url \
    container-image-stream container-inherit-properties container-networking-method default-space development \
    disable-network-management disable-telemetry egress-subnets enable-os-refresh-update enable-os-upgrade \
    extra-info firewall-mode ftp-proxy http-proxy https-proxy image-metadata-url image-stream juju-ftp-proxy \
    juju-http-proxy juju-https-proxy juju-no-proxy logging-config lxd-snap-channel max-action-results-age \
    max-action-results-size mode name net-bond-reconfigure-delay no-proxy num-container-provision-workers \
    num-provision-workers proxy-ssh resource-tags snap-http-proxy snap-https-proxy snap-store-assertions \
    snap-store-proxy snap-store-proxy-url ssl-hostname-verification storage-default-block-source \
    storage-default-filesystem-source test-mode transmit-vendor-metrics type update-status-hook-interval uuid";

/// The keys that Juju 4 dropped.
const UNTIL_3: &str = "\
    authorized-keys fan-config ignore-machine-addresses logforward-enabled logging-output max-status-history-age \
    max-status-history-size provisioner-harvest-mode syslog-ca-cert syslog-client-cert syslog-client-key syslog-host";

/// The keys that Juju 3 added.
const SINCE_3: &str = "\
    container-image-metadata-defaults-disabled default-base image-metadata-defaults-disabled saas-ingress-allow \
    ssh-allow";

/// The keys that one kind of cloud defines.
const CLOUDS: &str = "\
    address-space base-image-path compartment-id datastore disk-provisioning-type enable-disk-uuid external-network \
    force-vm-hardware-version load-balancer-sku-name network operator-storage policy-target-group primary-network \
    project resource-group-name storage-account-type use-default-secgroup use-floating-ip use-openstack-gbp vpc-id \
    vpc-id-force workload-storage";

pub(super) fn keys(major: u32) -> impl Iterator<Item = &'static str> {
    let own: &[&str] = match major {
        ..3 => &[UNTIL_3, "default-series gui-stream"],
        3 => &[UNTIL_3, SINCE_3, "default-series secret-backend"],
        _ => &[SINCE_3],
    };
    [COMMON, CLOUDS].iter().chain(own).flat_map(|keys| keys.split(' '))
}
