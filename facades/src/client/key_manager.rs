use crate::prelude::*;

facade! {
    /// The SSH keys that may log in to a model's machines.
    pub KeyManager: model;

    v1 {
        /// Authorises public keys.
        bulk fn add_keys(ModifyUserSshKeys) -> [()];
        /// Withdraws keys, named by fingerprint or comment.
        bulk fn delete_keys(ModifyUserSshKeys) -> [()];
        /// Authorises the keys of accounts such as `gh:NAME` or `lp:NAME`.
        bulk fn import_keys(ModifyUserSshKeys) -> [()];
        /// Each user's keys: whole if `mode` is set, or else as fingerprints.
        read bulk fn list_keys(ListSshKeys) -> [result: Vec<Text>];
    }

    /// A user's name, and keys or the ids of keys.
    struct ModifyUserSshKeys { user: Text, ssh_keys: Vec<Text> }
    /// Whose keys to list. `mode` asks for whole keys in place of fingerprints.
    struct ListSshKeys { entities: KeyOwners, mode: bool }
    /// Users whose keys to list.
    struct KeyOwners { entities: Vec<KeyOwner> }
    /// A user, by name.
    struct KeyOwner { #[wire = "tag"] name: Text }
}
