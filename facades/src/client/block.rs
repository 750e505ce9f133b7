use crate::prelude::*;

facade! {
    /// Blocks that protect a model from changes, removals or destruction.
    pub Block: model;

    v2 {
        /// The blocks that are on.
        read bulk fn list() -> [result: ModelBlock];
        /// Lifts a block.
        fn switch_block_off(BlockSwitchParams);
        /// Puts a block on, with a message for those whom it stops.
        fn switch_block_on(BlockSwitchParams);
    }

    /// A block that is on.
    struct ModelBlock { id: Text, tag: Tag, r#type: BlockType, message: Text }
    /// A kind of block, and the reason for it.
    struct BlockSwitchParams { r#type: BlockType, message: Option<Text> }
}
