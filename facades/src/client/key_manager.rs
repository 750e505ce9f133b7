use crate::prelude::*;

facade! {
    /// The SSH keys that may log in to a model's machines.
    pub KeyManager: model;

    v1 {
        /// Authorises public keys. Needs `admin` on the model.
        bulk fn add_keys(ModifyUserSshKeys) -> [()];
        /// Withdraws keys, named by fingerprint or comment. Needs `admin` on the model.
        bulk fn delete_keys(ModifyUserSshKeys) -> [()];
        /// Authorises the keys of accounts such as `gh:NAME` or `lp:NAME`. Needs `admin` on the model.
        bulk fn import_keys(ModifyUserSshKeys) -> [()];
        /// Each user's keys: whole if `mode` is set, or else as fingerprints. Needs `read` on the model.
        read bulk fn list_keys(ListSshKeys) -> [result: Vec<Text>];
    }

    /// A user's name, and keys or the ids of keys.
    struct ModifyUserSshKeys {
        /// A name, not a tag.
        user: Text,
        /// Public keys to add, fingerprints or comments to delete, or accounts to import from.
        ssh_keys: Vec<Text>,
    }
    /// Whose keys to list.
    struct ListSshKeys {
        entities: KeyOwners,
        /// `true` returns whole keys, and `false` their fingerprints.
        mode: bool,
    }
    /// Users whose keys to list.
    struct KeyOwners { entities: Vec<KeyOwner> }
    /// A user, by name.
    struct KeyOwner { #[wire = "tag"] name: Text }
}
