use crate::prelude::*;

facade! {
    /// Resuming interrupted database transactions.
    pub Resumer: model;

    v2 {
        fn resume_transactions();
    }
}
