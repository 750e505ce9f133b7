use crate::prelude::*;

facade! {
    /// How far logs have been forwarded.
    pub LogForwarding: model;

    v1 {
        /// The last log record that was forwarded to each sink.
        #[error = "err"]
        read bulk fn get_last_sent(ids: [LogForwardingId]) -> [LogForwardingGetLastSentResult];
        /// Records how far the log has been forwarded to each sink.
        bulk fn set_last_sent(params: [LogForwardingSetLastSentParam]) -> [()];
    }

    struct LogForwardingId { model: ModelTag, sink: Text }
    struct LogForwardingGetLastSentResult { record_id: i64, record_timestamp: i64 }
    struct LogForwardingSetLastSentParam { model: ModelTag, sink: Text, record_id: i64, record_timestamp: i64 }
}
