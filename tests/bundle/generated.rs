//! Random placements, with the apply cut at a random point.

use juju_api::AddMachine;
use juju_api::bundle::Bundle;
use juju_api_testing::Release;
use serde_json::json;

use crate::plans::cuts::cut_apply;
use crate::plans::{converge, layout};
use crate::world::World;

fn bundle(random: &mut fastrand::Rng) -> Bundle {
    let (mut applications, mut machines, mut counts) = (json!({}), json!({}), Vec::<u32>::new());
    for index in 0..random.usize(1..5) {
        let units = random.u32(1..4);
        let mut target = |_| {
            let other = random.usize(..index.max(1));
            let host = match random.u8(..5) {
                0 => "new".to_owned(),
                1 if index > 0 => format!("app{other}"),
                2 if index > 0 => format!("app{other}/{}", random.u32(..counts[other])),
                _ => {
                    let id = random.u8(..3).to_string();
                    machines[&id] = json!({"annotations": {"id": id}});
                    id
                }
            };
            format!("{}{host}", if random.bool() { "lxd:" } else { "" })
        };
        let mut to: Vec<_> = (0..units).map(&mut target).collect();
        to.truncate(random.usize(..=to.len() + 1));
        applications[format!("app{index}")] = json!({"charm": "ubuntu", "num_units": units, "to": to});
        counts.push(units);
    }
    let text = applications.to_string();
    let is_used = |id: &String| text.contains(&format!("\"{id}\"")) || text.contains(&format!("\"lxd:{id}\""));
    machines.as_object_mut().unwrap().retain(|id, _| is_used(id));
    json!({"applications": applications, "machines": machines}).to_string().parse().unwrap()
}

#[tokio::test(start_paused = true)]
async fn a_cut_apply_ends_as_a_whole_one_does() {
    for seed in 0..30 {
        let (world, mut random) = (World::for_test("", Release::Juju4_0).unwrap(), fastrand::Rng::with_seed(seed));
        let (bundle, whole, cut) = (bundle(&mut random), world.model().await, world.model().await);
        for _ in 0..random.u8(..3) {
            for model in [&whole, &cut] {
                model.add_machine(AddMachine::new()).await.unwrap();
            }
        }
        converge(&whole, &bundle).await;
        for _ in 0..2 {
            cut_apply(&world, &cut, &bundle, random.u32(..16)).await;
        }
        converge(&cut, &bundle).await;
        assert_eq!(layout(&cut).await, layout(&whole).await, "seed {seed}:\n{}", bundle.to_yaml());
    }
}
