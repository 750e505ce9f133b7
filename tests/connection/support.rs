use std::time::Duration;

pub use crate::common::assert_error;
pub use crate::common::process::{is_child, rerun_alone};

/// Far longer than any step takes, so that only a hang reaches it.
pub const HANG_GUARD: Duration = Duration::from_secs(180);

pub async fn eventually(condition: impl Fn() -> bool) {
    let waited = tokio::time::timeout(HANG_GUARD, async {
        while !condition() {
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
    });
    waited.await.expect("the condition never held");
}

/// Runs the calling test again in a process that can have only this much memory.
#[cfg(target_os = "linux")]
pub fn rerun_within(mebibytes: u32) -> impl Future<Output = ()> + use<> {
    crate::common::process::rerun_with_limit(&format!("-d {}", mebibytes << 10))
}
