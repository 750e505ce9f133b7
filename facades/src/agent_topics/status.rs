//! What a model and the things in it report about themselves.

use crate::prelude::*;

facade! {
    struct StatusResult {
        id: Text, life: Life, status: Status, info: Text, data: Map<Value>, since: Option<Timestamp>,
        error: Option<ServerError>,
    }
}
