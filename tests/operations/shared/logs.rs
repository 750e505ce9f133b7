use futures_util::TryStreamExt;
use juju_api::{DebugLog, ErrorKind, LogLevel, LogRecord, Model};

use super::support::World;

in_every_world![
    the_log_is_filtered_by_the_controller,
    the_log_is_followed,
    bad_filters_are_refused,
    an_application_filter_matches_no_other_application
];

async fn read(model: &Model, options: DebugLog) -> Vec<LogRecord> {
    model.debug_log(options.no_tail()).await.unwrap().try_collect().await.unwrap()
}

async fn the_log_is_filtered_by_the_controller(world: &World) {
    let model = world.model().await;
    world.log(&model, "unit-db-0", "juju.worker.uniter", "DEBUG", "a");
    world.log(&model, "unit-db-1", "unit.db", "WARNING", "b");
    world.log(&model, "unit-web-0", "juju.worker", "INFO", "c");
    world.log(&model, "machine-0", "juju.network", "ERROR", "d");

    let all = read(&model, DebugLog::new().replay()).await;
    let second = &all[1];
    assert_eq!((second.entity.as_str(), second.module.as_str()), ("unit-db-1", "unit.db"));
    assert_eq!(second.level, LogLevel::Warning);
    let json = serde_json::to_value(second).unwrap();
    assert_eq!([&json["entity"], &json["level"], &json["message"]], ["unit-db-1", "WARNING", "b"]);

    let since = all.iter().filter(|record| record.time >= all[2].time).map(|record| record.message.as_str());
    let new = DebugLog::new;
    for (options, expected) in [
        (new(), "abcd"),
        (new().lines(2), "cd"),
        (new().replay().limit(3), "abc"),
        (new().limit(0), ""),
        (new().lines(0), ""),
        (new().since(all[2].time), &since.collect::<String>()),
        (new().level("warning"), "bd"),
        (new().include("db"), "ab"),
        (new().include("db/1").include("0"), "bd"),
        (new().exclude("unit-*"), "d"),
        (new().include_module("juju.worker"), "ac"),
        (new().exclude_module("juju"), "b"),
        (new().include_label("http"), ""),
        (new().exclude_label("http"), "abcd"),
    ] {
        let records = read(&model, options.clone()).await;
        assert_eq!(records.iter().map(|record| record.message.as_str()).collect::<String>(), expected, "{options:?}");
    }
}

async fn the_log_is_followed(world: &World) {
    let model = world.model().await;
    world.log(&model, "unit-db-0", "charm", "INFO", "before");
    let mut log = model.debug_log(DebugLog::new().limit(2)).await.unwrap();
    assert_eq!(log.try_next().await.unwrap().unwrap().message, "before");
    world.log(&model, "unit-db-0", "charm", "INFO", "after");
    assert_eq!(log.try_next().await.unwrap().unwrap().message, "after");
    assert_eq!(log.try_next().await.unwrap(), None);

    let mut log = model.debug_log(DebugLog::new().lines(0)).await.unwrap();
    world.log(&model, "unit-db-0", "charm", "INFO", "new");
    assert_eq!(log.try_next().await.unwrap().unwrap().message, "new");
}

async fn bad_filters_are_refused(world: &World) {
    let (model, new) = (world.model().await, DebugLog::new);
    for options in [new().lines(10_001), new().level("loud"), new().include("db/x"), new().exclude_module("")] {
        assert_eq!(model.debug_log(options).await.unwrap_err().kind(), ErrorKind::InvalidInput);
    }
    let beyond =
        if world.major() < 4 { new().include_label("a=b") } else { new().include_label("a").include_label("b") };
    assert_eq!(model.debug_log(beyond).await.unwrap_err().kind(), ErrorKind::Unsupported);
}

async fn an_application_filter_matches_no_other_application(world: &World) {
    let model = world.model().await;
    world.log(&model, "unit-db-0", "charm", "INFO", "a");
    world.log(&model, "unit-application-server-0", "charm", "INFO", "b");
    world.log(&model, "unit-db-router-0", "charm", "INFO", "c");
    world.log(&model, "unit-db-1", "charm", "INFO", "d");
    world.log(&model, "unit-db-router-0", "charm", "INFO", "e");
    let new = DebugLog::new;
    for (options, expected) in [
        (new().exclude("db"), "bce"),
        (new().include("db"), "ad"),
        (new().include("db").lines(2), "ad"),
        (new().exclude("db-router").lines(2), "bd"),
        (new().include("db").replay(), "ad"),
        (new().include("application-server"), "b"),
    ] {
        let records = read(&model, options.clone()).await;
        assert_eq!(records.iter().map(|record| record.message.as_str()).collect::<String>(), expected, "{options:?}");
    }

    let mut log = model.debug_log(new().include("db").lines(1).limit(2)).await.unwrap();
    world.log(&model, "unit-db-router-0", "charm", "INFO", "f");
    world.log(&model, "unit-db-0", "charm", "INFO", "g");
    assert_eq!(log.try_next().await.unwrap().unwrap().message, "d");
    assert_eq!(log.try_next().await.unwrap().unwrap().message, "g");
}
