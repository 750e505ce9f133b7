//! Lets users choose their own passwords, with a token for `juju register`.

use base64::prelude::{BASE64_URL_SAFE, Engine};

use super::Controller;
use super::users::local_user;
use crate::Result;
use crate::error::{bad_reply, invalid, unsupported};
use crate::tags::UserTag;
use crate::transport::Proxy;
use crate::types::{AddUser, AddUserResult, Secret, Text};

/// The options of [`Controller::invite_user`]. A name alone is enough.
#[derive(Clone, Debug)]
#[must_use]
pub struct InviteUser {
    name: String,
    display_name: String,
}

impl InviteUser {
    /// A user who can do nothing but register and log in until [granted](Controller::grant) access.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), display_name: String::new() }
    }

    /// Sets the user's full name.
    pub fn display_name(mut self, name: impl Into<String>) -> Self {
        self.display_name = name.into();
        self
    }
}

impl<T: Into<String>> From<T> for InviteUser {
    fn from(name: T) -> Self {
        Self::new(name)
    }
}

/// Users who choose their own passwords.
impl Controller {
    /// Adds a user without a password, as `juju add-user` does, and returns the token for their `juju register`.
    ///
    /// # Errors
    ///
    /// Fails as [`add_user`](Self::add_user) does. For a controller that is reached through a Kubernetes port-forward,
    /// it is [`Unsupported`](crate::ErrorKind::Unsupported).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// println!("juju register {}", controller.invite_user("ann").await?.expose());
    /// # Ok(()) }
    /// ```
    pub async fn invite_user(&self, options: impl Into<InviteUser>) -> Result<Secret<Text>> {
        let InviteUser { name, display_name } = options.into();
        let user = self.invitee(&name)?;
        let args = AddUser::default().with_username(user.id()).with_display_name(display_name);
        self.registration_token(&user, &self.connection().user_manager()?.add_user([args]).one().await?)
    }

    /// Makes another user's password invalid, and returns the token with which they `juju register` again.
    ///
    /// # Errors
    ///
    /// Fails as [`invite_user`](Self::invite_user) does, or if there is no such user. Your own name is
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # async fn example(controller: juju_api::Controller) -> juju_api::Result<()> {
    /// println!("juju register {}", controller.reset_password("ann").await?.expose());
    /// # Ok(()) }
    /// ```
    pub async fn reset_password(&self, user: impl AsRef<str>) -> Result<Secret<Text>> {
        let user = self.invitee(user.as_ref())?;
        if user == self.logged_in_user()? {
            return Err(invalid("you cannot reset your own password; use `set_password`"));
        }
        self.registration_token(&user, &self.connection().user_manager()?.reset_password([&user]).one().await?)
    }

    fn invitee(&self, name: &str) -> Result<UserTag> {
        if matches!(self.connection().config().target.proxy, Proxy::Kubernetes(_)) {
            return Err(unsupported("a token would have to hold the cluster's credentials; give the user a password"));
        }
        local_user(name)
    }

    /// A token is the base64 of a record in ASN.1.
    fn registration_token(&self, user: &UserTag, result: &AddUserResult) -> Result<Secret<Text>> {
        const OCTETS: u8 = 0x04;
        const UTF8: u8 = 0x0c;
        const SEQUENCE: u8 = 0x30;
        let key: &[u8] = result.secret_key.expose();
        if key.is_empty() {
            return Err(bad_reply("the controller sent no key for the user to register with").with_applied(true));
        }
        let string = |text: &str| element(UTF8, text.as_bytes());
        let addresses: Vec<_> = self.connection().addresses().iter().flat_map(|address| string(address)).collect();
        let name = self.connection().config().origin.as_ref().map_or("", |origin| origin.controller_name());
        let no_proxy = string("");
        let fields = [string(user.id()), element(SEQUENCE, &addresses), element(OCTETS, key), string(name), no_proxy];
        let mut record = element(SEQUENCE, &fields.concat());
        // Without base64's padding, a double click selects the whole token.
        record.resize(record.len().next_multiple_of(3), 0);
        Ok(Text::from(BASE64_URL_SAFE.encode(record)).into())
    }
}

/// Encodes a tag, a length and the content, in DER.
fn element(tag: u8, content: &[u8]) -> Vec<u8> {
    let mut length: Vec<u8> = content.len().to_be_bytes().into_iter().skip_while(|byte| *byte == 0).collect();
    match content.len() {
        0 => length.push(0),
        1..128 => {}
        _ => length.insert(0, 0x80 | length.len() as u8),
    }
    [&[tag], length.as_slice(), content].concat()
}

#[test]
fn a_length_takes_the_fewest_bytes() {
    for (size, head) in [(0, &[4, 0][..]), (127, &[4, 127]), (128, &[4, 0x81, 128]), (256, &[4, 0x82, 1, 0])] {
        assert_eq!(element(4, &vec![7; size]), [head, &vec![7; size]].concat());
    }
}
