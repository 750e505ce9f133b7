//! Users and their passwords.

use base64::prelude::{BASE64_STANDARD, Engine};
use juju_api::transport::HttpRequest;

use crate::fake::prelude::*;
use crate::server::Peer;

pub const ADMIN: &str = "admin";
pub const ADMIN_PASSWORD: &str = "fake-password";

pub struct User {
    pub display_name: Text,
    /// To the controller.
    pub access: Access,
    pub last_login: Option<Timestamp>,
    password: Option<Secret<Text>>,
    created: Timestamp,
    created_by: Text,
    is_disabled: bool,
}

pub fn initial(created: Timestamp) -> Result<BTreeMap<UserTag, User>> {
    let admin = User {
        display_name: ADMIN.into(),
        access: Access::Superuser,
        last_login: None,
        password: Some(ADMIN_PASSWORD.into()),
        created,
        created_by: ADMIN.into(),
        is_disabled: false,
    };
    Ok([(UserTag::new(ADMIN)?, admin)].into())
}

impl State {
    pub fn user(&self, tag: &UserTag) -> Result<&User> {
        self.users.get(tag).ok_or_else(|| self.no_user(tag))
    }

    pub fn user_mut(&mut self, tag: &UserTag) -> Result<&mut User> {
        let missing = self.no_user(tag);
        self.users.get_mut(tag).ok_or(missing)
    }

    fn no_user(&self, tag: &UserTag) -> Error {
        let code = self.settings.release.pick(ErrorCode::NotFound, ErrorCode::UserNotFound);
        refusal(code, format_args!("user {:?} not found", tag.id()))
    }

    pub fn display_name(&self, tag: &UserTag) -> Text {
        self.users.get(tag).map(|user| user.display_name.clone()).unwrap_or_default()
    }

    pub fn is_superuser(&self, tag: &UserTag) -> bool {
        self.users.get(tag).is_some_and(|user| user.access == Access::Superuser)
    }

    /// A socket stays open when its user is disabled or removed, but has no rights left.
    pub fn check_active(&self, tag: &UserTag) -> Result<()> {
        let in_3 = match self.users.get(tag) {
            Some(user) if !user.is_disabled => return Ok(()),
            Some(_) => failure(format_args!("user {:?} is disabled", tag.id())),
            None => failure(format_args!("user {:?} is permanently deleted", tag.id())),
        };
        Err(self.settings.release.pick(in_3, permission_denied()))
    }

    pub fn authenticate(&self, peer: &Peer, tag: &str, password: &str) -> Result<UserTag> {
        if let Some(uuid) = peer.model.as_deref().filter(|uuid| !self.models.contains_key(*uuid)) {
            return Err(refusal(ErrorCode::ModelNotFound, format_args!("unknown model: {uuid:?}")));
        }
        ensure(!tag.is_empty(), || refusal(ErrorCode::NoCredentials, "no credentials provided"))?;
        let tag: UserTag = tag.parse().map_err(|_| unmodelled("a login by anyone but a user"))?;
        ensure(!password.is_empty(), || unmodelled("a login without a password"))?;
        let knows = |user: &&User| user.password.as_ref().is_some_and(|own| own.expose() == password);
        let user = self.users.get(&tag).filter(knows).filter(|user| !user.is_disabled);
        ensure(user.is_some(), || refusal(ErrorCode::Unauthorized, "invalid entity name or password"))?;
        Ok(tag)
    }

    /// Each HTTP request carries its own password.
    pub fn authenticate_request(&self, peer: &Peer, request: &HttpRequest) -> Result<UserTag> {
        let encoded = request.header("Authorization").and_then(|header| header.strip_prefix("Basic "));
        let decoded = encoded.and_then(|text| String::from_utf8(BASE64_STANDARD.decode(text).ok()?).ok());
        let (tag, password) = decoded.as_deref().and_then(|pair| pair.split_once(':')).unwrap_or_default();
        let prefix = if self.settings.is_jaas { "user-" } else { "" };
        self.authenticate(peer, &format!("{prefix}{tag}"), password)
    }

    pub fn note_login(&mut self, tag: &UserTag) {
        if let Some(user) = self.users.get_mut(tag) {
            user.last_login = Some(self.timeline.now());
        }
    }
}

