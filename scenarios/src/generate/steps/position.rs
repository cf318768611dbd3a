//! Where a sentence says that its widget is, and how well a widget fits that.

use hapscope_datahub::{Direction, Rect, Screen};
use regex::Regex;

use super::rivals::names_another;
use crate::generate::meanings::{Meanings, plain};
use crate::generate::widget::Widget;
use crate::phrase::{has_numbers_of, pattern};

const ORDINALS: [&str; 9] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
const NUMERALS: [&str; 9] = ["一", "二", "三", "四", "五", "六", "七", "八", "九"];

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Position {
    /// The shares of the screen's width and height near which it is.
    across: Option<f64>,
    down: Option<f64>,
    /// Which of its like it is, from 0; or from the end, -1.
    ordinal: Option<isize>,
    /// The words of a neighbour, and on which side of that it is.
    pub neighbour: Option<(String, Option<Direction>)>,
}

fn side(words: &str) -> Option<Direction> {
    let sides = [
        (pattern!("left|左"), Direction::Left),
        (pattern!("right|右"), Direction::Right),
        (pattern!("above|上"), Direction::Up),
        (pattern!("below|under|beneath|下"), Direction::Down),
    ];
    sides.into_iter().find(|(pattern, _)| pattern.is_match(words)).map(|(_, side)| side)
}

impl Position {
    /// The position that a phrase gives, and the phrase without it.
    pub fn take_from(phrase: &str) -> (Self, String) {
        let (mut position, mut rest) = (Self::default(), phrase.to_owned());
        let mut take = |pattern: &Regex| {
            // What is in quotes is a label, even if it reads as a position.
            let is_quoted = |at: usize| pattern!("Q").find_iter(&rest).any(|it| it.start() < at && at < it.end());
            let found = pattern.captures_iter(&rest).find(|found| !is_quoted(found.get_match().start()))?;
            let [words, name] =
                ["words", "name"].map(|name| found.name(name).map_or("", |it| it.as_str()).to_lowercase());
            rest.replace_range(found.get_match().range(), "");
            Some((words, name))
        };
        let region = take(pattern!(
            r"\b(?:(?:at|in|on|from) the )(?<words>(?:top|bottom|upper|lower)(?:[- ](?:left|right))?|(?:left|right)(?: side)?$|middle|cent(?:er|re))(?: corner| bar| edge)?(?: of the (?:screen|page))?\b"
        ))
        .or_else(|| take(pattern!(r"\b(?<words>(?:top|bottom|upper|lower)[- ](?:left|right))\b")))
        .or_else(|| take(pattern!(r"(?:页面|屏幕)?(?<words>[左右][上下][角方]|[顶底][部端]|最[上下][方面]|^[左右上下][侧边方]|中间|中央)(?:导航栏|标签栏)?的?")));
        if let Some((words, _)) = region {
            let middle = pattern!("middle|cent|中").is_match(&words).then_some(0.5);
            let share = |low: &Regex, high: &Regex| {
                low.is_match(&words).then_some(0.0).or(high.is_match(&words).then_some(1.0))
            };
            position.across = share(pattern!("left|左"), pattern!("right|右")).or(middle);
            position.down = share(pattern!("top|upper|[上顶]"), pattern!("bottom|lower|[下底]")).or(middle);
        }
        let neighbour = take(pattern!(r"\s(?<words>(?:to |on )?(?:the )?(?:left|right) of|next to|beside|below|under|beneath|above)\s+(?:the )?(?<name>.+)$"))
            .or_else(|| take(pattern!(r"^(?<name>.+?)(?<words>[左右][侧边]|[上下][方面]|旁边|后面|那一行)的")));
        position.neighbour = neighbour.map(|(words, name)| (plain(&name), side(&words)));
        let ordinal = take(pattern!(
            r"\b(?<words>first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|last|[1-9](?:st|nd|rd|th))\b"
        ))
        .or_else(|| take(pattern!(r"(?<words>第[一二三四五六七八九1-9]|最后一)[个条项行张位篇件首]")));
        position.ordinal = ordinal.map(|(words, _)| {
            let is_nth =
                |&n: &usize| [ORDINALS[n], NUMERALS[n], &(n + 1).to_string()].iter().any(|word| words.contains(word));
            (0..9).find(is_nth).filter(|_| !words.contains('最')).map_or(-1, |n| n as isize)
        });
        (position, rest)
    }

    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    /// Whether it picks one widget out, where a region only says roughly where to look.
    pub fn is_exact(&self) -> bool {
        self.ordinal.is_some() || self.neighbour.is_some()
    }

