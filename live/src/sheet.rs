//! Pages on several screens, in several languages and themes, as one picture.

use std::fmt::Write;
use std::io::Cursor;
use std::rc::Rc;

use hapscope_datahub::{FaultGroup, plural};
use hapscope_runner::{Error, Result};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::wording::{at, named, quoted};
use crate::{Answer, Host, Launch, Live, Outcome, Theme};

const MOST_PICTURES: usize = 100;
/// A row ends before it gets wider than this, in pixels.
const WIDEST: u32 = 3600;
const GAP: u32 = 16;
const CAPTION_LINE: u32 = 18;
const FONT: (FontWeight, RasterHeight) = (FontWeight::Regular, RasterHeight::Size16);
const GROUND: u8 = 200;

/// What a sheet shows.
pub(crate) struct Sheet {
    pub pages: Vec<String>,
    pub screens: Vec<String>,
    pub locales: Vec<String>,
    pub themes: Vec<Theme>,
}

struct Cell {
    /// The index of its page.
    row: usize,
    /// The page, and the device.
    caption: [String; 2],
    picture: RgbImage,
    /// What is wrong with it, and whether that is the app's own fault.
    problem: Option<(String, bool)>,
}

impl Sheet {
    /// With no pages named, it shows where the session is or, with no session, every page.
    pub fn draw(mut self, host: &Rc<dyn Host>, launch: &Launch, session: Option<&Live>) -> Result<Answer> {
        let (launches, mut cells) = (self.launches(launch), Vec::new());
        let session = session.filter(|_| self.pages.is_empty());
        check_size(self.pages.len().max(1), launches.len())?;
        for launch in &launches {
            if let Some(session) = session {
                let (mut twin, setbacks) = session.twin(launch.clone())?;
                let page = twin.hub().screen().page_name();
                let mut cell = Cell::of(&mut twin, 0, &page, 0)?;
                let setback = setbacks.first().map(|it| (format!("step {} ({}) failed", it.step, it.command), true));
                cell.problem = cell.problem.or(setback);
                cells.push(cell);
                continue;
            }
            let mut live = Live::open(host.clone(), launch.clone())?;
            if self.pages.is_empty() {
                self.pages = host.pages(live.target()?);
                check_size(self.pages.len(), launches.len())?;
            }
            self.pages.iter().try_for_each(|page| host.link(live.target()?, page).map(drop))?;
            for (row, page) in self.pages.iter().enumerate() {
                let earlier = live.hub().steps().len();
                live.start(Some(page))?;
                cells.push(Cell::of(&mut live, row, page, earlier)?);
            }
        }
        if cells.is_empty() {
            return Err(Error::input("the app's pages are not known; name one"));
        }
        cells.sort_by_key(|cell| cell.row);
        let mut text = format!(
            "{}, of {} on {}.\n",
            plural(cells.len(), "picture"),
            plural(self.pages.len().max(1), "page"),
            plural(launches.len(), "device")
        );
        for Cell { caption: [page, device], problem, .. } in &cells {
            problem.iter().for_each(|(problem, _)| _ = writeln!(text, "  {} on {device}: {problem}", named(page)));
        }
        let has_fault = cells.iter().any(|cell| matches!(cell.problem, Some((_, true))));
        let mut answer = Answer::new(if has_fault { Outcome::Failed } else { Outcome::Done }, text);
        let mut png = Cursor::new(Vec::new());
        arranged(&cells, launches.len() > 2).write_to(&mut png, ImageFormat::Png).map_err(Error::input)?;
        answer.picture = Some(png.into_inner());
        Ok(answer)
    }

    /// A virtual device for each combination.
    fn launches(&self, base: &Launch) -> Vec<Launch> {
        fn each<T: Clone>(given: &[T], otherwise: &Option<T>) -> Vec<Option<T>> {
            if given.is_empty() { vec![otherwise.clone()] } else { given.iter().cloned().map(Some).collect() }
        }
        let (darks, mut all) = (Vec::from_iter(self.themes.iter().map(|theme| *theme == Theme::Dark)), Vec::new());
        for screen in each(&self.screens, &base.screen) {
            for locale in each(&self.locales, &base.locale) {
                for dark in each(&darks, &base.dark) {
                    let (app, device) = (base.app.clone(), Some("virtual".to_owned()));
                    all.push(Launch { app, device, screen: screen.clone(), locale: locale.clone(), dark });
                }
            }
        }
        all
    }
}

