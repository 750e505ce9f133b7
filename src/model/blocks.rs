//! Blocks, which protect a model from being changed or destroyed.

use super::Model;
use crate::Result;
use crate::error::invalid;
use crate::types::{BlockSwitchParams, BlockType, ModelBlock};

/// Blocks, which the CLI calls disabled commands.
impl Model {
    /// Lists the blocks that are on.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `read` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// for block in model.blocks().await? {
    ///     println!("{}: {}", block.r#type, block.message);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn blocks(&self) -> Result<Vec<ModelBlock>> {
        self.connection.block()?.list().await?.into_iter().collect()
    }

    /// Forbids destroying the model, removing anything from it, or any change at all.
    ///
    /// What is forbidden then fails with the code `OperationBlocked` and this message.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `write` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::types::BlockType;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.block(BlockType::Remove, "this is production").await?;
    /// # Ok(()) }
    /// ```
    pub async fn block(&self, kind: BlockType, message: impl AsRef<str>) -> Result<()> {
        self.connection.block()?.switch_block_on(&switch(kind)?.with_message(message.as_ref())).await
    }

    /// Lifts a block. One that is not on is no error.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `write` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::types::BlockType;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.unblock(BlockType::Remove).await?;
    /// # Ok(()) }
    /// ```
    pub async fn unblock(&self, kind: BlockType) -> Result<()> {
        let args = switch(kind)?;
        if self.blocks().await?.iter().all(|block| block.r#type != args.r#type) {
            return Ok(());
        }
        self.connection.block()?.switch_block_off(&args).await
    }
}

/// Juju 2 and 3 panic on a kind that they do not know.
fn switch(kind: BlockType) -> Result<BlockSwitchParams> {
    match kind {
        BlockType::Destroy | BlockType::Remove | BlockType::Change => Ok(BlockSwitchParams::default().with_type(kind)),
        _ => Err(invalid(format!("{:?} is no kind of block; choose `Destroy`, `Remove` or `Change`", kind.as_str()))),
    }
}
