//! What `import` makes of a facade that it has never seen.

use std::time::Duration;

use juju_api_facades::{facade, facades::*, tags::*, types::*};

facade! {
    pub Greenhouse: model;

    v1 {
        fn check() -> Verdict;
        #[wire = "GetSoilPH", error = "Error"]
        bulk fn get_soil_ph(entities: [Entity]) -> "Results": [value: f64];
        fn last_watered() -> Option<Timestamp>;
        fn r#move(Plant) -> Result<ResultInfo>;
        #[wire = "Pin"]
        fn pin_v1(tag: Tag);
        bulk watch fn watch_beds(entities: [Entity]) -> [StringsWatcher];
    }
    v2: v1 { change r#move { + max_wait, + password } }

    struct Verdict { error: Text }
    struct Plant {
        r#type: Text, #[wire = "self"] the_self: Text, a_b: i64, #[wire = "a_b"] a_b2: i64, base: Base,
        graft: Option<Box<Plant>>,
        max_wait: Option<Duration>, password: Option<Secret<Text>>,
    }
    struct ResultInfo { label: NameTagInfo, #[wire = "Cloud"] cloud: Map<Vec<Value>> }
    struct NameTagInfo { text: Text, machine_tag: MachineTag }
}
