//! Text that is too like what lies behind it.

use hapscope_datahub::ui::Role;
use hapscope_datahub::{Advice, Finding, Hub, Level, Rect};

use crate::Check;
use crate::drawing::{Drawing, is_readable, share_in};

/// The standard's least ratios, for body text and for titles.
const BODY: f32 = 4.5;
const TITLE: f32 = 3.0;

/// Red, green and blue, from 0 to 1.
type Rgb = [f32; 3];

/// Reports text on a plain colour whose contrast is under the standard's. What lies on a picture is not judged.
#[derive(Debug, Clone, Copy, Default)]
pub struct LowContrast;

impl Check for LowContrast {
    fn name(&self) -> &str {
        "low-contrast"
    }

    fn after_step(&mut self, hub: &Hub) -> Vec<Finding> {
        let Some(drawing) = Drawing::usual(hub) else { return Vec::new() };
        drawing.own().filter_map(|index| judge(&drawing, index)).collect()
    }

    fn advice(&self) -> Option<Advice> {
        Some(Advice::new(
            [
                "It is hard to read in sunlight, and for people with weak sight.",
                "在阳光下或对视力较弱的人来说难以辨认。",
            ],
            [
                "Change the text's colour or its background, until the ratio is 4.5 for body text and 3 for titles.",
                "调整文字或背景的颜色，使正文对比度达到 4.5，标题达到 3。",
            ],
        ))
    }

    fn needs_virtual_device(&self) -> bool {
        true
    }
}

fn judge(drawing: &Drawing<'_>, index: usize) -> Option<Finding> {
    let (setting, role) = (drawing.settings[index], drawing.role(index));
    let is_judged = matches!(role, Role::Text | Role::Button) && !setting.is_disabled;
    let text = drawing[index].text.as_ref().filter(|text| is_judged && is_readable(&text.words))?;
    let colour = text.colour.filter(|colour| colour >> 24 != 0 && share_in(text.ink, setting.clip) > 0.5)?;
    let paper = backdrop(drawing, index, text.ink)?;
    let ink = over(paper, colour, setting.opacity);
    let is_title = text.size >= 18.0 || (text.is_bold && text.size >= 14.0);
    let (ratio, least) = ((contrast(ink, paper) * 10.0).round() / 10.0, if is_title { TITLE } else { BODY });
    (ratio < least && drawing.is_in_view(index)).then(|| {
        let (name, ink, paper) = (drawing.name(index), hex(ink), hex(paper));
        let message = format!("{name} is {ink} on {paper}, a contrast of {ratio:.1} where {least} is the least");
        drawing.finding(index, message).level(Level::Note)
    })
}

/// The one colour that has been painted in an area, up to and with a shape's own background.
fn backdrop(drawing: &Drawing<'_>, index: usize, area: Rect) -> Option<Rgb> {
    drawing.shapes_in(area).into_iter().take_while(|&under| under <= index).fold(None, |below, under| {
        let (shape, opacity) = (&drawing[under], drawing.settings[under].opacity);
        let is_foreign = drawing.role(under) == Role::Surface || drawing.role(under) == Role::Progress;
        match share_in(area, drawing.visible(under)) {
            share if share < 0.1 || opacity == 0.0 => below,
            _ if shape.has_picture || is_foreign => None,
            _ if shape.background >> 24 == 0 => below,
            share if share < 0.9 => None,
            _ if shape.background >> 24 == 0xff && opacity == 1.0 => Some(over([0.0; 3], shape.background, 1.0)),
            _ => below.map(|below| over(below, shape.background, opacity)),
        }
    })
}

fn over(below: Rgb, colour: u32, opacity: f32) -> Rgb {
    let [alpha, rgb @ ..] = colour.to_be_bytes().map(|part| f32::from(part) / 255.0);
    std::array::from_fn(|part| below[part] + (rgb[part] - below[part]) * alpha * opacity)
}

/// The ratio of relative luminances that WCAG defines.
fn contrast(one: Rgb, other: Rgb) -> f32 {
    let [one, other] = [one, other].map(|colour| {
        let linear = colour.map(|part| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) });
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    });
    one.max(other) / one.min(other)
}

fn hex(colour: Rgb) -> String {
    let [red, green, blue] = colour.map(|part| (part * 255.0).round() as u8);
    format!("#{red:02X}{green:02X}{blue:02X}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratios_are_those_that_wcag_publishes() {
        let on_white = |colour| format!("{:.2}", contrast(over([1.0; 3], colour, 1.0), [1.0; 3]));
        assert_eq!(
            [0xff00_0000, 0xff76_7676, 0xff00_00ff, 0x0000_0000].map(on_white),
            ["21.00", "4.54", "8.59", "1.00"]
        );
    }
}
