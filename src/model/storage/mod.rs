//! Storage: adding it to units, moving it between them, removing it, and the pools that it comes from.
//!
//! No operation here destroys data unless its options say [`destroy_storage`](Remove::destroy_storage).
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use juju_api::Remove;
//!
//! # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
//! let disk = model.unit("db/0")?.add_storage("archive", "ebs,100G").await?.remove(0);
//! disk.detach(Remove::new().wait(Duration::from_secs(300))).await?;
//! disk.attach("db/1").await?;
//! # Ok(()) }
//! ```

mod pools;

use std::fmt;

pub use self::pools::Pool;
use super::{Application, Model, Remove, Unit};
use crate::Result;
use crate::error::{invalid, precondition, unsupported};
use crate::names::check_word;
use crate::options::StrOr;
use crate::tags::StorageTag;
use crate::types::{
    ApplicationStorageUpdate, ErrorCode, ImportStorageParams, Map, RemoveStorageInstance, StorageAddParams,
    StorageAttachmentId, StorageAttachmentIds, StorageConstraints, StorageDetachmentParams, StorageDetails,
    StorageDirective, StorageFilter,
};

/// Juju's number for the kind of storage that is a filesystem.
const FILESYSTEM: i64 = 2;

/// An instance of storage in a [`Model`].
#[derive(Clone, Debug)]
pub struct Storage {
    model: Model,
    tag: StorageTag,
    id: String,
}

/// The options of [`Model::import_filesystem`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ImportFilesystem(ImportStorageParams);

impl ImportFilesystem {
    /// Imports what the pool's cloud calls `provider_id`, for the store that charms call `name`.
    pub fn new(pool: impl AsRef<str>, provider_id: impl AsRef<str>, name: impl AsRef<str>) -> Self {
        let params = ImportStorageParams::default().with_kind(FILESYSTEM).with_pool(pool.as_ref());
        Self(params.with_provider_id(provider_id.as_ref()).with_storage_name(name.as_ref()))
    }

    /// Imports it even if something else in the cloud still claims it. Juju 2.9 cannot.
    pub fn force(self) -> Self {
        Self(self.0.with_force(true))
    }
}

/// Storage.
impl Model {
    /// Returns a handle for the storage with this id, such as `data/0`. It asks the controller nothing.
    ///
    /// # Errors
    ///
    /// A malformed id is [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// model.storage("pgdata/0")?.attach("postgresql/1").await?;
    /// # Ok(()) }
    /// ```
    pub fn storage(&self, id: impl AsRef<str>) -> Result<Storage> {
        Ok(self.tagged_storage(StorageTag::new(id)?))
    }

    /// Lists the model's storage, attached or not, sorted by name and number.
    ///
    /// # Errors
    ///
    /// Fails as [unauthorized](crate::Error::is_unauthorized) without `read` access to the model.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// for storage in model.storage_instances().await? {
    ///     println!("{} is {}", storage.storage_tag.id(), storage.status.status);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn storage_instances(&self) -> Result<Vec<StorageDetails>> {
        let facade = self.connection.storage()?;
        let mut all = facade.list_storage_details([StorageFilter::default()]).one().await?;
        all.sort_by_cached_key(|each| {
            let tag = &each.storage_tag;
            (tag.name().to_owned(), tag.as_str().len(), tag.clone())
        });
        Ok(all)
    }

    /// Adds a filesystem or volume that already exists in the cloud to the model, as detached storage.
    ///
    /// # Errors
    ///
    /// A pool whose provider cannot import is [unsupported](crate::Error::is_unsupported). An id that the cloud does
    /// not know is [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::storage::ImportFilesystem;
    /// # async fn example(model: juju_api::Model) -> juju_api::Result<()> {
    /// let storage = model.import_filesystem(ImportFilesystem::new("ebs", "vol-123456", "pgdata")).await?;
    /// # Ok(()) }
    /// ```
    pub async fn import_filesystem(&self, options: ImportFilesystem) -> Result<Storage> {
        // Juju 2 and 3 would make a tag of the name unchecked.
        StorageTag::new(format!("{}/0", options.0.storage_name))?;
        let imported = self.connection.storage()?.import([options.0]).one().await?;
        Ok(self.tagged_storage(imported.storage_tag))
    }

    fn tagged_storage(&self, tag: StorageTag) -> Storage {
        Storage { model: self.clone(), id: tag.id(), tag }
    }
}

/// Storage.
impl Unit {
    /// Lists the storage that is attached to this unit.
    ///
    /// # Errors
    ///
    /// A unit that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// for storage in unit.storage().await? {
    ///     println!("{}", storage.storage_tag.id());
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn storage(&self) -> Result<Vec<StorageDetails>> {
        let tag = self.tag().await?;
        let mut all = self.model().storage_instances().await?;
        all.retain(|storage| storage.attachments.contains_key(&tag));
        if all.is_empty() {
            self.info().await?;
        }
        Ok(all)
    }

