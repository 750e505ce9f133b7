//! The connector that a configuration dials with.

use std::sync::Arc;
use std::time::Duration;

#[cfg(feature = "websocket")]
use juju_api_transport::Dialer;
use juju_api_transport::{Connector, Socket, Target, TransportError, managed};

/// A trait object links all its methods. So the default connector becomes one only in a program that uses HTTP or a
/// stream, and what a user's own connector lacks is added only in a program that has one.
#[derive(Clone)]
pub(crate) enum Dialing {
    #[cfg(feature = "websocket")]
    Default(Dialer),
    #[cfg(not(feature = "websocket"))]
    Nothing,
    Own(Arc<dyn Connector>, Manage),
}

type Manage = fn(Arc<dyn Connector>, Duration) -> Arc<dyn Connector>;

impl Dialing {
    pub fn new() -> Self {
        #[cfg(feature = "websocket")]
        return Self::Default(Dialer::new());
        #[cfg(not(feature = "websocket"))]
        Self::Nothing
    }

    pub fn own(connector: impl Connector) -> Self {
        Self::Own(Arc::new(connector), managed::manage)
    }

    /// `timeout` limits how long a user's own connector may take to open a socket.
    pub fn connector(&self, timeout: Duration) -> Result<Arc<dyn Connector>, TransportError> {
        match self {
            #[cfg(feature = "websocket")]
            Self::Default(dialer) => Ok(Arc::new(dialer.clone())),
            #[cfg(not(feature = "websocket"))]
            Self::Nothing => {
                let message = "nothing can dial: enable the `websocket` feature, or set `Config::connector`";
                Err(TransportError::new(juju_api_transport::TransportErrorKind::InvalidConfig, message).never_sent())
            }
            Self::Own(connector, manage) => Ok(manage(connector.clone(), timeout)),
        }
    }

    pub async fn connect(
        &self,
        target: &Target,
        model: Option<&str>,
        timeout: Duration,
    ) -> Result<Socket, TransportError> {
        match self {
            #[cfg(feature = "websocket")]
            Self::Default(dialer) => dialer.connect(target, model).await,
            #[cfg(not(feature = "websocket"))]
            Self::Nothing => self.connector(timeout)?.connect(target, model).await,
            Self::Own(connector, manage) => manage(connector.clone(), timeout).connect(target, model).await,
        }
    }
}
