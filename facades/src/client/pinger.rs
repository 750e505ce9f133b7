use crate::prelude::*;

facade! {
    /// Keeping a connection alive, which a connection does by itself.
    pub Pinger: any;

    v1 {
        /// Tells the controller that this client is still there. Any user or agent may call it.
        read fn ping();
        /// Stops the controller from expecting pings on this socket. Any user or agent may call it.
        fn stop();
    }
}
