use std::collections::{BTreeMap, HashSet};

use super::*;

type Item = (Text, u32);

fn nodes<T>(node: &Node<T>, found: &mut HashSet<*const Vec<Entry<T>>>) {
    found.insert(Arc::as_ptr(node));
    for (_, slot) in node.iter() {
        if let Slot::Branch(child) = slot {
            nodes(child, found);
        }
    }
}

fn count_nodes<T>(trees: &[&Tree<T>]) -> usize {
    let mut found = HashSet::new();
    trees.iter().for_each(|tree| nodes(&tree.root, &mut found));
    found.len()
}

#[test]
fn it_agrees_with_a_plain_map_and_its_differences_replay() {
    let mut random = fastrand::Rng::with_seed(6);
    let (mut tree, mut plain) = (Tree::<Item>::default(), BTreeMap::<Text, Item>::new());
    for round in 0..200 {
        let (old_tree, old_plain) = (tree.clone(), plain.clone());
        let removals = [10, 50, 100, 30][round / 25 % 4];
        for _ in 0..random.usize(..400) {
            let key = Text::from(random.u32(..900).to_string());
            if random.u32(..100) < removals {
                assert_eq!(tree.remove(&key).as_deref(), plain.remove(&key).as_ref());
            } else {
                let item = (key.clone(), random.u32(..));
                assert_eq!(tree.insert(key.clone(), item.clone()).as_deref(), plain.insert(key, item).as_ref());
            }
        }
        assert_eq!(tree.len(), plain.len());
        assert!(tree.values().eq(plain.values()) && old_tree.values().eq(old_plain.values()));
        let start = Text::from(random.u32(..900).to_string());
        assert!(tree.values_from(&start).eq(plain.range(start.clone()..).map(|(_, item)| item)));

        let mut replayed = old_plain;
        tree.replaced_since(&old_tree, |diff| {
            let key = diff.latest().0.clone();
            assert_eq!(replayed.remove(&key).as_ref(), diff.before());
            assert_ne!(diff.before(), diff.after());
            replayed.extend(diff.after().map(|item| (key, item.clone())));
        });
        assert_eq!(replayed, plain);
    }
}

#[test]
fn a_change_copies_one_path_however_large_the_tree() {
    let mut tree = Tree::default();
    for number in 0..50_000 {
        tree.insert(format!("db/{number}").into(), number);
    }
    let held = tree.clone();
    tree.insert("db/25000".into(), -1);
    assert!(count_nodes(&[&tree, &held]) - count_nodes(&[&held]) <= 6);
}

#[test]
fn churn_leaves_no_nodes_behind() {
    let mut tree = Tree::default();
    for number in 0..50_000 {
        tree.insert(format!("db/{number}").into(), number);
        tree.remove(&format!("db/{}", number - 100));
    }
    assert_eq!(tree.len(), 100);
    assert!(count_nodes(&[&tree]) <= 20);
}
