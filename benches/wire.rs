//! Encoding, decoding and applying changes, without a socket. `cargo xtask bench` measures the whole client.

#[path = "race/src/payloads.rs"]
mod payloads;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use criterion::{Criterion, Throughput, criterion_main};
use juju_api::facades::{AllWatcher, Application, Client};
use juju_api::tags::UnitTag;
use juju_api::transport::{Connector, Reply, Request, Socket, Target, Transport, TransportError, async_trait};
use juju_api::types::Entity;
use juju_api::{Config, Credentials, Model, Watch};

const UNITS: usize = 1_000;

fn encode(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("encode");
    group.throughput(Throughput::Elements(UNITS as u64));
    let units: Vec<Entity<UnitTag>> = (0..UNITS).map(|n| UnitTag::new(format!("db/{n}")).unwrap().into()).collect();
    group.bench_function("a bulk request", |bench| bench.iter(|| Application::UNITS_INFO.encode_params(&units)));
    let status = Client::FULL_STATUS.decode_response(&payloads::status(UNITS)).unwrap();
    group.bench_function("a status", |bench| bench.iter(|| Client::FULL_STATUS.encode_response(&status)));
}

fn decode(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("decode");
    for units in [UNITS, 10 * UNITS] {
        let status = payloads::status(units);
        group.throughput(Throughput::Bytes(status.len() as u64));
        group.bench_function(format!("a status of {units} units"), |bench| {
            bench.iter(|| Client::FULL_STATUS.decode_response(&status).unwrap());
        });
    }
    let deltas = payloads::changes(0);
    group.throughput(Throughput::Bytes(deltas.len() as u64));
    group.bench_function("500 deltas", |bench| bench.iter(|| AllWatcher::NEXT.decode_response(&deltas).unwrap()));
}

/// From a watcher's reply to the reader of live state. The cost should not grow with the model.
fn apply(criterion: &mut Criterion) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    let mut group = criterion.benchmark_group("apply");
    group.throughput(Throughput::Elements(payloads::BATCH as u64));
    for units in [UNITS, 100 * UNITS] {
        let config = Config::new(["127.0.0.1:1"])
            .model_uuid("00000000-0000-4000-8000-000000000000")
            .credentials(Credentials::password("admin", "password"))
            .connector(Churn(units));
        let mut changes = runtime.block_on(async {
            let mut changes = Model::connect(config).await.unwrap().watch(Watch::new()).await.unwrap().changes();
            while !matches!(changes.try_next().await.unwrap(), Some(juju_api::Change::Synced)) {}
            changes
        });
        group.bench_function(format!("500 changes to {units} units"), |bench| {
            bench.iter(|| {
                runtime.block_on(async {
                    for _ in 0..payloads::BATCH {
                        changes.try_next().await.unwrap().unwrap();
                    }
                });
            });
        });
    }
}

/// A model of this many units, whose watcher always has more to say.
struct Churn(usize);

#[async_trait]
impl Connector for Churn {
    async fn connect(&self, target: &Target, _: Option<&str>) -> Result<Socket, TransportError> {
        let replies = [payloads::snapshot(self.0), payloads::changes(1), payloads::changes(2)];
        Ok(Socket::new(Arc::new(Replies(replies, AtomicUsize::new(0))), &target.addresses[0]))
    }
}

struct Replies([String; 3], AtomicUsize);

#[async_trait]
impl Transport for Replies {
    async fn call(&self, request: Request<'_>) -> Result<Reply, TransportError> {
        // The reader gets its turn between two replies, as it would on a socket.
        tokio::task::yield_now().await;
        let response = match request.method {
            "Login" => r#"{"facades":[{"name":"Client","versions":[8]},{"name":"AllWatcher","versions":[3]}]}"#,
            "WatchAll" => r#"{"watcher-id":"1"}"#,
            "Next" => match self.1.fetch_add(1, Ordering::Relaxed) {
                0 => &self.0[0],
                round => &self.0[1 + round % 2],
            },
            _ => "{}",
        };
        Ok(Reply::from_frame(format!(r#"{{"response":{response}}}"#)))
    }
}

fn benches() {
    let mut criterion = Criterion::default().configure_from_args();
    encode(&mut criterion);
    decode(&mut criterion);
    apply(&mut criterion);
}

criterion_main!(benches);
