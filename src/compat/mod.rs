//! Every difference between Juju's releases that the facades' versions do not express, each as a named question.

mod administration;
mod migration;
mod model_config;
mod refusals;
mod series;

use std::ops::RangeInclusive;
use std::time::Duration;

pub(crate) use self::migration::{Handover, Moving};
pub(crate) use self::refusals::{
    has_storage_without_volume, is_about_client_version, is_bad_token, is_dying_relation, is_importing,
    is_unit_of_another_model, lost_model_race, tripped_on_another_model,
};
pub(crate) use self::series::{base_of_series, series_of};
use crate::types::{Base, Version};

const UBUNTU: &str = "ubuntu";

fn is_long_term(ubuntu: &Base) -> bool {
    ubuntu.track().strip_suffix(".04").is_some_and(|year| year.ends_with(['0', '2', '4', '6', '8']))
}

/// The version that this client reports at login. Juju 3 and 4 accept it.
pub(crate) const USUAL_CLIENT_VERSION: &str = "3.6.0";

/// Juju 2.9 refuses most calls unless the client reports the controller's own major version.
pub(crate) fn needs_own_client_version(server: &str) -> bool {
    server.starts_with("2.")
}

/// Returns whether any of these versions of `ModelManager` takes a qualifier in place of an owner.
pub(crate) fn takes_qualifier(versions: &[u32]) -> bool {
    versions.iter().any(|&version| version >= 11)
}

/// Returns whether any of these versions of `ApplicationOffers` takes an offer's owner, which JAAS requires.
pub(crate) fn takes_offer_owner(versions: &[u32]) -> bool {
    versions.iter().any(|&version| version >= 4)
}

/// Returns whether any of these versions of `Client` can include storage in a status.
pub(crate) fn has_storage_in_status(versions: &[u32]) -> bool {
    versions.iter().any(|&version| version >= 7)
}

/// The release of Juju that a connection is logged in to.
#[derive(Clone, Debug)]
pub(crate) struct Release(Version);

/// The HTTP requests that upload a charm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CharmUpload {
    Post,
    /// The `PUT` route arrived in the course of Juju 3.
    PutOrPost,
    Put,
}

impl Release {
    /// Every known release names itself at login. Any other server is taken for the newest Juju 3.
    pub fn new(version: Option<Version>) -> Self {
        Self(version.unwrap_or_else(|| Version::new(3, 6, 0)))
    }

    fn is_2(&self) -> bool {
        self.0.major <= 2
    }

    fn is_4(&self) -> bool {
        self.0.major >= 4
    }

    // Charms and applications

    /// Names an operating system by its series, such as `jammy`, and not by its base.
    pub fn uses_series(&self) -> bool {
        self.is_2()
    }

    /// Returns the base that this release's CLI chooses if a charm supports it.
    pub fn preferred_base(&self) -> Option<Base> {
        match (self.0.major, self.0.minor) {
            (..3, _) => None,
            (3, ..6) => base_of_series("jammy"),
            _ => base_of_series("noble"),
        }
    }

    /// Returns whether this release's CLI has the base on its list of those that it deploys to.
    pub fn lists_base(&self, base: &Base) -> bool {
        if base.name != UBUNTU {
            return !self.is_4();
        }
        self.ubuntu_range().contains(&base.track()) && is_long_term(base)
    }

    /// Returns whether to deploy to a base. The CLI learns of those that are newer than its list from its host.
    pub fn allows_base(&self, base: &Base, force: bool) -> bool {
        let is_newer = base.name == UBUNTU && base.track() > *self.ubuntu_range().end();
        self.lists_base(base) || (force && self.is_2()) || (is_newer && (force || is_long_term(base)))
    }

    fn ubuntu_range(&self) -> RangeInclusive<&str> {
        match self.0.major {
            ..3 => "14.04"..="22.04",
            3 => "20.04"..="24.04",
            _ => "20.04"..="26.04",
        }
    }

    /// Returns the base for a charm of the series `kubernetes`, if that is not a base of its own.
    pub fn base_of_pod_specs(&self) -> Option<Base> {
        base_of_series("focal").filter(|_| !self.is_2())
    }

    /// Gives a charm's `lxd-profile.yaml` to its containers. Juju 4 ignores the file.
    pub fn applies_lxd_profiles(&self) -> bool {
        !self.is_4()
    }

    /// Can give a container storage from the pools that need no cloud.
    pub fn has_storage_in_containers(&self) -> bool {
        !self.is_2()
    }

    pub fn can_refresh_to_another_base(&self) -> bool {
        !self.is_2()
    }

    pub fn is_older_than(&self, version: &Version) -> bool {
        self.0 < *version
    }

    pub fn charm_upload(&self) -> CharmUpload {
        match self.0.major {
            ..3 => CharmUpload::Post,
            3 => CharmUpload::PutOrPost,
            _ => CharmUpload::Put,
        }
    }

    /// Stores a local charm as it was uploaded, and gives its hash. Earlier releases pack it again and give none.
    pub fn keeps_uploaded_charms(&self) -> bool {
        self.is_4()
    }

    /// Refuses a float option that is given as a string in a deployment, and resets every float option in a refresh.
    pub fn mishandles_float_options(&self) -> bool {
        self.is_4()
    }

