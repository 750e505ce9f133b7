//! Turns the lists in `catalog.rs` into modules, the two public namespaces and the visitor.

macro_rules! catalog {
    (
        client { $($client:ident),* $(,)? }
        watchers { $($watcher:ident),* $(,)? }
        agent { $($agent:ident),* $(,)? }
        agent_watchers { $($agent_watcher:ident),* $(,)? }
        topics { $($topic:ident),* $(,)? }
        agent_topics { $($agent_topic:ident),* $(,)? }
    ) => { paste::paste! {
        #[path = "client"]
        mod client {
            $(pub mod [<$client:snake>];)*
            $(pub mod [<$watcher:snake>];)*
        }

        #[cfg(feature = "agent")]
        #[path = "agent"]
        mod agent {
            $(pub mod [<$agent:snake>];)*
            $(pub mod [<$agent_watcher:snake>];)*
        }

        #[path = "topics"]
        pub(crate) mod topics {
            $(pub mod $topic;)*
        }

        #[cfg(feature = "agent")]
        #[path = "agent_topics"]
        mod agent_topics {
            $(pub mod $agent_topic;)*
        }

        /// A client for each facade, and a stream for each kind of watcher.
        pub mod facades {
            pub use crate::runtime::Extension;
            $(pub use super::client::[<$client:snake>]::$client;)*
            $(pub use super::client::[<$watcher:snake>]::$watcher;)*
            $(#[cfg(feature = "agent")] pub use super::agent::[<$agent:snake>]::$agent;)*
            $(#[cfg(feature = "agent")] pub use super::agent::[<$agent_watcher:snake>]::$agent_watcher;)*
        }

        /// Everything that travels in a call or a reply, and the CLI's small syntaxes.
        // One namespace, so that a type can move between files. Each private import hides the
        // client that its file's glob would also export.
        #[allow(hidden_glob_reexports, unused_imports)]
        pub mod types {
            pub use crate::syntax::*;
            pub use crate::values::*;
            $(pub use super::topics::$topic::*;)*
            $(#[cfg(feature = "agent")] pub use super::agent_topics::$agent_topic::*;)*
            $(pub use super::client::[<$client:snake>]::*; use super::facades::$client;)*
            $(pub use super::client::[<$watcher:snake>]::*; use super::facades::$watcher;)*
            $(
                #[cfg(feature = "agent")] pub use super::agent::[<$agent:snake>]::*;
                #[cfg(feature = "agent")] use super::facades::$agent;
            )*
            $(
                #[cfg(feature = "agent")] pub use super::agent::[<$agent_watcher:snake>]::*;
                #[cfg(feature = "agent")] use super::facades::$agent_watcher;
            )*
        }

        /// Shows `visitor` every facade that is compiled in, each followed by its methods.
        pub fn visit(visitor: &mut impl crate::runtime::Visitor) {
            use crate::runtime::Declared;
            $(facades::$client::visit(visitor);)*
            $(facades::$watcher::visit(visitor);)*
            $(#[cfg(feature = "agent")] facades::$agent::visit(visitor);)*
            $(#[cfg(feature = "agent")] facades::$agent_watcher::visit(visitor);)*
        }

        /// Calls `callback! { client { Action, .. } agent { Agent, .. } }`. Watchers are left out.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! __for_each_facade {
            ($callback:ident) => {
                $callback! { client { $($client),* } agent { $($agent),* } }
            };
        }
    }};
}

pub(crate) use catalog;