    /// Adds storage to the store that the charm calls `name`, and returns the new instances.
    ///
    /// The directive is a pool, a count and a size, such as `ebs,2,10G` or `1`. A pool or size that is left out is the
    /// application's.
    ///
    /// # Errors
    ///
    /// A malformed directive is [`InvalidInput`](crate::ErrorKind::InvalidInput). A store that the charm lacks, or more
    /// instances than it allows, is [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(unit: juju_api::Unit) -> juju_api::Result<()> {
    /// let disks = unit.add_storage("osd-devices", "ebs,3,100G").await?;
    /// # Ok(()) }
    /// ```
    pub async fn add_storage(
        &self,
        name: impl AsRef<str>,
        directive: impl StrOr<StorageDirective>,
    ) -> Result<Vec<Storage>> {
        check_word("storage name", name.as_ref(), "data")?;
        let args = StorageAddParams::default().with_name(name.as_ref()).with_storage(constraints(directive)?);
        let args = args.with_unit(self.tag().await?);
        self.model().record_other_change();
        let added = self.model().connection.storage()?.add_to_unit([args]).one().await?;
        Ok(added.storage_tags.into_iter().map(|tag| self.model().tagged_storage(tag)).collect())
    }
}

/// The storage of future units.
impl Application {
    /// Returns the storage that each new unit gets, by the charm's name for it.
    ///
    /// # Errors
    ///
    /// This is [unsupported](crate::Error::is_unsupported) before Juju 3.6.11.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// let size_in_mib = application.storage_directives().await?["pgdata"].size;
    /// # Ok(()) }
    /// ```
    pub async fn storage_directives(&self) -> Result<Map<StorageConstraints>> {
        self.model().connection.application()?.get_application_storage([self.tag()]).one().await
    }

    /// Sets what each new unit gets for the store that the charm calls `name`. Existing units keep what they have.
    ///
    /// # Errors
    ///
    /// This is [unsupported](crate::Error::is_unsupported) before Juju 3.6.11, and on Juju 4. A store that the charm lacks is
    /// [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(application: juju_api::Application) -> juju_api::Result<()> {
    /// application.set_storage_directive("pgdata", "ebs,200G").await?;
    /// # Ok(()) }
    /// ```
    pub async fn set_storage_directive(
        &self,
        name: impl AsRef<str>,
        directive: impl StrOr<StorageDirective>,
    ) -> Result<()> {
        if !self.model().release().can_change_application_storage() {
            return Err(unsupported("Juju 4 cannot change the storage of an application's future units"));
        }
        let update = ApplicationStorageUpdate::default()
            .with_application_tag(self.tag())
            .with_storage_constraints([(name.as_ref(), constraints(directive)?)]);
        self.model().connection.application()?.update_application_storage([update]).one().await
    }
}

fn constraints(directive: impl StrOr<StorageDirective>) -> Result<StorageConstraints> {
    let StorageDirective { pool, size, count, .. } = directive.to_string().parse()?;
    let mut constraints = StorageConstraints::default().with_count(count);
    (constraints.pool, constraints.size) = ((!pool.is_empty()).then_some(pool), (size > 0).then_some(size));
    Ok(constraints)
}

impl Storage {
    /// Returns its id, such as `data/0`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Returns its tag, for calling facades directly.
    pub fn tag(&self) -> &StorageTag {
        &self.tag
    }

    /// Returns its status, its owner and where it is attached.
    ///
    /// # Errors
    ///
    /// Storage that does not exist is [not found](crate::Error::is_not_found).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(storage: juju_api::model::storage::Storage) -> juju_api::Result<()> {
    /// for (unit, attachment) in storage.info().await?.attachments {
    ///     println!("{} has it at {}", unit.id(), attachment.location);
    /// }
    /// # Ok(()) }
    /// ```
    pub async fn info(&self) -> Result<StorageDetails> {
        self.model.connection.storage()?.storage_details([&self.tag]).one().await
    }

    /// Starts attaching it to a unit, which is named as `db/0` or `db/leader`.
    ///
    /// # Errors
    ///
    /// Storage that another unit has, or that the unit's charm has no room for, is
    /// [`Refused`](crate::ErrorKind::Refused).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(storage: juju_api::model::storage::Storage) -> juju_api::Result<()> {
    /// storage.attach("postgresql/1").await?;
    /// # Ok(()) }
    /// ```
    pub async fn attach(&self, unit: impl AsRef<str>) -> Result<()> {
        let unit = self.model.unit(unit)?.tag().await?;
        let id = StorageAttachmentId::default().with_storage_tag(&self.tag).with_unit_tag(unit);
        self.model.record_other_change();
        self.model.connection.storage()?.attach([id]).one().await
    }

