use crate::prelude::*;

facade! {
    /// The controller's local users.
    pub UserManager: controller;

    v1 {
        /// Creates users. One without a password gets a key to register with. Needs `superuser`.
        bulk fn add_user(users: [AddUser]) -> [AddUserResult];
        /// Stops users from logging in, until they are enabled again. Needs `superuser`.
        bulk fn disable_user(entities: [Entity<UserTag>]) -> [()];
        /// Lets disabled users log in again. Needs `superuser`.
        bulk fn enable_user(entities: [Entity<UserTag>]) -> [()];
        /// The users who have access to the models, in one list. Needs `read` on each model.
        #[unpaired]
        read bulk fn model_user_info(entities: [Entity<ModelTag>]) -> [result: ModelUserInfo];
        /// Removes users. Needs `superuser`.
        bulk fn remove_user(entities: [Entity<UserTag>]) -> [()];
        /// Clears users' passwords, and returns each a new key to register with. Needs `superuser`.
        bulk fn reset_password(entities: [Entity<UserTag>]) -> [AddUserResult];
        /// Sets users' passwords. Needs that user or a `superuser`.
        bulk fn set_password(changes: [EntityPassword]) -> [()];
        /// The named users, or all of them if none is named. Needs that user or a `superuser`.
        read bulk fn user_info(UserInfoRequest) -> [result: UserInfo];
    }
    v2: v1 {}
    v3: v2 {}

    /// A new user.
    struct AddUser {
        username: Text, display_name: Text,
        /// With `None`, the reply has a key for `juju register`.
        password: Option<Secret<Text>>,
    }
    /// A user, with the key for `juju register` if there is no password.
    struct AddUserResult {
        /// Empty if the user was given a password.
        secret_key: Secret<Bytes>,
        tag: UserTag,
    }
    /// Which users to describe.
    struct UserInfoRequest { entities: Vec<Entity<UserTag>>, include_disabled: bool }
    /// A user of the controller.
    struct UserInfo {
        username: Text, display_name: Text,
        /// The user's access to the controller.
        access: Access,
        /// A user's name.
        created_by: Text,
        date_created: Option<Timestamp>, disabled: bool,
        /// `None` if the user has never connected.
        last_connection: Option<Timestamp>,
    }
}
