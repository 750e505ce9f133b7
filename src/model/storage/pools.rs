//! The pools that storage comes from.

use serde::Serialize;

use crate::Result;
use crate::error::{not_found, precondition, unsupported};
use crate::model::Model;
use crate::options::{Values, check_key};
use crate::types::{ErrorCode, StoragePool, StoragePoolDeleteArg, StoragePoolFilter};

/// A pool to add or to replace. `Debug` shows no attribute.
#[derive(Clone, Debug)]
#[must_use]
pub struct Pool {
    name: String,
    provider: String,
    attributes: Values,
}

impl Pool {
    /// A pool with this name, of a provider such as `ebs`, `loop` or `kubernetes`.
    pub fn new(name: impl Into<String>, provider: impl Into<String>) -> Self {
        Self { name: name.into(), provider: provider.into(), attributes: Values::default() }
    }

    /// Sets one of the provider's settings, such as `volume-type`.
    pub fn attribute(mut self, key: impl AsRef<str>, value: impl Serialize) -> Self {
        self.attributes.insert(key.as_ref(), value);
        self
    }

    fn check(self) -> Result<StoragePool> {
        let attributes = self.attributes.check()?;
        attributes.keys().try_for_each(|key| check_key(key))?;
        Ok(StoragePool::default().with_name(self.name).with_provider(self.provider).with_attrs(attributes))
    }
}

/// Pools of storage.
impl Model {
    /// Lists the pools by name. Each provider is also a pool, with no attributes.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `read` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// for pool in model.storage_pools().await? {
    ///     println!("{} ({})", pool.name, pool.provider);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn storage_pools(&self) -> Result<Vec<StoragePool>> {
        let mut pools = self.connection.storage()?.list_pools([StoragePoolFilter::default()]).one().await?;
        pools.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(pools)
    }

    /// Adds a pool.
    ///
    /// # Errors
    ///
    /// A name that is taken [already exists](crate::Error::is_already_exists). An unknown provider, or an attribute
    /// that it rejects, is [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::storage::Pool;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.add_storage_pool(Pool::new("fast", "ebs").attribute("volume-type", "gp3")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_storage_pool(&self, pool: Pool) -> Result<()> {
        let pool = pool.check()?;
        // Juju 2 and 3 refuse this without its code.
        if self.has_pool(&pool.name).await? {
            return Err(precondition(ErrorCode::AlreadyExists, format!("storage pool {:?} already exists", pool.name)));
        }
        self.connection.storage()?.create_pool([pool]).one().await
    }

    /// Replaces a pool's provider and all its attributes. Storage that was made from it is not changed.
    ///
    /// # Errors
    ///
    /// A pool that does not exist is [not found](crate::Error::is_not_found). This is
    /// [unsupported](crate::Error::is_unsupported) on Juju 4.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::storage::Pool;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.update_storage_pool(Pool::new("fast", "ebs").attribute("volume-type", "io2")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn update_storage_pool(&self, pool: Pool) -> Result<()> {
        self.check_pool_can_change(&pool.name).await?;
        self.connection.storage()?.update_pool([pool.check()?]).one().await
    }

    /// Removes a pool.
    ///
    /// # Errors
    ///
    /// A pool that does not exist is [not found](crate::Error::is_not_found), and one that storage uses is
    /// [`Refused`](crate::ErrorKind::Refused). This is [unsupported](crate::Error::is_unsupported) on Juju 4.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.remove_storage_pool("fast").await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove_storage_pool(&self, name: impl AsRef<str>) -> Result<()> {
        let name = name.as_ref();
        self.check_pool_can_change(name).await?;
        self.connection.storage()?.remove_pool([StoragePoolDeleteArg::default().with_name(name)]).one().await
    }

    async fn check_pool_can_change(&self, name: &str) -> Result<()> {
        if !self.release().can_change_pools() {
            return Err(unsupported("Juju 4 cannot change or remove a storage pool; add another"));
        }
        if self.has_pool(name).await? { Ok(()) } else { Err(not_found(format!("storage pool {name:?} not found"))) }
    }

    async fn has_pool(&self, name: &str) -> Result<bool> {
        Ok(self.storage_pools().await?.iter().any(|pool| pool.name == name))
    }
}