    /// Starts detaching it from its unit. It stays in the model, with its data.
    ///
    /// Storage that is part of a machine, such as that of the pool `rootfs`, stays on that machine and goes with it.
    ///
    /// # Errors
    ///
    /// [`Remove::destroy_storage`] is [`InvalidInput`](crate::ErrorKind::InvalidInput). Storage that the charm requires
    /// is [`Refused`](crate::ErrorKind::Refused). If [`Remove::wait`] runs out, the error is
    /// [`Timeout`](crate::ErrorKind::Timeout).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use std::time::Duration;
    /// # use juju_api::Remove;
    /// # async fn example(storage: juju_api::model::storage::Storage) -> juju_api::Result<()> {
    /// storage.detach(Remove::new().wait(Duration::from_secs(300))).await?;
    /// # Ok(()) }
    /// ```
    pub async fn detach(&self, how: Remove) -> Result<()> {
        how.refuse_storage("an attachment")?;
        self.start_detaching(&how).await?;
        let what = format!("the attachment of storage {self}");
        how.until_gone(self.model.connection(), what, || self.attachment()).await
    }

    /// Starts removing it from the model. The options must say what becomes of its data:
    /// [`destroy_storage`](Remove::destroy_storage), or [`release_storage`](Remove::release_storage) to leave it in the
    /// cloud.
    ///
    /// # Errors
    ///
    /// Options that say neither are [`InvalidInput`](crate::ErrorKind::InvalidInput). Storage that is attached is
    /// refused with the code `StorageAttached`, unless the options say [`force`](Remove::force). If [`Remove::wait`]
    /// runs out, the error is [`Timeout`](crate::ErrorKind::Timeout).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::Remove;
    /// # async fn example(storage: juju_api::model::storage::Storage) -> juju_api::Result<()> {
    /// storage.remove(Remove::new().destroy_storage()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn remove(&self, how: Remove) -> Result<()> {
        let destroy = how.destroy_storage.ok_or_else(|| {
            invalid(format!("say what becomes of the data in {self}: `destroy_storage` or `release_storage`"))
        })?;
        let must_detach = self.model.release().removes_only_detached_storage() && self.attachment().await?.is_some();
        if must_detach {
            self.detach_for_removal(&how).await?;
        }
        let mut args = RemoveStorageInstance::default().with_tag(&self.tag).with_destroy_storage(destroy);
        (args.force, args.destroy_attachments) = (how.force.then_some(true), how.force.then_some(true));
        args.max_wait = how.max_wait;
        self.model.record_other_change();
        match self.model.connection.storage()?.remove([args]).one().await {
            Err(error) if must_detach => return Err(error.with_applied(true)),
            outcome => outcome?,
        }
        let remains = || async { Ok(self.find().await?.map(|storage| format!("it is {}", storage.status.status))) };
        how.until_gone(self.model.connection(), format!("storage {self}"), remains).await
    }

    async fn detach_for_removal(&self, how: &Remove) -> Result<()> {
        if !how.force {
            let message = format!("storage {self} is attached; detach it first, or say `force`");
            return Err(precondition(ErrorCode::StorageAttached, message));
        }
        self.start_detaching(how).await?;
        let limit = how.wait.unwrap_or(self.model.connection.timeouts().0);
        let what = format!("the attachment of storage {self}");
        Remove::new().wait(limit).until_gone(self.model.connection(), what, || self.attachment()).await
    }

    async fn start_detaching(&self, how: &Remove) -> Result<()> {
        let id = StorageAttachmentId::default().with_storage_tag(&self.tag);
        let mut args = StorageDetachmentParams::default().with_ids(StorageAttachmentIds::default().with_ids([id]));
        (args.force, args.max_wait) = (how.force.then_some(true), how.max_wait);
        self.model.record_other_change();
        self.model.connection.storage()?.detach_storage(&args).one().await
    }

    /// Reads it from the list, since releases disagree on the error for storage that is gone.
    async fn find(&self) -> Result<Option<StorageDetails>> {
        Ok(self.model.storage_instances().await?.into_iter().find(|storage| storage.storage_tag == self.tag))
    }

    async fn attachment(&self) -> Result<Option<String>> {
        let attachments = self.find().await?.unwrap_or_default().attachments;
        Ok(attachments.keys().next().map(|unit| format!("it is attached to {}", unit.id())))
    }
}

impl AsRef<str> for Storage {
    fn as_ref(&self) -> &str {
        self.id()
    }
}

impl fmt::Display for Storage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}
