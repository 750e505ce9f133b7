//! Actions.

use crate::prelude::*;

facade! {
    struct ActionExecutionResult {
        action_tag: ActionTag, status: ActionStatus, message: Option<Text>, results: Secret<Map<Value>>,
    }
}
