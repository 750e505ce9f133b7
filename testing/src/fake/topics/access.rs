//! Who may do what.

use crate::fake::prelude::*;

/// The levels of one kind of thing, lowest first.
#[derive(Clone, Copy)]
struct Ladder(&'static str, &'static [Access]);

const CONTROLLER: Ladder = Ladder("controller", &[Access::Login, Access::Superuser]);

impl Ladder {
    fn rank(self, access: &Access) -> Option<usize> {
        self.1.iter().position(|level| level == access)
    }

    /// The level that a user is left with. Revoking one leaves the one below it.
    fn apply(self, held: &Access, change: &AccessChange, access: &Access) -> Result<Access> {
        let Self(kind, levels) = self;
        let rank = self.rank(access).ok_or_else(|| not_valid(format_args!("\"{access}\" {kind} access")))?;
        match change {
            AccessChange::Grant if self.rank(held) >= Some(rank) => {
                Err(failure(format_args!("user already has \"{access}\" access or greater")))
            }
            AccessChange::Grant => Ok(access.clone()),
            AccessChange::Revoke if *held == Access::Unset => {
                Err(refusal(ErrorCode::NotFound, format_args!("could not revoke {kind} access: user not found")))
            }
            AccessChange::Revoke => Ok(rank.checked_sub(1).map(|below| levels[below].clone()).unwrap_or_default()),
            other => Err(failure(format_args!("unknown action \"{other}\""))),
        }
    }
}

/// The users of a model, a cloud or an offer.
pub struct Grants {
    ladder: Ladder,
    held: BTreeMap<UserTag, Access>,
}

impl Grants {
    pub fn for_model(owner: &UserTag) -> Self {
        Self::new(Ladder("model", &[Access::Read, Access::Write, Access::Admin]), owner)
    }

    pub fn for_cloud(owner: &UserTag) -> Self {
        Self::new(Ladder("cloud", &[Access::AddModel, Access::Admin]), owner)
    }

    pub fn for_offer(owner: &UserTag) -> Self {
        Self::new(Ladder("offer", &[Access::Read, Access::Consume, Access::Admin]), owner)
    }

    fn new(ladder: Ladder, owner: &UserTag) -> Self {
        Self { ladder, held: [(owner.clone(), Access::Admin)].into() }
    }

    pub fn of(&self, user: &UserTag) -> Access {
        self.held.get(user).cloned().unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&UserTag, &Access)> {
        self.held.iter()
    }

    pub fn change(&mut self, user: &UserTag, change: &AccessChange, access: &Access) -> Result<()> {
        match self.ladder.apply(&self.of(user), change, access)? {
            Access::Unset => self.held.remove(user),
            level => self.held.insert(user.clone(), level),
        };
        Ok(())
    }

    pub fn forget(&mut self, user: &UserTag) {
        self.held.remove(user);
    }
}

impl State {
    pub fn allows(&self, grants: &Grants, user: &UserTag, needs: &Access) -> bool {
        self.is_superuser(user) || grants.ladder.rank(&grants.of(user)) >= grants.ladder.rank(needs)
    }

    pub fn model_for(&self, user: &UserTag, uuid: &str, needs: &Access) -> Result<&Model> {
        let model = self.model(uuid)?;
        ensure(self.allows(&model.grants, user, needs), permission_denied)?;
        Ok(model)
    }

    /// An external user can be given access without being known here.
    pub fn check_grantee(&self, user: &UserTag) -> Result<()> {
        if user.is_local() { self.user(user).map(drop) } else { Ok(()) }
    }
}

pub fn route(routes: &mut Routes) {
    routes.on_each(api::ModelManager::MODIFY_MODEL_ACCESS, "user_tag action access model_tag", |call, change| {
        call.state.model_for(call.user, change.model_tag.id(), &Access::Admin)?;
        call.state.check_grantee(&change.user_tag).map_err(|error| call.state.settings.release.uncoded_in_4(error))?;
        call.state.model_mut(change.model_tag.id())?.grants.change(&change.user_tag, &change.action, &change.access)
    });
    routes.on_each(api::Cloud::MODIFY_CLOUD_ACCESS, "user_tag action access cloud_tag", |call, change| {
        call.state.cloud_for(call.user, &change.cloud_tag, &Access::Admin)?;
        ensure(change.user_tag != *call.user, || failure("cannot change your own cloud access"))?;
        call.state.check_grantee(&change.user_tag)?;
        call.state.cloud_mut(&change.cloud_tag)?.grants.change(&change.user_tag, &change.action, &change.access)
    });
    routes.on_each(api::Controller::MODIFY_CONTROLLER_ACCESS, "user_tag action access", |call, change| {
        call.need_superuser()?;
        ensure(change.user_tag.is_local(), || unmodelled("controller access for an external user"))?;
        let user = call.state.user_mut(&change.user_tag)?;
        user.access = CONTROLLER.apply(&user.access, &change.action, &change.access)?;
        Ok(())
    });
    routes.on_each(api::Controller::GET_CONTROLLER_ACCESS, "tag", |call, Entity { tag, .. }| {
        call.need_to_be(&tag)?;
        Ok(UserAccess::default().with_access(call.state.user(&tag)?.access.clone()).with_user_tag(tag))
    });
}
