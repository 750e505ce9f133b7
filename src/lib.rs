//! A client for the API of Juju controllers.
