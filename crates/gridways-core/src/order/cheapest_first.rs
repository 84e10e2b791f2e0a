//! Dijkstra's order, steered by an estimate as in A*. It needs no edge to cost less than nothing.

use gridways_grid::Result;

use super::Key;
use super::radix_heap::RadixHeap;
use crate::best::{Guide, Weigh};
use crate::graph::{Graph, Node, NodeMap, Way};
use crate::meter::Meter;

/// When a search may stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    /// One best path is known.
    OneBest,
    /// Every node on a best path has its distance.
    AllBest,
    /// Every node has its distance.
    Everywhere,
}

/// Distances from the sources, and the sinks that were settled, the nearest first. Where the search
/// stopped early, a distance is that of some walk, or `K::MAX`.
pub fn cheapest_first<K: Key>(
    graph: &Graph,
    way: Way,
    weigh: &Weigh<K>,
    until: Until,
    meter: &Meter,
) -> Result<(NodeMap<K>, Vec<Node>)> {
    let course = &graph.course;
    let mut distances = NodeMap::new(course.nodes, K::MAX, meter)?;
    let mut stage = meter.stage("searching", course.nodes as f64);
    let guide = (until != Until::Everywhere).then(|| weigh.guide_to(course)).flatten();
    let place = |node: Node| {
        guide.as_ref().map(|guide| (guide, course.board.cell(course.position(node).cell)))
    };
    let remaining = |place: Option<(&Guide<K>, _)>, step| {
        place.map_or(K::default(), |(guide, cell)| guide.at(cell, step))
    };

    let mut queue = RadixHeap::new();
    for source in graph.sources(way) {
        let distance = weigh.start(course, way, source);
        *distances.get_mut(source) = distance;
        queue.push(distance + remaining(place(source), (0, 0)), source);
        stage.advance_holding(0, || (queue.len(), size_of::<(K, Node)>()))?;
    }
    let (mut sinks, mut bound) = (Vec::new(), K::MAX);
    while let Some((estimate, node)) = queue.pop().filter(|entry| entry.0 <= bound) {
        let (distance, place) = (*distances.get(node), place(node));
        if estimate != distance + remaining(place, (0, 0)) {
            continue;
        }
        if until != Until::Everywhere && graph.is_sink(way, node) {
            sinks.push(node);
            bound = distance;
            if until == Until::OneBest {
                break;
            }
        }
        graph.each_edge(way, node, |edge| {
            let (further, known) =
                (distance + weigh.edge(&course.board, edge), distances.get_mut(edge.far(way)));
            if further < *known {
                *known = further;
                queue.push(further + remaining(place, edge.link.step), edge.far(way));
            }
        });
        stage.advance_holding(1, || (queue.len(), size_of::<(K, Node)>()))?;
    }
    Ok((distances, sinks))
}
