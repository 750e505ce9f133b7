//! `connection.cloud()` and its like, one for each facade in the catalog.

use crate::connection::Connection;
use crate::{Result, facades};

macro_rules! accessors {
    (client { $($client:ident),* } agent { $($agent:ident),* }) => {
        accessors! { @impl "Clients for the facades that users call.", $($client),* }
        #[cfg(feature = "agent")]
        accessors! { @impl "Clients for the facades that agents and controllers call.", $($agent),* }
    };
    (@impl $doc:literal, $($facade:ident),*) => { paste::paste! {
        #[doc = $doc]
        ///
        /// Each fails if this connection serves no version of its facade that is declared.
        impl Connection {
            $(
                #[doc = concat!("A client for [`", stringify!($facade), "`](facades::", stringify!($facade), ").")]
                #[inline]
                pub fn [<$facade:snake>](&self) -> Result<facades::$facade> {
                    self.facade()
                }
            )*
        }
    }};
}

juju_api_facades::__for_each_facade!(accessors);
