use crate::prelude::*;

facade! {
    /// How a unit should retry a failed hook.
    pub RetryStrategy: model;

    v1 {
        /// Whether each unit retries failed hooks by itself, and how long it waits between tries.
        read bulk fn retry_strategy(entities: [Entity]) -> [result: HookRetryStrategy];
        /// Signals when each unit's `retry_strategy` may have changed.
        bulk watch fn watch_retry_strategy(entities: [Entity]) -> [NotifyWatcher];
    }

    struct HookRetryStrategy {
        should_retry: bool, min_retry_time: Duration, max_retry_time: Duration, jitter_retry_time: bool,
        retry_time_factor: i64,
    }
}
