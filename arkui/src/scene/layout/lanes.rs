//! Containers whose children fall into parallel lanes: `List`, `WaterFlow` and `GridRow`.

use super::tracks::track_lengths;
use super::{Pass, Room};
use crate::caps;
use crate::scene::geometry::{Pair, oriented};
use crate::scene::props::{Layout, Props};
use crate::scene::tree::Id;

const MOST_LANES: f32 = 256.0;

fn lane_count(wanted: f32) -> f32 {
    caps::exceeded(wanted > MOST_LANES, MOST_LANES, "lanes");
    wanted.clamp(1.0, MOST_LANES)
}

impl Pass<'_> {
    pub(super) fn list(&mut self, props: &Props, room: Room, children: &[Id]) -> Pair {
        let (main, cross) = (props.main_axis(), 1 - props.main_axis());
        let (breadth, gutter) = (room.limit(cross), props.cross_space);
        let fitting =
            if props.lane_width > 0.0 { (breadth + gutter) / (props.lane_width + gutter) } else { props.lanes };
        let lanes = if breadth.is_finite() { lane_count(fitting.floor()) } else { 1.0 };
        let space = props.space.max(props.divider.map_or(0.0, |divider| divider.width));
        let mut offer = room.offer(props);
        offer.max[main] = f32::INFINITY;
        // A group, with its header and footer, has a line to itself and its own lanes inside.
        let lanes_for = |child: &Props| if child.layout == Layout::List || child.span.is_some() { 1.0 } else { lanes };

        let mut placed = Vec::with_capacity(children.len());
        let (mut line_start, mut end, mut next_lane, mut thickest) = (0.0, -space, f32::INFINITY, 0.0_f32);
        for &child in children {
            let lanes = lanes_for(&self.tree[child].props);
            if next_lane >= lanes {
                (line_start, next_lane) = (end + space, 0.0);
            }
            let lane = (breadth - gutter * (lanes - 1.0)) / lanes;
            let size = self.measure(child, offer.within(cross, lane));
            placed.push((child, size, line_start, next_lane, lanes));
            (end, thickest) = (end.max(line_start + size[main]), thickest.max(size[cross]));
            next_lane = if lanes > 1.0 { next_lane + 1.0 } else { f32::INFINITY };
        }

        let extent = oriented(main, end.max(0.0), if breadth.is_finite() { breadth } else { thickest });
        let content = room.settle(extent);
        let lead = if props.reverse { (content[main] - extent[main]).max(0.0) } else { 0.0 };
        for (child, size, along, index, lanes) in placed {
            let lane = (content[cross] - gutter * (lanes - 1.0)) / lanes;
            let across = index * (lane + gutter) + (lane - size[cross]) * props.align_items.unwrap_or_default().share();
            self.place(child, oriented(main, lead + along, across));
        }
        extent
    }

    /// Each child goes to the end of the shortest lane; one with a `span` goes below them all.
    pub(super) fn water_flow(&mut self, props: &Props, room: Room, children: &[Id]) -> Pair {
        let (main, cross) = (props.main_axis(), 1 - props.main_axis());
        let breadth = room.finite_limit(cross);
        let lanes = track_lengths([&props.rows, &props.columns][main], breadth, props.cross_space);
        let mut ends = vec![0.0_f32; lanes.len()];
        let offer = room.offer(props);
        for &child in children {
            if self.tree[child].props.span.is_some() {
                let start = ends.iter().copied().fold(0.0, f32::max);
                let size = self.measure(child, offer.within(cross, breadth));
                self.place(child, oriented(main, start, (breadth - size[cross]) / 2.0));
                ends.fill(start + size[main] + props.space);
                continue;
            }
            let lane = (0..ends.len()).min_by(|&a, &b| ends[a].total_cmp(&ends[b])).unwrap_or(0);
            let size = self.measure(child, offer.within(cross, lanes[lane]));
            let across = lanes[..lane].iter().map(|length| length + props.cross_space).sum();
            self.place(child, oriented(main, ends[lane], across));
            ends[lane] += size[main] + props.space;
        }
        oriented(main, (ends.into_iter().fold(0.0, f32::max) - props.space).max(0.0), breadth)
    }

    /// `space` is the gutter between columns and `cross_space` that between lines.
    pub(super) fn grid_row(&mut self, props: &Props, room: Room, children: &[Id]) -> Pair {
        let (width, columns) = (room.finite_limit(0), lane_count(props.lanes));
        let pitch = (width + props.space) / columns;
        let mut cells: Vec<(Id, [f32; 3])> =
            children.iter().map(|&id| (id, self.tree[id].props.span.unwrap_or([1.0, 0.0, 0.0]))).collect();
        cells.sort_by(|(_, a), (_, b)| a[2].total_cmp(&b[2]));

        let mut lines: Vec<Vec<(Id, f32, Pair)>> = vec![Vec::new()];
        let mut column = 0.0;
        for (id, [span, offset, _]) in cells {
            let span = span.min(columns);
            if span <= 0.0 {
                self.tree[id].left_out = true;
                continue;
            }
            column += offset.max(0.0);
            if column + span > columns {
                column = if column > columns && column % columns + span <= columns { column % columns } else { 0.0 };
                lines.push(Vec::new());
            }
            let length = span * pitch - props.space;
            let size = self.measure(id, room.offer(props).within(0, length).fixing(0, length));
            let x = if props.reverse { width - column * pitch - length } else { column * pitch };
            if let Some(line) = lines.last_mut() {
                line.push((id, x, size));
            }
            column += span;
        }

        let mut y = 0.0;
        for line in lines.into_iter().filter(|line| !line.is_empty()) {
            let height = line.iter().map(|(_, _, size)| size[1]).fold(0.0, f32::max);
            for (id, x, size) in line {
                let align = self.tree[id].props.align_self.or(props.align_items).unwrap_or_default();
                self.place(id, [x, y + (height - size[1]) * align.share()]);
            }
            y += height + props.cross_space;
        }
        [width, (y - props.cross_space).max(0.0)]
    }
}
