//! Models, as the controller lists and describes them.

use crate::prelude::*;

facade! {
    struct ModelResult { name: Text, uuid: Text, r#type: ModelType }
}
