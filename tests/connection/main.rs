//! `Connection` against scripted controllers, on loopback and in memory.

#[path = "../common/mod.rs"]
mod common;

mod calls;
mod dial;
mod download;
#[cfg(target_os = "linux")]
mod hostile;
mod http;
mod jaas;
mod kubernetes;
mod lifetime;
mod login;
mod macaroons;
mod own_transport;
mod proxy;
mod reconnect;
mod redirects;
mod relay;
mod runtimes;
mod script;
mod secrets;
mod storm;
mod support;
