//! Runs a test in a process of its own.

use std::process::Command;

const CHILD: &str = "JUJU_TEST_CHILD";

/// Whether [`rerun_alone`] started this process.
pub fn is_child() -> bool {
    std::env::var_os(CHILD).is_some()
}

/// Runs the calling test again in a process of its own, with these variables and no proxy but theirs.
pub fn rerun_alone(variables: &[(&str, &str)]) -> impl Future<Output = ()> + use<> {
    rerun(Command::new(std::env::current_exe().unwrap()), variables)
}

/// Runs the calling test again in a process with this limit, in `ulimit`'s syntax.
#[cfg(target_os = "linux")]
pub fn rerun_with_limit(limit: &str) -> impl Future<Output = ()> + use<> {
    let mut command = Command::new("sh");
    command.args(["-c", &format!(r#"ulimit {limit} && exec "$0" "$@""#)]);
    command.arg(std::env::current_exe().unwrap());
    rerun(command, &[])
}

fn rerun(mut command: Command, variables: &[(&str, &str)]) -> impl Future<Output = ()> + use<> {
    command.args(["--exact", std::thread::current().name().unwrap()]).env(CHILD, "1");
    for name in ["HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_DIR"] {
        command.env_remove(name);
    }
    command.envs(variables.iter().copied());
    async {
        let output = tokio::task::spawn_blocking(move || command.output()).await.unwrap().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && report.contains("1 passed"), "{}: {report}", output.status);
    }
}
