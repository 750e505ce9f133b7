//! The results as Markdown tables, and as a chart.

use super::MIB;
use super::limits::Finding;
use super::programs::Client;
use super::race::{Cost, Standing};

fn table(head: &[String], rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
    let rule = format!("|---|{}\n", "--:|".repeat(head.len() - 1));
    line(head) + &rule + &rows.map(|row| line(&row)).collect::<String>() + "\n"
}

fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0))
}

pub fn standings(standings: &[Standing]) -> String {
    let Some(first) = standings.first() else { return String::new() };
    let columns = || Client::OURS.into_iter().chain([Client::Bare]);
    let ratios = |standing: &Standing| {
        let leads =
            columns().map(|ours| standing.lead(ours).map(|(_, ratio)| format!("{ratio:.1}")).unwrap_or_default());
        let peer = standing.lead(Client::Ours).map(|(peer, _)| peer.to_string()).unwrap_or_default();
        let goal = standing.workload.lead.to_string();
        [standing.workload.title.to_owned(), peer].into_iter().chain(leads).chain([goal]).collect()
    };
    let head = ["CPU of the fastest peer ÷ that of", "The peer"].map(String::from).into_iter();
    let head: Vec<_> = head.chain(columns().map(|client| client.to_string())).chain(["Goal".to_owned()]).collect();
    let costs = |title: &str, measure: fn(&Cost) -> f64| {
        let clients = first.costs.iter().map(|(client, _)| client.to_string());
        let row = |standing: &Standing| {
            let figures = standing.costs.iter().map(|(_, cost)| figure(measure(cost)));
            [standing.workload.title.to_owned()].into_iter().chain(figures).collect()
        };
        table(&[title.to_owned()].into_iter().chain(clients).collect::<Vec<_>>(), standings.iter().map(row))
    };
    table(&head, standings.iter().map(ratios))
        + &costs("CPU, ms", |cost| cost.cpu * 1e3)
        + &costs("Wall time, ms", |cost| cost.wall * 1e3)
        + &costs("Peak memory, MiB", |cost| cost.peak_memory / MIB)
}

pub fn findings(findings: &[Finding]) -> String {
    let row = |finding: &Finding| vec![finding.title.clone(), finding.measured.clone(), finding.target.clone()];
    table(&["Limit", "Measured", "Target"].map(String::from), findings.iter().map(row))
}

const BARS: [(Client, &str); 5] = [
    (Client::Bare, "#b0b0b0"),
    (Client::Ours, "#e95420"),
    (Client::Go, "#5b8db8"),
    (Client::JavaScript, "#5b8db8"),
    (Client::Python, "#5b8db8"),
];
const LEFT: f64 = 110.0;
const PIXELS_PER_DECADE: f64 = 190.0;
const ROW: usize = 17;

/// Each client's CPU as a multiple of the bare loop's, on a logarithmic scale, as SVG.
pub fn chart(standings: &[Standing]) -> String {
    let text =
        |x: f64, y: usize, style: &str, words: &str| format!("<text x=\"{x:.0}\" y=\"{y}\"{style}>{words}</text>\n");
    let mut body =
        text(10.0, 22, " font-size=\"15\"", "Client CPU, as a multiple of a bare loop's (logarithmic; less is better)");
    let mut y = 30;
    for standing in standings {
        let Some(bare) = standing.cost(Client::Bare) else { continue };
        y += ROW + 8;
        body += &text(10.0, y, " font-weight=\"bold\"", standing.workload.title);
        for (client, colour) in BARS {
            let Some(cost) = standing.cost(client) else { continue };
            let multiple = cost.cpu / bare.cpu;
            // The scale starts at a half, so that the bare loop has a bar too.
            let width = ((multiple * 2.0).log10() * PIXELS_PER_DECADE).max(1.0);
            y += ROW;
            body += &text(LEFT - 6.0, y, " text-anchor=\"end\"", &client.to_string());
            body += &format!(
                "<rect x=\"{LEFT}\" y=\"{}\" width=\"{width:.0}\" height=\"13\" fill=\"{colour}\"/>\n",
                y - 11
            );
            body += &text(LEFT + width + 6.0, y, "", &format!("{}×", figure(multiple)));
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"760\" height=\"{}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n",
        y + ROW
    )
}
