//! What each release can do for storage, operations and the controller itself.

use super::Release;

impl Release {
    /// Fails to remove attached storage even by force, after it has started to detach it.
    pub fn removes_only_detached_storage(&self) -> bool {
        self.is_4()
    }

    pub fn can_change_application_storage(&self) -> bool {
        !self.is_4()
    }

    pub fn can_change_pools(&self) -> bool {
        !self.is_4()
    }

    pub fn can_set_application_base(&self) -> bool {
        !self.is_4()
    }

    /// Takes a query that names nothing for one that names every unit.
    pub fn omits_machine_operations(&self) -> bool {
        !self.is_4()
    }

    pub fn has_secret_backends(&self) -> bool {
        !self.is_2()
    }

    pub fn can_enable_ha(&self) -> bool {
        !self.is_4()
    }

    pub fn can_ignore_agent_versions(&self) -> bool {
        !self.is_4()
    }

    pub fn has_backups(&self) -> bool {
        !self.is_4()
    }
}
