//! The layouts that ArkUI shares with CSS, solved by taffy: a wrapping `Flex`, and `Grid`.

use taffy::prelude::{auto, length, line, span};
use taffy::{
    AlignContent, AlignItems, AvailableSpace, Display, FlexDirection, FlexWrap, GridAutoFlow, LayoutOutput, Line, Size,
    Style, TaffyTree,
};

use super::{Constraint, Pass, Room};
use crate::caps;
use crate::scene::geometry::{Pair, Rect, oriented, pair};
use crate::scene::props::{CrossAlign, MainAlign, Props};
use crate::scene::tree::Id;

const MOST_TRACKS: usize = 256;
/// Taffy numbers grid lines with 16 bits.
const MOST_CELLS: usize = 8192;

/// The lengths of the tracks of a template such as `1fr 80vp 20%` or `repeat(auto-fill, 90)`. There is at least one.
pub(super) fn track_lengths(template: &str, whole: f32, gap: f32) -> Vec<f32> {
    // A track is a fixed length and a number of fractions.
    let parse = |list: &str| -> Vec<(f32, f32)> {
        let track = |word: &str| {
            let (amount, unit) =
                word.split_at(word.find(|c: char| c.is_alphabetic() || c == '%').unwrap_or(word.len()));
            let amount = amount.parse::<f32>().ok().filter(|amount| (0.0..1e6).contains(amount))?;
            Some(match unit {
                "fr" => (0.0, amount),
                "%" => (whole * amount / 100.0, 0.0),
                _ => (amount, 0.0),
            })
        };
        list.split_whitespace().filter_map(track).take(MOST_TRACKS + 1).collect()
    };
    let repeat = template.split_once("repeat(").and_then(|(before, rest)| {
        let (inside, after) = rest.split_once(')')?;
        Some((parse(before), inside.split_once(',')?, parse(after)))
    });
    let mut tracks = match repeat {
        None => parse(template),
        Some((before, (count, unit), after)) => {
            let pitch = |tracks: &[(f32, f32)]| tracks.iter().map(|(fixed, _)| fixed + gap).sum::<f32>();
            let mut unit = parse(unit);
            let fitting = (whole + gap - pitch(&before) - pitch(&after)) / pitch(&unit).max(1.0);
            if count.trim() == "auto-fit" {
                unit.fill((0.0, 1.0));
            }
            let count = count.trim().parse().unwrap_or(fitting as usize).clamp(1, MOST_TRACKS + 1);
            [before, unit.repeat(count), after].concat()
        }
    };
    caps::exceeded(tracks.len() > MOST_TRACKS, MOST_TRACKS, "columns or rows in a template");
    tracks.truncate(MOST_TRACKS);
    if tracks.is_empty() {
        tracks.push((0.0, 1.0));
    }
    let free = (whole + gap - tracks.iter().map(|(fixed, _)| fixed + gap).sum::<f32>()).max(0.0);
    let fractions = tracks.iter().map(|(_, fraction)| fraction).sum::<f32>().max(f32::EPSILON);
    tracks.iter().map(|(fixed, fraction)| fixed + free * fraction / fractions).collect()
}

fn content_alignment(align: MainAlign) -> AlignContent {
    match align {
        MainAlign::Start => AlignContent::FLEX_START,
        MainAlign::Center => AlignContent::CENTER,
        MainAlign::End => AlignContent::FLEX_END,
        MainAlign::Between => AlignContent::SPACE_BETWEEN,
        MainAlign::Around => AlignContent::SPACE_AROUND,
        MainAlign::Evenly => AlignContent::SPACE_EVENLY,
    }
}

fn item_alignment(align: CrossAlign) -> AlignItems {
    match align {
        CrossAlign::Start => AlignItems::FLEX_START,
        CrossAlign::Center => AlignItems::CENTER,
        CrossAlign::End => AlignItems::FLEX_END,
        CrossAlign::Stretch => AlignItems::STRETCH,
    }
}

fn size<T>([width, height]: [T; 2]) -> Size<T> {
    Size { width, height }
}

/// Lays out one container with leaves. `measure` gives the size of the leaf at an index, from its known lengths.
/// Returns the container's size and the box of each leaf.
fn solve(
    container: Style,
    leaves: impl Iterator<Item = Style>,
    mut measure: impl FnMut(usize, [Option<f32>; 2]) -> Pair,
) -> Option<(Pair, Vec<Rect>)> {
    let mut tree = TaffyTree::new();
    tree.disable_rounding();
    let leaves: Vec<_> = leaves
        .enumerate()
        .map(|(index, style)| tree.new_leaf_with_context(style, index).ok())
        .collect::<Option<_>>()?;
    let root = tree.new_with_children(container, &leaves).ok()?;
    tree.compute_layout_with_measure(root, size([AvailableSpace::MaxContent; 2]), |input, _, index, _| {
        let known = [input.known_dimensions.width, input.known_dimensions.height];
        let wanted = match (known, index) {
            ([Some(_), Some(_)], _) | (_, None) => [0.0; 2],
            (_, Some(index)) => measure(*index, known),
        };
        LayoutOutput::from_outer_size(size(pair(|axis| known[axis].unwrap_or(wanted[axis]))))
    })
    .ok()?;
    let frame = |node| {
        let layout = tree.layout(node).ok()?;
        Some(Rect::new([layout.location.x, layout.location.y], [layout.size.width, layout.size.height]))
    };
    Some((frame(root)?.size(), leaves.iter().map(|&leaf| frame(leaf)).collect::<Option<_>>()?))
}

