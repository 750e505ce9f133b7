//! The open enums that the whole API shares.

/// What every enum of `facade!` gets from its `as_str` and `From<&str>`.
#[doc(hidden)]
#[macro_export]
macro_rules! __open_enum {
    ($name:ident) => {
        #[allow(deprecated)]
        #[diagnostic::do_not_recommend]
        impl $crate::__private::Wire for $name {
            fn shape() -> $crate::__private::Shape {
                $crate::__private::Shape::Enum(::core::stringify!($name))
            }

            #[inline]
            fn decode(&mut self, reader: &mut $crate::__private::Reader<'_>) -> $crate::__private::Decoded {
                $crate::__private::decode_word(self, reader)
            }

            fn view(&self) -> $crate::__private::View<'_> {
                $crate::__private::View::Text(self.as_str())
            }
        }

        #[allow(deprecated)]
        impl ::core::fmt::Display for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.as_str())
            }
        }

        #[allow(deprecated)]
        impl ::core::cmp::PartialEq<&str> for $name {
            fn eq(&self, word: &&str) -> bool {
                self.as_str() == *word
            }
        }

        $crate::__serde_by_wire!($name);
    };
}

crate::facade! {
    /// The state of a model, machine, application, unit, agent, relation or piece of storage.
    enum Status {
        Active, Allocating, Attached, Attaching, Available, Blocked, Broken, Busy, Destroying, Detached, Detaching,
        Down, Error, Executing, Failed, Idle, Joined, Joining, Lost, Maintenance, Pending, Rebooting, Running, Started,
        Stopped, Suspended, Suspending, Terminated, Unknown, Waiting,
        /// No charm has set it yet.
        #[wire = "unset"] NotSet,
        #[wire = "provisioning error"] ProvisioningError,
    }

    /// How far along its removal a thing is. Before Juju 4, a status leaves it out for the living.
    enum Life { Alive, Dying, Dead }

    /// What a [`Delta`](super::Delta) says of its entity. A new entity is a `Change` too.
    enum DeltaVerb { Change, Remove }

    /// The controller's reason for an error.
    enum ErrorCode {
        #[wire = "access required"] AccessRequired,
        #[wire = "action no longer available"] ActionNotAvailable,
        #[wire = "already exists"] AlreadyExists,
        #[wire = "bad request"] BadRequest,
        #[wire = "cannot enter scope"] CannotEnterScope,
        #[wire = "cannot enter scope yet"] CannotEnterScopeYet,
        #[wire = "cloud region required"] CloudRegionRequired,
        #[wire = "dead"] Dead,
        #[wire = "deadline exceeded"] DeadlineExceeded,
        #[wire = "macaroon discharge required"] DischargeRequired,
        #[wire = "excessive contention"] ExcessiveContention,
        #[wire = "forbidden"] Forbidden,
        #[wire = "machine has assigned units"] HasAssignedUnits,
        #[wire = "machine has attached storage"] HasAttachedStorage,
        #[wire = "machine is hosting containers"] HasContainers,
        #[wire = "controller has hosted models"] HasHostedModels,
        #[wire = "controller/model has persistent storage"] HasPersistentStorage,
        #[wire = "unit has subordinates"] HasSubordinates,
        #[wire = "incompatible base"] IncompatibleBase,
        #[wire = "incompatible client"] IncompatibleClient,
        #[wire = "incompatible clouds"] IncompatibleClouds,
        #[wire = "incompatible series"] IncompatibleSeries,
        #[wire = "leadership claim denied"] LeadershipClaimDenied,
        #[wire = "lease claim denied"] LeaseClaimDenied,
        #[wire = "login expired"] LoginExpired,
        #[wire = "machine not found"] MachineNotFound,
        #[wire = "method not allowed"] MethodNotAllowed,
        #[wire = "model migration in progress"] MigrationInProgress,
        #[wire = "model not empty"] ModelNotEmpty,
        #[wire = "model not found"] ModelNotFound,
        #[wire = "no address set"] NoAddressSet,
        #[wire = "no credentials provided"] NoCredentials,
        #[wire = "not assigned"] NotAssigned,
        #[wire = "not found"] NotFound,
        #[wire = "not implemented"] NotImplemented,
        #[wire = "not leader"] NotLeader,
        #[wire = "not provisioned"] NotProvisioned,
        #[wire = "not supported"] NotSupported,
        #[wire = "not valid"] NotValid,
        #[wire = "not yet available; try again later"] NotYetAvailable,
        #[wire = "operation is blocked"] OperationBlocked,
        #[wire = "quota limit exceeded"] QuotaLimitExceeded,
        #[wire = "redirection required"] RedirectionRequired,
        #[wire = "retry"] Retry,
        #[wire = "secret backend not found"] SecretBackendNotFound,
        #[wire = "secret not found"] SecretNotFound,
        #[wire = "secret revision not found"] SecretRevisionNotFound,
        #[wire = "session token invalid"] SessionTokenInvalid,
        #[wire = "stopped"] Stopped,
        #[wire = "storage is attached"] StorageAttached,
        #[wire = "try again"] TryAgain,
        #[wire = "unauthorized access"] Unauthorized,
        #[wire = "upgrade in progress"] UpgradeInProgress,
        #[wire = "user not found"] UserNotFound,
    }
}

impl Life {
    /// Returns whether no removal has begun, in the spelling of any release.
    pub fn is_alive(&self) -> bool {
        matches!(self, Self::Alive | Self::Unset)
    }
}
