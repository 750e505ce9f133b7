use crate::prelude::*;

facade! {
    /// The controller's local users.
    pub UserManager: controller;

    v1 {
        /// Creates users. One without a password gets a key to register with.
        bulk fn add_user(users: [AddUser]) -> [AddUserResult];
        /// Stops users from logging in, until they are enabled again.
        bulk fn disable_user(entities: [Entity<UserTag>]) -> [()];
        /// Lets disabled users log in again.
        bulk fn enable_user(entities: [Entity<UserTag>]) -> [()];
        /// The users who have access to the models, in one list.
        #[unpaired]
        read bulk fn model_user_info(entities: [Entity<ModelTag>]) -> [result: ModelUserInfo];
        /// Removes users.
        bulk fn remove_user(entities: [Entity<UserTag>]) -> [()];
        /// Clears users' passwords, and gives each a new key to register with.
        bulk fn reset_password(entities: [Entity<UserTag>]) -> [AddUserResult];
        /// Sets users' passwords.
        bulk fn set_password(changes: [EntityPassword]) -> [()];
        /// The named users, or all of them if none is named.
        read bulk fn user_info(UserInfoRequest) -> [result: UserInfo];
    }
    v2: v1 {}
    v3: v2 {}

    /// A new user.
    struct AddUser { username: Text, display_name: Text, password: Option<Secret<Text>> }
    /// A user, with the key for `juju register` if there is no password.
    struct AddUserResult { secret_key: Secret<Bytes>, tag: UserTag }
    /// Which users to describe.
    struct UserInfoRequest { entities: Vec<Entity<UserTag>>, include_disabled: bool }
    /// A user of the controller.
    struct UserInfo {
        username: Text, display_name: Text, access: Access, created_by: Text, date_created: Option<Timestamp>,
        disabled: bool, last_connection: Option<Timestamp>,
    }
}
