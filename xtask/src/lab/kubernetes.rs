//! The programs for the test of the Kubernetes tunnel.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::source;
use crate::interop::Cache;
use crate::interop::tools::{self, GO_ENV, GO_FLAGS, INSTALL_GO};

const VERSION: &str = "1.34";

/// Returns each path with the variable that tells the test of it.
pub fn programs(cache: &Cache) -> Result<Vec<(&'static str, PathBuf)>> {
    let packages = [&format!("kubernetes-server={VERSION}"), "etcd"];
    let servers = tools::conda_forge(cache, &format!("kubernetes-{VERSION}"), &packages, "install it")?;
    let kubelet = cache.program("lab-kubelet", &[source("kubelet")], |output| {
        let mut go = Command::new("go");
        go.current_dir(source("kubelet")).envs(GO_ENV);
        tools::run(go.arg("build").args(GO_FLAGS).arg("-o").arg(output), INSTALL_GO)
    })?;
    Ok(vec![("JUJU_LAB_KUBERNETES", servers), ("JUJU_LAB_KUBELET", kubelet)])
}