fn check_size(pages: usize, devices: usize) -> Result<()> {
    if pages * devices <= MOST_PICTURES {
        return Ok(());
    }
    let (pages, devices) = (plural(pages, "page"), plural(devices, "device"));
    Err(Error::Input(format!("{pages} on {devices} are more than the {MOST_PICTURES} pictures of a sheet; name fewer")))
}

impl Cell {
    /// What the app shows now. The steps before `earlier` were another cell's.
    fn of(live: &mut Live, row: usize, page: &str, earlier: usize) -> Result<Self> {
        let bytes = live.picture()?.ok_or_else(|| Error::NoDevice("the device gave no screenshot".into()))?;
        let picture = image::load_from_memory(&bytes).map_err(Error::input)?.to_rgb8();
        let theme = live.launch().dark.map(|dark| if dark { "dark" } else { "light" }.to_owned());
        let device = &live.target()?.device;
        let device = Vec::from_iter([device.screen.clone(), device.locale.clone(), theme].into_iter().flatten());

        let (hub, steps) = (live.hub(), &live.hub().steps()[earlier..]);
        let fault = FaultGroup::all(steps).into_iter().next().map(|FaultGroup { fault, .. }| {
            let doubt = if fault.suspect { ", which a phone may not have" } else { "" };
            (format!("{}{}{doubt}", quoted(&fault.title(), 120), at(fault.location())), !fault.suspect)
        });
        let is_missing = steps.iter().flat_map(|step| &step.failures).any(|failure| failure.name == page);
        let remark = match (is_missing, hub.state().is_none() || hub.ui().is_blank()) {
            (true, _) => Some("it could not be opened from the app's first page"),
            (_, true) => Some("it is blank"),
            _ => None,
        };
        let problem = fault.or(remark.map(|remark| (remark.to_owned(), false)));
        Ok(Self { row, caption: [page.to_owned(), device.join(" ")], picture, problem })
    }
}

/// The pictures in rows, each under its caption.
fn arranged(cells: &[Cell], has_row_for_each_page: bool) -> RgbImage {
    let (mut places, mut left, mut top, mut right, mut bottom) = (Vec::new(), GAP, GAP, 0, 0);
    for (index, cell) in cells.iter().enumerate() {
        let is_next_page = has_row_for_each_page && index > 0 && cells[index - 1].row != cell.row;
        if is_next_page || (left > GAP && left + cell.picture.width() > WIDEST) {
            (left, top) = (GAP, bottom);
        }
        places.push((left, top));
        left += cell.picture.width() + GAP;
        (right, bottom) = (right.max(left), bottom.max(top + 2 * CAPTION_LINE + cell.picture.height() + GAP));
    }
    let mut sheet = RgbImage::from_pixel(right, bottom, Rgb([GROUND; 3]));
    for (cell, (left, top)) in cells.iter().zip(places) {
        for (line, text) in (0..).zip(&cell.caption) {
            let ink = if cell.problem.is_some() { [170, 0, 0] } else { [0; 3] };
            imageops::replace(
                &mut sheet,
                &lettered(text, cell.picture.width(), ink),
                left.into(),
                (top + line * CAPTION_LINE).into(),
            );
        }
        imageops::replace(&mut sheet, &cell.picture, left.into(), (top + 2 * CAPTION_LINE).into());
    }
    sheet
}

/// A line of text, or as much of its end as fits.
fn lettered(text: &str, width: u32, ink: [u8; 3]) -> RgbImage {
    let (mut line, step) =
        (RgbImage::from_pixel(width, CAPTION_LINE, Rgb([GROUND; 3])), get_raster_width(FONT.0, FONT.1));
    let shown = text.chars().skip(text.chars().count().saturating_sub(width as usize / step));
    let letters = shown.filter_map(|c| get_raster(c, FONT.0, FONT.1).or(get_raster('?', FONT.0, FONT.1)));
    for (place, letter) in letters.enumerate() {
        for (y, row) in (0..).zip(letter.rows()) {
            for (x, &cover) in ((place * step) as u32..).zip(row) {
                let blend =
                    |ink: u8| (u32::from(ink) * u32::from(cover) + u32::from(GROUND) * u32::from(255 - cover)) / 255;
                line.put_pixel(x, y, Rgb(ink.map(|ink| blend(ink) as u8)));
            }
        }
    }
    line
}
