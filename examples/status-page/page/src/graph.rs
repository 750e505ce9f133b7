//! The applications on a circle, with a line for each relation.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use juju_api::ModelSnapshot;
use web_sys::Element;

use crate::dom::{Build, svg};
use crate::tables::tone;

pub fn graph(model: &ModelSnapshot) -> Element {
    let own = model.applications().map(|it| (it.name.as_str(), tone(&it.status)));
    let remote = model.remote_applications().map(|it| (it.name.as_str(), tone(&it.status)));
    let nodes: Vec<_> = own.chain(remote).collect();
    let radius = (nodes.len() as f64 * 14.0).max(90.0);
    let place = |index: usize| {
        let (sine, cosine) = (TAU * index as f64 / nodes.len() as f64).sin_cos();
        (radius * sine, -radius * cosine)
    };
    let places: BTreeMap<_, _> = nodes.iter().enumerate().map(|(index, (name, _))| (*name, place(index))).collect();

    // A peer relation has one end, and gets no line.
    let lines = model.relations().filter_map(|relation| {
        let mut ends = relation.endpoints().filter_map(|(application, _)| places.get(application));
        let ((x1, y1), (x2, y2)) = (ends.next()?, ends.next()?);
        let line = svg("line").attribute("x1", x1).attribute("y1", y1).attribute("x2", x2).attribute("y2", y2);
        Some(line.containing([svg("title").text(&relation.key)]))
    });
    let circles = nodes.iter().map(|(name, tone)| {
        let (x, y) = places[name];
        let parts = [svg("circle").attribute("r", 14), svg("text").attribute("y", 32).text(name)];
        svg("g").attribute("class", tone).attribute("transform", format!("translate({x} {y})")).containing(parts)
    });
    let edge = radius + 55.0;
    svg("svg").attribute("viewBox", format!("-{edge} -{edge} {0} {0}", edge * 2.0)).containing(lines.chain(circles))
}
