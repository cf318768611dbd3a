//! Texts and numbers that fit a field's name. One field of one thing has the same value in every answer.

use serde_json::{Value, json};

use super::meaning::Meaning::{self, *};
use super::texts::Texts;
use crate::words;

const HOUR_MS: i64 = 3_600_000;
/// The device's time zone, in which texts give the time.
const ZONE: jiff::tz::Offset = jiff::tz::offset(8);

/// Its header and its claims are those of a signed token that lasts until 2100, for apps that look inside.
const TOKEN: &str =
    "eyJhbGciOiJub25lIn0.eyJzdWIiOiIxMDEiLCJpZCI6MTAxLCJ1c2VySWQiOjEwMSwiZXhwIjo0MTAyNDQ0ODAwfQ.invented";
pub const COOKIE: &str = "session=invented-session; Path=/";

/// Whether a credential is one that was made up here.
pub fn is_invented(credential: &str) -> bool {
    TOKEN.contains(credential) || COOKIE.contains(credential)
}

/// One field of one thing.
pub struct Fact<'a> {
    pub name: &'a str,
    pub meaning: Meaning,
    pub id: u64,
    pub texts: &'static Texts,
    pub day_ms: i64,
}

impl Fact<'_> {
    /// A number that differs from one thing to the next, and from one field to the next.
    fn turn(&self) -> u64 {
        self.id.wrapping_add(words::hash(&words::plain(self.name)) % 1000)
    }

    fn among(&self, texts: &[&str]) -> String {
        texts[(self.turn() % texts.len() as u64) as usize].to_owned()
    }

    /// The same, with a number once the texts have all been used, since a list's keys are often its titles.
    fn distinct(&self, texts: &[&str]) -> String {
        match self.id.wrapping_sub(super::query::FIRST_ID) / texts.len() as u64 {
            0 => self.among(texts),
            round => format!("{} {}", self.among(texts), round % 10_000 + 1),
        }
    }

    /// Things began today or on one of the days before, and end on a later one.
    pub fn moment(&self) -> i64 {
        let days = ((self.id + 2) % 103 % 7) as i64;
        let is_ahead = words::has(self.name, "end expire expires expiry expired expiration deadline due until valid");
        self.day_ms + HOUR_MS * if is_ahead { 24 * (days + 1) + 10 } else { -24 * days }
    }

    pub fn time(&self, format: &str) -> String {
        ZONE.to_datetime(jiff::Timestamp::from_millisecond(self.moment()).unwrap_or_default())
            .strftime(format)
            .to_string()
    }

    pub fn number(&self) -> Value {
        let turn = self.turn();
        match self.meaning {
            Id => self.id.into(),
            Moment | Day if words::has(self.name, "used use spent total focus study cost read play duration") => {
                (10 + turn % 5 * 10).into()
            }
            Day if !words::has(self.name, "date") => (1 + turn % 7).into(),
            Moment | Day => self.moment().into(),
            Birthday => 803_174_400_000_i64.into(),
            Duration => (25 + turn % 6 * 35).into(),
            Price => json!((10 + turn % 9 * 11) as f64 + 0.5),
            Rating => (3 + turn % 3).into(),
            Percent => (20 + turn % 4 * 20).into(),
            Count | Total => (3 + turn % 9 * 4).into(),
            Rank => (self.id.wrapping_sub(super::query::FIRST_ID) % 100 + 1).into(),
            Size => (300 + turn % 3 * 100).into(),
            Age => (18 + turn % 12).into(),
            Year => self.time("%Y").parse::<u64>().unwrap_or_default().into(),
            Month => self.time("%m").parse::<u64>().unwrap_or_default().into(),
            Latitude => json!((3120 + turn % 9) as f64 / 100.0),
            Longitude => json!((12140 + turn % 9) as f64 / 100.0),
            Phone => (13_800_138_000 + self.id % 100).into(),
            Colour => 0x33_66_cc.into(),
            Version => 1.into(),
            Status | Category | Answer => (turn % 3).into(),
            _ if words::has(self.name, "expires expire") => 7200.into(),
            _ => (1 + turn % 5).into(),
        }
    }

    pub fn text(&self) -> String {
        let Self { id, texts, .. } = *self;
        match self.meaning {
            Id if words::has(self.name, "sms verify verification captcha") => "123456".to_owned(),
            Token => TOKEN.to_owned(),
            Password => "invented".to_owned(),
            Picture => format!("https://pictures.example/{}/{id}.png", words::plain(self.name)),
            Video => format!("https://media.example/{id}.mp4"),
            Audio => format!("https://media.example/{id}.mp3"),
            Link => format!("https://www.example.com/{}/{id}", words::plain(self.name)),
            Socket => "wss://www.example.com/socket".to_owned(),
            Moment if words::has(self.name, "at") => self.time("%Y-%m-%dT%H:%M:%S"),
            Moment => self.time("%Y-%m-%d %H:%M:%S"),
            Day => self.time("%Y-%m-%d"),
            Birthday => "1995-06-15".to_owned(),
            Person => self.distinct(texts.people),
            Account => format!("user{id}"),
            Title => self.distinct(texts.titles),
            Category | Status => self.distinct(texts.categories),
            Text | Message | Error => self.among(texts.sentences),
            Markup => format!("<p>{}</p>", self.among(texts.sentences)),
            Lyrics => texts.titles.iter().zip(0..).map(|(line, at)| format!("[00:{:02}.00]{line}\n", at * 4)).collect(),
            Email => format!("user{id}@example.com"),
            Address => format!("{} {} {}", self.among(texts.cities), self.among(texts.streets), id % 100),
            City => self.among(texts.cities),
            Colour => self.among(&["#3366CC", "#CC6633", "#339966"]),
            Version => "1.0.0".to_owned(),
            Answer => self.among(&["A", "B", "C"]),
            meaning if meaning.is_number() || meaning == Phone => self.number().to_string(),
            _ => self.distinct(texts.names),
        }
    }
}
