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

    struct ModifyUserSshKeys { user: Text, ssh_keys: Vec<Text> }
    struct ListSshKeys { entities: KeyOwners, mode: bool }
    struct KeyOwners { entities: Vec<KeyOwner> }
    struct KeyOwner { #[wire = "tag"] name: Text }
}
