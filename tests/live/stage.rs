//! A controller that says exactly what a test tells it to, as deltas and as a status.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use juju_api::transport::async_trait;
use juju_api::{Config, Controller, Credentials, Model};
use juju_api_testing::server::{Answer, Handler, Incoming, Peer, Responder, Server};
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

/// Each entity as a delta has it, by kind and name. `status-only` in one holds fields for its status.
pub type Entities = BTreeMap<(&'static str, String), Value>;

#[derive(Default)]
pub struct Play {
    pub models: BTreeMap<String, Entities>,
    /// What a model answers in place of doing its work. `None` is silence.
    pub broken: BTreeMap<String, Option<Answer>>,
    pub has_watcher: bool,
    pub stopped_watchers: u32,
    pub latency: Duration,
    clock: u64,
}

#[derive(Default)]
pub struct Log {
    /// Each call to a model: when, and which method.
    pub calls: Vec<(Instant, String)>,
    pub most_busy: usize,
    busy: usize,
}

#[derive(Clone, Default)]
struct Shared {
    play: watch::Sender<Play>,
    log: Arc<Mutex<Log>>,
}

pub struct Stage {
    pub server: Server,
    shared: Shared,
}

pub fn uuid(number: usize) -> String {
    format!("00000000-0000-4000-8000-{number:012}")
}

impl Stage {
    /// One model, number 0, with the application `db` and its settled unit `db/0`.
    pub fn new(has_watcher: bool) -> Self {
        Self::served_by(has_watcher, Server::in_memory)
    }

    pub fn served_by(has_watcher: bool, serve: impl FnOnce(Arc<dyn Handler>) -> Server) -> Self {
        let shared = Shared::default();
        let stage = Self { server: serve(Arc::new(shared.clone())), shared };
        stage.edit(|play| play.has_watcher = has_watcher);
        stage.add_model(0);
        stage
    }

    pub fn config(&self) -> Config {
        self.server.config().credentials(Credentials::password("ann", "password"))
    }

    pub async fn model(&self) -> Model {
        Model::connect(self.config().model_uuid(uuid(0))).await.unwrap()
    }

    pub async fn controller(&self) -> Controller {
        Controller::connect(self.config()).await.unwrap()
    }

    pub fn edit(&self, edit: impl FnOnce(&mut Play)) {
        self.shared.play.send_modify(edit);
    }

    pub fn log<T>(&self, read: impl FnOnce(&mut Log) -> T) -> T {
        read(&mut self.shared.log.lock().unwrap())
    }

    pub fn times(&self, method: &str) -> Vec<Instant> {
        self.log(|log| log.calls.iter().filter(|call| call.1 == method).map(|call| call.0).collect())
    }

    pub fn add_model(&self, number: usize) {
        let model = json!({"name": format!("m{number}"), "status": {"current": "available"}});
        self.edit(|play| drop(play.models.insert(uuid(number), [(("model", String::new()), model)].into())));
        self.unit_in(number, "db/0", "active", "idle");
    }

    /// Sets some fields of an entity of model 0, which is made if need be.
    pub fn set(&self, kind: &'static str, name: &str, fields: Value) {
        self.edit(|play| merge(play.entity(0, kind, name), &fields));
    }

    pub fn remove(&self, kind: &'static str, name: &str) {
        self.edit(|play| drop(play.models.get_mut(&uuid(0)).unwrap().remove(&(kind, name.into())).unwrap()));
    }

    pub fn unit(&self, name: &str, workload: &str, agent: &str) {
        self.unit_in(0, name, workload, agent);
    }

    /// Sets a unit's statuses anew. The unit and its application are made if need be.
    pub fn unit_in(&self, model: usize, name: &str, workload: &str, agent: &str) {
        self.edit(|play| {
            play.clock += 1;
            let since = format!("2026-01-01T00:00:00.{:09}Z", play.clock);
            let status = |word| json!({"current": word, "message": format!("{name} says {word}"), "since": since});
            let statuses = json!({"workload-status": status(workload), "agent-status": status(agent)});
            play.entity(model, "application", name.split('/').next().unwrap());
            merge(play.entity(model, "unit", name), &statuses);
        });
    }
}

impl Play {
    fn entity(&mut self, model: usize, kind: &'static str, name: &str) -> &mut Value {
        let new = || match kind {
            "application" => json!({"name": name, "charm-url": format!("ch:{name}-1"), "status": {"current": "unset"}}),
            "machine" => json!({"id": name}),
            "relation" => json!({"key": name}),
            _ => json!({"name": name, "life": "alive"}),
        };
        self.models.get_mut(&uuid(model)).unwrap().entry((kind, name.into())).or_insert_with(new)
    }
}

fn merge(target: &mut Value, fields: &Value) {
    for (key, value) in fields.as_object().into_iter().flatten() {
        target[key] = value.clone();
    }
}

/// The same entities as `FullStatus` has them.
fn status_of(entities: &Entities) -> Value {
    let detailed = |it: &Value| json!({"status": it["current"], "info": it["message"], "since": it["since"]});
    let of_kind = |kind| entities.iter().filter(move |(key, _)| key.0 == kind).map(|(key, it)| (key.1.as_str(), it));
    let finish = |mut status: Value, entity: &Value| {
        merge(&mut status, &entity["status-only"]);
        status
    };
    let mut status = json!({"relations": of_kind("relation").map(|it| it.1).collect::<Vec<_>>()});
    for (_, it) in of_kind("model") {
        status["model"] = finish(json!({"name": it["name"], "model-status": detailed(&it["status"])}), it);
    }
    for (id, it) in of_kind("machine") {
        let instance_id = it["instance-id"].as_str().unwrap_or("pending");
        let machine = json!({"instance-id": instance_id, "instance-status": detailed(&it["instance-status"])});
        match id.split_once('/') {
            Some((host, _)) => status["machines"][host]["containers"][id] = machine,
            None => status["machines"][id] = machine,
        }
    }
    for (name, it) in of_kind("application") {
        // Of the units that are worst off this takes the last, as Juju may.
        let rank = |it: &&Value| ["active", "waiting", "maintenance", "blocked", "error"].map(|s| it["current"] == s);
        let units = of_kind("unit").filter(|unit| unit.0.split('/').next() == Some(name));
        let worst = units.map(|unit| &unit.1["workload-status"]).max_by_key(|it| rank(it).iter().position(|is| *is));
        let unknown = json!({"current": "unknown"});
        let shown = if it["status"]["current"] == "unset" { worst.unwrap_or(&unknown) } else { &it["status"] };
        let application = json!({"charm": it["charm-url"], "life": it["life"], "status": detailed(shown)});
        status["applications"][name] = finish(application, it);
    }
    let (principals, subordinates): (Vec<_>, Vec<_>) = of_kind("unit").partition(|it| it.1["principal"].is_null());
    for (name, it) in principals.into_iter().chain(subordinates) {
        let mut unit = json!({
            "workload-status": detailed(&it["workload-status"]), "agent-status": detailed(&it["agent-status"]),
            "machine": it["machine-id"], "charm": it["charm-url"], "public-address": it["public-address"],
        });
        unit["agent-status"]["life"] = it["life"].clone();
        let host = it["principal"].as_str().unwrap_or(name);
        let slot = &mut status["applications"][host.split('/').next().unwrap()]["units"][host];
        *(if host == name { slot } else { &mut slot["subordinates"][name] }) = finish(unit, it);
    }
    status
}

#[async_trait]
impl Handler for Shared {
    fn open(&self, peer: Peer) -> Box<dyn Responder> {
        Box::new(Socket { shared: self.clone(), model: peer.model, told: Mutex::default() })
    }
}

struct Socket {
    shared: Shared,
    model: Option<String>,
    /// What the watcher has reported, and how many watchers had been stopped when it began.
    told: Mutex<(Entities, u32)>,
}

#[async_trait]
impl Responder for Socket {
    async fn answer(&self, call: Incoming) -> Answer {
        let method = call.method.as_str();
        if let Some(model) = self.model.as_ref().filter(|_| method != "Ping") {
            self.shared.log.lock().unwrap().calls.push((Instant::now(), method.into()));
            let broken = self.shared.play.borrow().broken.get(model).cloned();
            match broken {
                Some(Some(answer)) => return answer,
                Some(None) => std::future::pending().await,
                None if method == "Next" => return self.next(model).await,
                None => self.work().await,
            }
        }
        let play = self.shared.play.borrow();
        let entities = self.model.as_ref().map(|model| play.models.get(model));
        match (method, entities) {
            ("Ping" | "Stop", _) => Answer::empty(),
            ("Login", Some(None)) => Answer::error("model not found", "unknown model"),
            (_, Some(None)) => Answer::error("not found", "model not found"),
            ("Login", _) => {
                let facades = [("Client", 8), ("Pinger", 1), ("ModelManager", 10), ("AllWatcher", 3)];
                let facades = facades.map(|(name, version)| json!({"name": name, "versions": [version]}));
                let facades = &facades[..3 + usize::from(play.has_watcher)];
                Answer::response(json!({"user-info": {"identity": "user-ann"}, "facades": facades}))
            }
            ("ListModels", _) => {
                let item = |(uuid, entities): (&String, &Entities)| {
                    let name = &entities[&("model", String::new())]["name"];
                    json!({"model": {"uuid": uuid, "name": name, "owner-tag": "user-ann"}})
                };
                Answer::response(json!({"user-models": play.models.iter().map(item).collect::<Vec<_>>()}))
            }
            ("FullStatus", Some(Some(entities))) => Answer::response(status_of(entities)),
            ("WatchAll", _) if play.has_watcher => {
                *self.told.lock().unwrap() = (Entities::new(), play.stopped_watchers);
                Answer::response(json!({"watcher-id": "1"}))
            }
            _ => Answer::not_implemented(&call),
        }
    }
}

impl Socket {
    async fn work(&self) {
        let latency = self.shared.play.borrow().latency;
        if !latency.is_zero() {
            self.shared.log.lock().unwrap().busy += 1;
            sleep(latency).await;
            let mut log = self.shared.log.lock().unwrap();
            log.most_busy = log.most_busy.max(log.busy);
            log.busy -= 1;
        }
    }

    async fn next(&self, model: &str) -> Answer {
        let mut answer = None;
        let has_news = |play: &Play| {
            let (told, generation) = &mut *self.told.lock().unwrap();
            let nothing = Entities::new();
            let now = play.models.get(model).unwrap_or(&nothing);
            if play.stopped_watchers != *generation {
                answer = Some(Answer::error("", "watcher was stopped"));
            } else if now != told {
                let gone = told.iter().filter(|(key, _)| !now.contains_key(key)).map(|it| (it, "remove"));
                let changed = now.iter().filter(|(key, it)| told.get(key) != Some(it)).map(|it| (it, "change"));
                let deltas: Vec<_> = gone.chain(changed).map(|((key, it), verb)| json!([key.0, verb, it])).collect();
                answer = Some(Answer::response(json!({"deltas": deltas})));
                *told = now.clone();
            }
            answer.is_some()
        };
        drop(self.shared.play.subscribe().wait_for(has_news).await.unwrap());
        answer.unwrap()
    }
}
