use std::sync::Mutex;
use std::time::Duration;

use juju_api::types::ErrorCode;
use serde_json::{Value, json};

use super::handler::host_ports;
use super::{Answer, Incoming, Node, Server};
use crate::sync::lock;

/// What can go wrong with one call. See [`Server::fail_next`] and [`Server::fail_when`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Fault {
    /// The socket is cut, and the call is not carried out.
    CutBefore,
    /// The call is carried out, and the socket is cut before the reply.
    CutAfter,
    /// The call is carried out, and the socket is cut halfway through the reply.
    CutDuring,
    /// The call is carried out, and the socket stays open but silent for ever.
    Stall,
    /// The call is carried out, and its reply comes this much later.
    Delay(Duration),
    /// The call is carried out, and its reply trickles out over this long, holding up the others.
    Trickle(Duration),
    /// The call is carried out, and the reply is not JSON, so it cannot be matched to a call.
    Garbage,
    /// The call is carried out, and its reply is broken JSON after the id.
    Corrupt,
    /// The call is not carried out, and gets this answer.
    Answer(Answer),
    /// A login is sent on to another server, as JAAS does it. Made by [`Fault::redirect_to`].
    #[non_exhaustive]
    Redirect {
        /// The answer to the `RedirectInfo` call that follows.
        #[doc(hidden)]
        info: Answer,
    },
}

impl Fault {
    /// The call is not carried out, and is refused with one of Juju's codes, such as `try again`.
    pub fn refuse(code: impl Into<ErrorCode>) -> Self {
        let code = code.into();
        Self::Answer(Answer::error(code.clone(), code))
    }

    /// For `Admin.Login`: the model is served by that server, and clients are expected to follow.
    pub fn redirect_to(server: &Server) -> Self {
        Self::Redirect { info: Answer::response(destination(server)) }
    }

    /// For `Admin.Login`: the model has migrated to that server, which is known as `alias`.
    pub fn migrated_to(server: &Server, alias: &str) -> Self {
        let mut info = destination(server);
        info["controller-alias"] = alias.into();
        Self::Answer(Answer::error_with_info(REDIRECT_CODE, REDIRECT_MESSAGE, info))
    }
}

pub(super) const REDIRECT_CODE: &str = "redirection required";
pub(super) const REDIRECT_MESSAGE: &str = "redirection to alternative server required";

fn destination(server: &Server) -> Value {
    let addresses: Vec<_> = server.nodes().iter().map(Node::address).collect();
    json!({"servers": host_ports(&addresses), "ca-cert": server.ca_cert()})
}

type Rule = Box<dyn FnMut(&Incoming) -> Option<Fault> + Send>;

/// The faults that have not been injected yet.
#[derive(Default)]
pub(super) struct Faults {
    queued: Mutex<Vec<(String, String, Fault)>>,
    rule: Mutex<Option<Rule>>,
}

impl Faults {
    pub fn push(&self, facade: &str, method: &str, fault: Fault) {
        lock(&self.queued).push((facade.to_owned(), method.to_owned(), fault));
    }

    pub fn set_rule(&self, rule: Rule) {
        *lock(&self.rule) = Some(rule);
    }

    pub fn take_for(&self, call: &Incoming) -> Option<Fault> {
        let mut queued = lock(&self.queued);
        if let Some(index) = queued.iter().position(|(facade, method, _)| call.is(facade, method)) {
            return Some(queued.remove(index).2);
        }
        drop(queued);
        lock(&self.rule).as_mut()?(call)
    }
}