    /// Starts a machine for a subordinate's unit, where other releases refuse it.
    pub fn adds_units_to_subordinates(&self) -> bool {
        self.is_4()
    }

    /// Reports a success for unexposing an endpoint that is not exposed, such as a misspelt one.
    pub fn unexposes_any_endpoint(&self) -> bool {
        self.is_4()
    }

    /// A status takes a pattern with `*` for a name, and so matches nothing.
    pub fn matches_only_exact_names(&self) -> bool {
        self.is_4()
    }

    /// Applies the configuration that comes with a refresh.
    pub fn refresh_takes_config(&self) -> bool {
        !self.is_4()
    }

    /// Juju 2's `SetCharm` knows only the charm's own options.
    pub fn refresh_takes_trust(&self) -> bool {
        !self.is_2()
    }

    /// Juju 2's `SetCharm` ignores single options that come with a YAML file.
    pub fn refresh_merges_options_with_file(&self) -> bool {
        !self.is_2()
    }

    /// Reads a YAML file of options for an application that exists.
    pub fn reconfigures_from_yaml(&self) -> bool {
        !self.is_4()
    }

    /// Takes an empty string in a refresh's configuration as a request to reset the option.
    pub fn refresh_resets_empty_options(&self) -> bool {
        self.is_2()
    }

    /// Reads a refresh's `force` as `force_units`.
    pub fn refresh_force_means_units(&self) -> bool {
        self.is_4()
    }

    /// Replaces a resource as soon as it is staged, and not when the refresh is accepted.
    pub fn applies_staged_resources(&self) -> bool {
        self.is_4()
    }

    /// Runs no hook for options that are reset, until any others are set.
    pub fn delays_hook_for_reset(&self) -> bool {
        self.is_4()
    }

    // Machines and units

    /// Needs the model's UUID as the scope of a placement for the cloud. Juju 4 takes that for a kind of container.
    pub fn scopes_placement_by_model(&self) -> bool {
        !self.is_4()
    }

    pub fn can_add_machine_disks(&self) -> bool {
        !self.is_4()
    }

    /// Drops a unit or container from the status a moment before it takes it off its machine.
    pub fn frees_machines_late(&self) -> bool {
        self.is_2()
    }

    /// Returns the data of the unit's own application with a unit's relations. Other releases return the far end's.
    pub fn unit_info_has_own_application_data(&self) -> bool {
        self.0.major == 4 && self.0.minor <= 1
    }

    /// Leaves a model's sockets open when the model has migrated. Only a new login says where it went, and only once
    /// they are all closed.
    pub fn keeps_sockets_after_migration(&self) -> bool {
        self.is_2()
    }

    /// Runs no `relation-departed` hook for a unit that is gone before the others have heard that it left.
    pub fn may_skip_departed_hooks(&self) -> bool {
        self.is_4()
    }

    /// Returns how long an agent may take to hear of a change and begin its hook, when the controller has had no other
    /// news for `silence`, or for an unknown time.
    ///
    /// Juju 2 and 4 poll their database, and back off to 5 and 10 seconds while nothing changes. Each pause is at most
    /// half as long as the silence so far. Juju 3 is told by its database.
    pub fn notification_delay(&self, silence: Option<Duration>) -> Duration {
        const AGENTS_REACTION: Duration = Duration::from_secs(2);
        let longest_pause = Duration::from_secs(match self.0.major {
            ..3 => 5,
            3 => 0,
            _ => 10,
        });
        AGENTS_REACTION + silence.map_or(longest_pause, |silence| longest_pause.min(silence / 2))
    }

    // Tasks and logs

    /// Keeps lists, maps and nulls in an action's parameters. Juju 4 turns them into strings such as `[a b]`.
    pub fn keeps_nested_parameters(&self) -> bool {
        !self.is_4()
    }

    /// Can be told not to run a command in parallel with hooks, which Juju 3 does by default.
    pub fn can_serialize_commands(&self) -> bool {
        self.0 >= Version::new(3, 1, 2)
    }

    /// Runs a command on Kubernetes in a pod-spec charm's operator, unless it is told to use the workload.
    pub fn has_operator_pods(&self) -> bool {
        !self.is_4()
    }

    /// Has log labels of the form `key=value`. Earlier releases have single words.
    pub fn has_keyed_log_labels(&self) -> bool {
        self.is_4()
    }

    /// Applies a log's filter of labels to exclude. Juju 4 accepts it and excludes nothing.
    pub fn can_exclude_log_labels(&self) -> bool {
        !self.is_4()
    }

    // Models and offers

    /// Can keep the storage of a model that it destroys.
    pub fn can_release_storage(&self) -> bool {
        !self.is_4()
    }

    /// Makes a new model's owner its administrator. A qualifier is only part of the name.
    pub fn grants_owner_access(&self) -> bool {
        !self.is_4()
    }

    pub fn has_ssh_keys_in_config(&self) -> bool {
        !self.is_4()
    }

    /// Can give an offer other endpoints.
    pub fn can_change_offers(&self) -> bool {
        !self.is_4()
    }

    pub fn can_describe_offers(&self) -> bool {
        !self.is_4()
    }

    /// Returns the keys of model configuration that this release or one of its clouds defines.
    pub fn model_config_keys(&self) -> impl Iterator<Item = &'static str> {
        model_config::keys(self.0.major)
    }
}
