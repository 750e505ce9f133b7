use crate::prelude::*;

facade! {
    /// Blocks that protect a model from changes, removals or destruction.
    pub Block: model;

    v2 {
        /// The blocks that are on. Needs `read` on the model.
        read bulk fn list() -> [result: ModelBlock];
        /// Lifts a block. Needs `write` on the model.
        fn switch_block_off(BlockSwitchParams);
        /// Puts a block on, with a message for those whom it stops. Needs `write` on the model.
        fn switch_block_on(BlockSwitchParams);
    }

    /// A block that is on.
    struct ModelBlock {
        id: Text,
        /// The model that it protects.
        tag: Tag,
        r#type: BlockType, message: Text,
    }
    /// A kind of block, and the reason for it.
    struct BlockSwitchParams {
        r#type: BlockType,
        /// Shown to those whom the block stops. It is not used when lifting one.
        message: Option<Text>,
    }
}
