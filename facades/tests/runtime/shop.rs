//! A made-up facade that uses every form.

use juju_api_facades::facade;
use juju_api_facades::tags::{CloudTag, UnitTag};
use juju_api_facades::types::{Entity, Map, Secret, Text};

facade! {
    pub Shop: model;

    v1 {
        read fn stock() -> Stock;
        read fn default_cloud() -> result: CloudTag;
        fn order(Order);
        #[error = "Error"] fn refresh(tag: UnitTag) -> Result<Stock>;
        read bulk fn keys(entities: [Entity<UnitTag>]) -> [result: Secret<Text>];
        bulk fn cancel("Args": [Order]) -> "Results": [()];
        #[pairs = lines] bulk fn quote(Order) -> [Stock];
        #[unpaired] bulk fn find(names: [Text]) -> [Stock];
        #[wire = "APIWait", no_deadline] fn wait();
        #[until = "2.5"] fn info() -> Stock;
        watch fn watch_stock() -> NamesWatcher;
        watch fn watch_everything() -> EverythingWatcher;
        bulk watch fn watch_units(entities: [Entity]) -> [NamesWatcher];
    }
    v2: v1 {
        remove default_cloud, wait;
        change order { + lines.dry_run }
    }
    v3: v2 {
        restore wait;
        change order { - series, + gift since "3.1.2" until "3.6" }
    }

    struct Stock { item_count: u64, r#type: Text, #[wire = "colour", also = "color"] colour: Text, owner: Secret<Text> }
    struct Order { lines: Vec<Line>, series: Text, gift: Option<bool>, notes: Map<Text>, password: Secret<Text> }
    struct Line { name: Text, dry_run: bool }
}

facade! {
    pub watcher NamesWatcher: any;
    v1 { fn next() -> changes: Vec<Text>; fn stop(); }
}

facade! {
    #[id = "AllId", first_event = next]
    pub watcher EverythingWatcher: any;
    v1 { fn next() -> Stock; fn stop(); }
}