    /// From 0 to 1.
    pub fn fit(&self, widget: &Widget, screen: &Screen, meanings: &Meanings) -> f64 {
        let middle = widget.bounds.center();
        let nearness = |wanted: Option<f64>, offset: i32, length: i32| {
            wanted.map(|wanted| {
                (1.15 - 1.8 * (wanted - f64::from(offset) / f64::from(length.max(1))).abs()).clamp(0.0, 1.0)
            })
        };
        let (place, count) = widget.rank;
        let is_nth = |n: isize| if n < 0 { place + 1 == count } else { place as isize == n };
        let parts = [
            nearness(self.across, middle.x, screen.bounds.width()),
            nearness(self.down, middle.y, screen.bounds.height()),
            self.ordinal.map(|n| {
                // The ordinal may be a part of its name, as in `First name`.
                if Self::take_from(&widget.label).0.ordinal == Some(n) {
                    1.0
                } else if !is_nth(n) {
                    0.0
                } else if widget.is_row {
                    1.0
                } else if count > 1 {
                    0.8
                } else {
                    0.4
                }
            }),
            self.neighbour.as_ref().map(|(name, side)| beside(widget, name, *side, screen, meanings)),
        ];
        parts.into_iter().flatten().product()
    }
}

/// How well a widget lies beside a text that is like `name`.
fn beside(widget: &Widget, name: &str, side: Option<Direction>, screen: &Screen, meanings: &Meanings) -> f64 {
    let (it, own) = (widget.bounds, screen.subtree(widget.component));
    let nearness = |anchor: Rect| {
        let gap = |from: i32, to: i32, other_from: i32, other_to: i32| {
            f64::from((from - other_to).max(other_from - to).max(0))
        };
        let across = gap(it.left, it.right, anchor.left, anchor.right) / f64::from(screen.bounds.width().max(1));
        let down = gap(it.top, it.bottom, anchor.top, anchor.bottom) / f64::from(screen.bounds.height().max(1));
        let (middle, row, column) = (it.center(), 1.0 - 0.3 * across - 25.0 * down, 1.0 - 2.0 * across - 4.0 * down);
        match side {
            Some(Direction::Left) if middle.x < anchor.left => row,
            Some(Direction::Right) if middle.x >= anchor.right => row,
            Some(Direction::Up) if middle.y < anchor.top => column,
            Some(Direction::Down) if middle.y >= anchor.bottom => column,
            Some(_) => 0.0,
            None => row.max(column - 0.3),
        }
    };
    let texts =
        screen.components.iter().enumerate().filter(|(index, node)| !own.contains(index) && node.is_reachable());
    let near = texts.filter(|(_, node)| !node.text.is_empty() && nearness(node.bounds) > 0.0);
    let near = near.filter(|(_, node)| has_numbers_of(&node.text, name) && !names_another(name, &node.text));
    near.map(|(_, node)| nearness(node.bounds) * meanings.similarity(name, &plain(&node.text))).fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_are_read_in_both_languages_but_not_inside_quotes() {
        let corner = Position { across: Some(1.0), down: Some(0.0), ..Position::default() };
        assert_eq!(Position::take_from("the plus in the upper right corner"), (corner.clone(), "the plus ".into()));
        assert_eq!(Position::take_from("右上角的加号"), (corner, "加号".into()));
        assert_eq!(
            Position::take_from("夜间模式右边的开关").0.neighbour,
            Some(("夜间模式".into(), Some(Direction::Right)))
        );
        assert_eq!(Position::take_from("the switch next to Wi-Fi").0.neighbour, Some(("wi fi".into(), None)));
        assert_eq!(["第三条消息", "the last one"].map(|text| Position::take_from(text).0.ordinal), [Some(2), Some(-1)]);
        assert!(!Position::take_from("\"Last name\"").0.is_given());
    }
}