impl Pass<'_> {
    pub(super) fn wrapped(&mut self, props: &Props, room: Room, children: &[Id]) -> Pair {
        let (main, cross) = (props.main_axis(), 1 - props.main_axis());
        let offer = room.offer(props);
        let sizes: Vec<Pair> = children.iter().map(|&id| self.probe(id, offer)).collect();
        // Children that add up to 100% belong on one line, whatever the rounding.
        let line_length = Some(room.limit(main) + 0.01).filter(|limit| limit.is_finite());
        let directions =
            [[FlexDirection::Row, FlexDirection::RowReverse], [FlexDirection::Column, FlexDirection::ColumnReverse]];
        let container = Style {
            flex_direction: directions[main][usize::from(props.reverse)],
            flex_wrap: FlexWrap::Wrap,
            size: size(oriented(main, line_length, room.ideal[cross]).map(|it| it.map_or(auto(), length))),
            gap: size(oriented(main, length(props.space), length(props.cross_space))),
            justify_content: content_alignment(props.justify),
            align_content: content_alignment(props.align_content),
            align_items: item_alignment(props.align_items.unwrap_or_default()),
            ..Style::default()
        };
        let leaves = children.iter().map(|&id| {
            let child = &self.tree[id].props;
            let align_self = child.align_self.map(item_alignment);
            Style { flex_shrink: 0.0, flex_grow: child.flex_grow.max(0.0), align_self, ..Style::default() }
        });
        let (extent, frames) = solve(container, leaves, |index, _| sizes[index]).unwrap_or_default();
        for ((&id, frame), wanted) in children.iter().zip(frames).zip(sizes) {
            let fixed = pair(|axis| Some(frame.size()[axis]).filter(|given| (given - wanted[axis]).abs() > 0.05));
            self.measure(id, Constraint { fixed, ..offer });
            self.place(id, frame.min);
        }
        extent
    }

    /// With both templates the cells are fixed. With one, lines are added along the other axis as items need them.
    pub(super) fn grid(&mut self, props: &Props, room: Room, children: &[Id]) -> Pair {
        let main = props.main_axis();
        let gaps = oriented(main, props.space, props.cross_space);
        let tracks = pair(|axis| {
            let template = [&props.columns, &props.rows][axis];
            let open = axis == main && template.is_empty();
            if open { Vec::new() } else { track_lengths(template, room.finite_limit(axis), gaps[axis]) }
        });
        let fixed = !tracks[main].is_empty();
        let container = Style {
            display: Display::Grid,
            grid_template_columns: tracks[0].iter().map(|&track| length(track)).collect(),
            grid_template_rows: tracks[1].iter().map(|&track| length(track)).collect(),
            grid_auto_flow: [GridAutoFlow::ColumnDense, GridAutoFlow::RowDense][main],
            gap: size(gaps.map(length)),
            ..Style::default()
        };
        caps::exceeded(children.len() > MOST_CELLS, MOST_CELLS, "cells in a Grid");
        let (children, surplus) = children.split_at(children.len().min(MOST_CELLS));
        let leaves: Vec<Style> = children.iter().map(|&id| cell_style(&self.tree[id].props, &tracks)).collect();
        let offer = room.offer(props);
        let cell_offer = |child: &Props, cell: [Option<f32>; 2]| {
            (0..2).filter(|&axis| fixed || axis != main).fold(offer, |offer, axis| match cell[axis] {
                Some(length) if child.size(axis).is_none() => offer.within(axis, length).fixing(axis, length),
                Some(length) => offer.within(axis, length),
                None => offer,
            })
        };
        let (mut extent, frames) = solve(container, leaves.into_iter(), |index, mut known| {
            let id = children[index];
            // Taffy sizes columns before rows, so a sideways grid is asked for widths with no height known.
            known[1 - main].get_or_insert(tracks[1 - main][0]);
            if fixed { [0.0; 2] } else { self.probe(id, cell_offer(&self.tree[id].props, known)) }
        })
        .unwrap_or_default();

        if fixed {
            extent[main] = tracks[main].iter().map(|track| track + gaps[main]).sum::<f32>() - gaps[main];
        }
        for (&id, cell) in children.iter().zip(frames) {
            let size = self.measure(id, cell_offer(&self.tree[id].props, cell.size().map(Some)));
            let centred =
                |axis: usize| if fixed || axis != main { (cell.size()[axis] - size[axis]) / 2.0 } else { 0.0 };
            self.place(id, pair(|axis| cell.min[axis] + centred(axis)));
            self.tree[id].left_out = fixed && cell.min[main] >= extent[main] - 0.01;
        }
        for &id in surplus {
            self.tree[id].left_out = true;
        }
        extent
    }
}

/// A start is honoured only where both axes have tracks; a scrolling grid takes just the spans.
fn cell_style(item: &Props, tracks: &[Vec<f32>; 2]) -> Style {
    let [row, column, rows, columns] = item.cell.unwrap_or([-1, -1, 1, 1]);
    let fixed = tracks.iter().all(|axis| !axis.is_empty());
    let placement = |start: i16, count: i16, tracks: &[f32]| {
        let most = if tracks.is_empty() { 3 } else { tracks.len() as i16 };
        let count = count.clamp(1, most);
        let placed = fixed && (0..=most - count).contains(&start);
        Line { start: if placed { line(start + 1) } else { auto() }, end: span(count as u16) }
    };
    Style {
        grid_column: placement(column, columns, &tracks[0]),
        grid_row: placement(row, rows, &tracks[1]),
        ..Style::default()
    }
}
