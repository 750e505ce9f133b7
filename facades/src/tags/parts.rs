//! The things that some ids are made of. None of these fails on an unchecked tag from a reply.

use super::{ApplicationTag, CloudCredentialTag, CloudTag, MachineTag, StorageTag, UnitTag, UserTag};

impl UnitTag {
    /// Returns the application that the unit belongs to.
    pub fn application(&self) -> ApplicationTag {
        match self.id().rsplit_once('/') {
            Some((name, _)) => ApplicationTag::from_wire(&format!("application-{name}")),
            None => ApplicationTag::default(),
        }
    }

    /// Returns the number after the slash; `None` for the empty tag.
    pub fn number(&self) -> Option<u64> {
        self.as_str().rsplit_once('-')?.1.parse().ok()
    }
}

impl MachineTag {
    /// Returns the machine that hosts this one, if it is a container.
    pub fn parent(&self) -> Option<MachineTag> {
        self.container().map(|(host, _)| Self::from_wire(host))
    }

    /// Returns the type of container, such as `lxd`, if it is one.
    pub fn container_type(&self) -> Option<&str> {
        self.container().map(|(_, kind)| kind)
    }

    fn container(&self) -> Option<(&str, &str)> {
        self.as_str().rsplit_once('-')?.0.rsplit_once('-')
    }
}

impl StorageTag {
    /// Returns the name that the charm gives the storage, such as `data`.
    pub fn name(&self) -> &str {
        let suffix = self.as_str().strip_prefix("storage-").unwrap_or_default();
        suffix.rsplit_once('-').unwrap_or_default().0
    }
}

impl UserTag {
    /// Returns the name without its domain.
    pub fn name(&self) -> &str {
        self.id().split('@').next().unwrap_or_default()
    }

    /// Returns the domain of a user that the controller does not itself manage, such as `external`.
    pub fn domain(&self) -> Option<&str> {
        let (_, domain) = self.id().split_once('@')?;
        (domain != "local").then_some(domain)
    }

    /// Returns whether the controller itself manages this user.
    pub fn is_local(&self) -> bool {
        self.domain().is_none()
    }
}

impl CloudCredentialTag {
    /// Returns the cloud that the credential is for.
    pub fn cloud(&self) -> CloudTag {
        CloudTag::new(self.part(0)).unwrap_or_default()
    }

    /// Returns the user who owns the credential.
    pub fn owner(&self) -> UserTag {
        UserTag::new(self.part(1)).unwrap_or_default()
    }

    /// Returns the name that its owner gave the credential.
    pub fn name(&self) -> String {
        self.part(2)
    }

    fn part(&self, index: usize) -> String {
        self.id().split('/').nth(index).unwrap_or_default().to_owned()
    }
}
