use crate::prelude::*;

facade! {
    /// The units that joined a relation, left it or changed their settings.
    pub watcher RelationUnitsWatcher: model;

    v1 {
        fn next() -> changes: RelationUnitsChange;
        fn stop();
    }

    struct RelationUnitsChange { changed: Map<UnitSettings>, app_changed: Map<i64>, departed: Vec<Text> }
    struct UnitSettings { version: i64 }
}
