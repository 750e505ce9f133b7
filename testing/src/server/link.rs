use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::fault::{REDIRECT_CODE, REDIRECT_MESSAGE};
use super::node::OpenSocket;
use super::{Answer, Fault, Incoming, Node, Peer, Responder, Shared};
use crate::sync::lock;

/// One RPC socket, apart from how its bytes travel: it runs calls and applies their faults.
pub(super) struct Link {
    shared: Arc<Shared>,
    node: Node,
    responder: Box<dyn Responder>,
    redirect: Mutex<Option<Answer>>,
    _open: OpenSocket,
}

/// What the socket is to do about a call.
pub(super) enum Action {
    Send(String),
    Trickle(String, Duration),
    SendHalf(String),
    SendGarbage,
    Cut,
    Stall,
}

impl Link {
    pub fn open(shared: &Arc<Shared>, node: &Node, model: Option<&str>, client_version: Option<&str>) -> Arc<Self> {
        let peer = Peer { client_version: client_version.map(str::to_owned), ..shared.peer(node, model) };
        Arc::new(Self {
            responder: shared.handler.open(peer),
            shared: shared.clone(),
            node: node.clone(),
            redirect: Mutex::default(),
            _open: node.count_socket(),
        })
    }

    pub async fn serve(self: Arc<Self>, id: u64, call: Incoming) -> Action {
        self.node.until_stalled(false).await;
        let fault = self.shared.faults.take_for(&call);
        let mut delay = self.node.current_delay();
        let answer = match &fault {
            Some(Fault::CutBefore) => return Action::Cut,
            Some(Fault::Answer(answer)) => answer.clone(),
            Some(Fault::Redirect { info }) => {
                *lock(&self.redirect) = Some(info.clone());
                Answer::error(REDIRECT_CODE, REDIRECT_MESSAGE)
            }
            _ => self.answer(call).await,
        };
        if let Some(Fault::Delay(extra)) = fault {
            delay = delay.saturating_add(extra);
        }
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        self.node.until_stalled(false).await;
        match fault {
            Some(Fault::CutAfter) => Action::Cut,
            Some(Fault::CutDuring) => Action::SendHalf(answer.frame(id)),
            Some(Fault::Stall) => Action::Stall,
            Some(Fault::Trickle(period)) => Action::Trickle(answer.frame(id), period),
            Some(Fault::Garbage) => Action::SendGarbage,
            Some(Fault::Corrupt) => Action::Send(Answer::response("{\"cut sh").frame(id)),
            _ => Action::Send(answer.frame(id)),
        }
    }

    async fn answer(&self, call: Incoming) -> Answer {
        let redirect = lock(&self.redirect).take_if(|_| call.is("Admin", "RedirectInfo"));
        match redirect {
            Some(info) => info,
            None => self.responder.answer(call).await,
        }
    }
}
