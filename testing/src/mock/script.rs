//! A mock's answers, and what it has been asked.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use juju_api::types::Version;
use juju_api::{Method, Output, Result, Wire};
use juju_api_facades::__private::{FacadeInfo, MethodInfo, Visitor, visit};

use super::Received;
use crate::sync::lock;

/// The JSON of a response, once it is ready.
type Pending = BoxFuture<'static, Result<String>>;
type Answer = dyn FnMut(&str) -> Result<Pending> + Send;

/// One method's answer, with its types erased.
#[derive(Clone)]
pub(super) struct Rule {
    method: &'static MethodInfo,
    answer: Arc<Mutex<Box<Answer>>>,
}

impl Rule {
    pub fn new(method: &'static MethodInfo, answer: impl FnMut(&str) -> Result<Pending> + Send + 'static) -> Self {
        Self { method, answer: Arc::new(Mutex::new(Box::new(answer))) }
    }

    pub async fn answer(&self, params: &str) -> Result<String> {
        let pending = lock(&self.answer)(params)?;
        pending.await
    }
}

type Facades = BTreeMap<&'static str, Vec<u32>>;

#[derive(Default)]
pub(super) struct Script {
    /// The newest first.
    always: Vec<Rule>,
    once: Vec<Rule>,
    /// The facades of the methods that were named, which may be the user's own.
    named: Vec<&'static FacadeInfo>,
    pub served: Facades,
    pub server_version: Option<Version>,
    pub answers_optional_calls: bool,
    pub received: Vec<Received>,
    unexpected: Vec<String>,
}

impl Script {
    pub fn always(&mut self, rule: Rule) {
        self.name(rule.method);
        self.always.insert(0, rule);
    }

    pub fn once(&mut self, rule: Rule) {
        self.name(rule.method);
        self.once.push(rule);
    }

    fn name(&mut self, method: &'static MethodInfo) {
        self.named.push(method.facade);
        self.named.extend(method.watcher.map(|watcher| watcher.next.facade));
    }

    pub fn take_rule(&mut self, call: &Received) -> Option<Rule> {
        match self.once.iter().position(|rule| call.is_of(rule.method)) {
            Some(index) => Some(self.once.remove(index)),
            None => self.always.iter().find(|rule| call.is_of(rule.method)).cloned(),
        }
    }

    /// Notes a call that has no answer, and says so.
    pub fn refuse(&mut self, call: &str) -> String {
        let fault = format!("the mock has no answer to {call}");
        self.unexpected.push(fault.clone());
        let methods = self.always.iter().chain(&self.once).map(|rule| rule.method);
        let answered: BTreeSet<_> = methods.map(|method| format!("{method} {:?}", method.versions)).collect();
        let answered = if answered.is_empty() { "nothing".to_owned() } else { Vec::from_iter(answered).join(", ") };
        format!("{fault}; it answers {answered}")
    }

    pub fn faults(&self) -> Vec<String> {
        let unused = self.once.iter().map(|rule| format!("an answer to {} was never asked for", rule.method));
        self.unexpected.iter().cloned().chain(unused).collect()
    }

    /// Returns what a login lists. A facade without answers is there too, so that a stray call arrives and can be shown.
    pub fn facades(&self) -> Facades {
        let mut all = Listing::default();
        visit(&mut all);
        self.named.iter().for_each(|facade| all.facade(facade));
        all.0.extend(self.served.clone());
        all.0.retain(|_, versions| !versions.is_empty());
        all.0
    }
}

#[derive(Default)]
struct Listing(Facades);

impl Visitor for Listing {
    /// A user may declare more versions of a facade that is built in.
    fn facade(&mut self, info: &'static FacadeInfo) {
        let versions = self.0.entry(info.name).or_default();
        versions.extend(info.versions);
        versions.sort_unstable();
        versions.dedup();
    }

    fn method<P: Wire + Default, R: Output>(&mut self, _: Method<P, R>) {}
}