pub fn route(routes: &mut Routes) {
    use api::UserManager as Users;
    routes.on(Users::ADD_USER, "username display_name password", |call, users| {
        call.need_superuser()?;
        each(users, |user| add(call, user).map_err(|error| call.state.settings.release.uncoded_in_4(error)))
    });
    routes.on(Users::REMOVE_USER, "tag", |call, users| {
        call.need_superuser()?;
        each(users, |user| remove(call.state, &user.tag))
    });
    for (method, is_disabled) in [(Users::DISABLE_USER, true), (Users::ENABLE_USER, false)] {
        routes.on(method, "tag", move |call, users| {
            call.need_superuser()?;
            each(users, |Entity { tag, .. }| {
                ensure(!is_disabled || tag.id() != ADMIN, || {
                    failure("failed to disable user: cannot disable controller model owner")
                })?;
                call.state.user_mut(&tag).map(|user| user.is_disabled = is_disabled)
            })
        });
    }
    routes.on_each(Users::SET_PASSWORD, "tag password", |call, change| {
        let tag = UserTag::try_from(change.tag)?;
        call.need_to_be(&tag)?;
        let release = call.state.settings.release;
        let user = call.state.user_mut(&tag);
        let user = user.map_err(|error| release.pick(permission_denied(), release.uncoded_in_4(error)))?;
        ensure(!change.password.expose().is_empty(), || failure("cannot use an empty password"))?;
        user.password = Some(change.password);
        Ok(())
    });
    routes.on(Users::USER_INFO, "entities include_disabled", |call, request| {
        let mut tags: Vec<_> = request.entities.into_iter().map(|entity| entity.tag).collect();
        if tags.is_empty() && !call.state.settings.is_jaas {
            let listed = call.state.users.iter().filter(|(_, user)| request.include_disabled || !user.is_disabled);
            tags = listed.map(|(tag, _)| tag.clone()).filter(|tag| call.need_to_be(tag).is_ok()).collect();
        }
        each(tags, |tag| call.need_to_be(&tag).and_then(|()| info(call.state, &tag)))
    });
}

fn add(call: &mut Call<'_>, request: AddUser) -> Result<AddUserResult> {
    let tag = UserTag::new(&request.username).ok().filter(UserTag::is_local);
    let tag = tag.ok_or_else(|| failure(format!("failed to create user: invalid user name {:?}", request.username)))?;
    let is_taken = call.state.users.keys().any(|other| other.id().eq_ignore_ascii_case(tag.id()));
    ensure(!is_taken, || already_exists(format_args!("failed to create user: user {}", tag.id())))?;
    let password = request.password.filter(|password| !password.expose().is_empty());
    let user = User {
        display_name: request.display_name,
        access: Access::Login,
        last_login: None,
        password: Some(password.ok_or_else(|| unmodelled("a user without a password, who must register,"))?),
        created: call.state.timeline.now(),
        created_by: call.user.id().into(),
        is_disabled: false,
    };
    call.state.users.insert(tag.clone(), user);
    Ok(AddUserResult::default().with_tag(tag))
}

fn remove(state: &mut State, tag: &UserTag) -> Result<()> {
    ensure(tag.id() != ADMIN, || failure(format_args!("cannot delete controller owner {ADMIN:?}")))?;
    state.user(tag)?;
    state.users.remove(tag);
    state.clouds.values_mut().for_each(|cloud| cloud.grants.forget(tag));
    for model in state.models.values_mut() {
        model.grants.forget(tag);
        model.offers.values_mut().for_each(|offer| offer.grants.forget(tag));
    }
    Ok(())
}

fn info(state: &State, tag: &UserTag) -> Result<UserInfo> {
    let user = state.user(tag)?;
    let mut info = UserInfo::default()
        .with_username(tag.id())
        .with_display_name(&user.display_name)
        .with_access(if user.is_disabled { Access::Unset } else { user.access.clone() })
        .with_created_by(&user.created_by)
        .with_date_created(user.created)
        .with_disabled(user.is_disabled);
    info.last_connection = user.last_login;
    Ok(info)
}
