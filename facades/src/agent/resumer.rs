use crate::prelude::*;

facade! {
    /// Resuming interrupted database transactions.
    pub Resumer: model;

    v2 {
        /// Finishes the database transactions that were interrupted.
        fn resume_transactions();
    }
}
