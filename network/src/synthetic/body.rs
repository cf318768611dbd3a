//! Builds the JSON of an answer.

use serde_json::{Map, Value};

use super::choices::{self, Verdicts};
use super::demand::{Demand, Part};
use super::meaning::{self, Meaning};
use super::query::{FIRST_ID, Page, Query};
use super::texts::{CHINESE, ENGLISH};
use super::values::{COOKIE, Fact};
use crate::hints::{Certainty, Hints, Kind, Relation, ShapeId, Use};
use crate::{Condition, words};

/// Once an answer has this many values, or at this depth, it gets only what its types require.
const MOST_VALUES: usize = 20_000;
const FULL_DEPTH: usize = 9;
/// A type that requires itself has no finite value, and is cut off here.
const DEEPEST: usize = 16;
/// How often one type may lie within itself.
const MOST_NESTINGS: usize = 2;
const LIST_LENGTH: usize = 5;
const PAGE_LENGTH: usize = 10;
const LONGEST_LIST: usize = 40;
/// The lengths of the lists inside a list's items, which take turns.
const INNER_LENGTHS: [usize; 4] = [3, 2, 4, 1];
/// The ids of a page are this far from those of the next.
const IDS_PER_PAGE: u64 = 50;
const MOST_MESSAGES: usize = 12;

const BAD_FLAGS: &str = "error failed deleted banned disabled expired locked blocked force forced need required update \
    exist exists captcha maintenance hidden muted empty";
const PEOPLE: &str = "user author owner creator sender member profile account";

/// Where in an answer a value stands.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub name: &'a str,
    /// The names of the field and of the type that hold it.
    pub owner: &'a str,
    /// The thing that it belongs to.
    pub id: u64,
    /// Whether that thing has a field `id`, so that its other ids are those of other things.
    pub has_id: bool,
    pub depth: usize,
    /// How many lists it lies in.
    pub lists: usize,
}

pub(super) struct Builder<'a> {
    hints: &'a Hints,
    query: &'a Query,
    condition: Condition,
    variant: usize,
    /// The page that is asked for, once it is known that there are pages.
    page: Option<Page>,
    /// How many items a full page has, and how many the last list that was made.
    lengths: Option<(usize, usize)>,
    /// The types of the objects that are being built.
    trail: Vec<ShapeId>,
    values: usize,
}

impl<'a> Builder<'a> {
    pub fn new(hints: &'a Hints, query: &'a Query, condition: Condition, variant: u32) -> Self {
        let (variant, page) = (variant as usize, query.page);
        Self { hints, query, condition, variant, page, lengths: None, trail: Vec::new(), values: 0 }
    }

    fn top(&self) -> Place<'a> {
        let Query { id, is_post, parameters, topic, .. } = self.query;
        // What is made by a request is not yet in any list.
        let is_new = *is_post && !self.query.signs_in() && !words::has(topic, PEOPLE) && !parameters.is_empty();
        let new_id = is_new.then(|| 700 + words::hash(&format!("{parameters:?}")) % 299);
        Place { name: "", owner: topic, id: id.or(new_id).unwrap_or(FIRST_ID), has_id: false, depth: 0, lists: 0 }
    }

    pub fn body(&mut self, shapes: &[ShapeId]) -> Value {
        self.value(&Demand::of_message(self.hints, shapes, self.variant), self.top())
    }

    /// What a server says by itself: one message of each kind. To a message of the app's it gives one.
    pub fn messages(&mut self, shapes: &[ShapeId], is_reply: bool) -> Vec<Value> {
        let top = self.top();
        let count = self.variety(shapes).clamp(2, MOST_MESSAGES) as u64;
        let first = if is_reply { 700 + words::hash(&format!("{:?}", self.query.parameters)) % 299 } else { FIRST_ID };
        let count = if self.condition == Condition::Empty {
            0
        } else if is_reply {
            1
        } else {
            count
        };
        let message = |id: u64| match Demand::of_message(self.hints, shapes, id as usize) {
            demand if demand.kind().is_none() => self.sentence().into(),
            demand => self.value(&demand, Place { id, lists: 1, ..top }),
        };
        (first..first + count).map(message).collect()
    }

    pub fn sentence(&self) -> String {
        self.fact(Meaning::Text, self.top()).text()
    }

    /// Those that the code reads, and a cookie for a sign-in.
    pub fn headers(&self, shapes: &[ShapeId]) -> Vec<(String, String)> {
        let names = Demand::of(self.hints, shapes, 0).parts().into_iter().map(|part| part.name.to_lowercase());
        let header = |name: String| {
            let meaning = Some(Meaning::of(&name, "")).filter(|it| matches!(it, Meaning::Token | Meaning::Count))?;
            let value = self.fact(meaning, Place { name: &name, ..self.top() }).text();
            (!name.contains("cookie")).then_some((name, value))
        };
        let cookie = self.query.signs_in().then(|| ("set-cookie".to_owned(), COOKIE.to_owned()));
        names.filter_map(header).chain(cookie).collect()
    }

    fn fact<'p>(&self, meaning: Meaning, Place { name, id, .. }: Place<'p>) -> Fact<'p> {
        let texts = if self.hints.is_chinese { &CHINESE } else { &ENGLISH };
        Fact { name, meaning, id, texts, day_ms: self.query.day_ms }
    }

    fn is_frugal(&self, place: Place<'_>) -> bool {
        self.values > MOST_VALUES || place.depth > FULL_DEPTH
    }

    fn value(&mut self, demand: &Demand<'a>, place: Place<'_>) -> Value {
        self.values += 1;
        match self.kind(demand, place) {
            _ if place.depth > DEEPEST || self.values > 4 * MOST_VALUES => Value::Null,
            Kind::Null => Value::Null,
            Kind::Object => self.object(demand, place),
            Kind::Array => self.array(demand, place),
            Kind::String if !demand.encoded().is_empty() => {
                let inner = Demand::of(self.hints, &demand.encoded(), place.id as usize);
                self.value(&inner, Place { depth: place.depth + 1, ..place }).to_string().into()
            }
            kind => self.scalar(demand, kind, place),
        }
    }

    /// Where the code leaves the kind open, its constants and then the name decide.
    fn kind(&self, demand: &Demand<'a>, place: Place<'_>) -> Kind {
        let (meaning, is_plural) = (Meaning::of(place.name, place.owner), meaning::is_plural(place.name));
        let has_items = || Demand::of(self.hints, &demand.items(), 0).kind().is_some();
        let is_whole = words::is_among(place.name, "data result body info detail response");
        match demand.evidence() {
            Some((Kind::Array, Certainty::Guessed)) if !is_plural && !is_whole && place.depth > 0 && !has_items() => {}
            Some((kind, _)) => return kind,
            None => {}
        }
        let first = words::split(place.name).into_iter().next().unwrap_or_default();
        let constant = demand.constants(Relation::Equal).into_iter().find(|it| it.is_direct && !it.value.is_null());
        match constant.map(|it| Kind::of(&it.value)) {
            Some(kind) => kind,
            None if !demand.encoded().is_empty() => Kind::String,
            None if words::is_among(&first, "is has can success ok enabled") => Kind::Boolean,
            None if matches!(meaning, Meaning::HasMore | Meaning::IsLast) => Kind::Boolean,
            None if meaning.is_number() => Kind::Number,
            None if is_plural && place.depth < FULL_DEPTH => Kind::Array,
            None if is_whole && !self.query.signs_in() => Kind::Object,
            None => Kind::String,
        }
    }

    fn object(&mut self, demand: &Demand<'a>, place: Place<'_>) -> Value {
        let (record, mut parts) = (demand.record(), demand.parts());
        let owner = format!("{} {}", place.name, record.map_or("", |(_, name)| name));
        // What only wraps a thing says nothing of it.
        let is_vague = record.is_none() || parts.iter().all(|part| Meaning::of(part.name, "") != Meaning::Id);
        let owner = if is_vague && place.lists == 0 { format!("{owner} {}", place.owner) } else { owner };
        let id = if place.lists > 0 && words::has(place.name, PEOPLE) && !meaning::is_plural(place.name) {
            FIRST_ID + (place.id + 1) % 3
        } else {
            place.id
        };
        let inner = Place {
            owner: &owner,
            id,
            has_id: parts.iter().any(|it| it.name == "id"),
            depth: place.depth + 1,
            ..place
        };
        let is_paged = |part: &Part<'_>| Meaning::of(part.name, "").is_of_pages();
        if place.lists == 0 && parts.iter().any(|part| is_paged(part) && Meaning::of(part.name, "") != Meaning::Total) {
            let has_link =
                parts.iter().any(|it| matches!(Meaning::of(it.name, ""), Meaning::NextPage | Meaning::Cursor));
            self.page = self.page.or(self.query.path_number.map(Page::numbered)).or(has_link.then_some(Page::First));
        }
        // What tells of the pages comes last, when the list's length is known.
        parts.sort_by_key(is_paged);
        self.trail.extend(record.map(|(shape, _)| shape));
        let mut fields: Map<String, Value> = parts
            .iter()
            .filter_map(|part| Some((part.name.to_owned(), self.field(part, Place { name: part.name, ..inner })?)))
            .collect();
        let values = Demand::of(self.hints, &demand.items(), 0);
        if fields.is_empty() && values.kind().is_some() && !self.is_frugal(place) && !self.is_nested(&values) {
            for id in FIRST_ID..FIRST_ID + 3 {
                let place = Place { name: place.name, id, lists: place.lists + 1, ..inner };
                fields.insert(self.fact(Meaning::Category, place).text(), self.value(&values, place));
            }
        }
        self.trail.truncate(self.trail.len() - usize::from(record.is_some()));
        fields.into()
    }

    /// Whether its type already lies within itself as often as it may.
    fn is_nested(&self, demand: &Demand<'a>) -> bool {
        demand
            .record()
            .is_some_and(|(record, _)| self.trail.iter().filter(|&&it| it == record).count() >= MOST_NESTINGS)
    }

    /// None if the field is left out.
    fn field(&mut self, part: &Part<'a>, place: Place<'_>) -> Option<Value> {
        let pick = place.id as usize + self.variant;
        let demand = Demand::of(self.hints, &part.shapes, pick).or_by_name(part.name, pick);
        let meaning = Meaning::of(part.name, place.owner);
        let is_envelope = place.lists == 0 && place.depth == 1;
        let tells_of_failure =
            meaning == Meaning::Error || (is_envelope && demand.truth() <= -3 && meaning == Meaning::Other);
        let is_spared = match self.condition {
            Condition::Refused if is_envelope && !matches!(meaning, Meaning::Status | Meaning::Message) => {
                !tells_of_failure && part.is_optional.is_some()
            }
            _ if tells_of_failure => true,
            Condition::Sparse if part.is_optional.is_some() => {
                !is_envelope || (self.variant > 0 && meaning != Meaning::Status)
            }
            _ if matches!(meaning, Meaning::NextPage | Meaning::Cursor) => !self.has_more(),
            _ => self.is_nested(&demand) || self.is_frugal(place) || demand.kind() == Some(Kind::Null),
        };
        match is_spared {
            true if demand.is_nullable() => Some(Value::Null),
            true if part.is_optional != Some(false)
                && (demand.kind() != Some(Kind::Null) || part.is_optional.is_some()) =>
            {
                None
            }
            _ => Some(self.value(&demand, place)),
        }
    }

    /// The most constants that one field of these objects is compared with, and so the items that it takes to show all.
    fn variety(&self, shapes: &[ShapeId]) -> usize {
        let demand = Demand::of(self.hints, shapes, 0);
        let count = |part: &Part<'_>| {
            let demand = Demand::of(self.hints, &part.shapes, 0);
            choices::compared(&demand, &[Relation::Equal], demand.kind().unwrap_or(Kind::String)).len() + 1
        };
        let members = shapes.iter().filter_map(|&id| self.hints.shapes.get(id)).map(|shape| shape.one_of.len());
        demand
            .parts()
            .iter()
            .filter(|it| Meaning::of(it.name, "").is_closed())
            .map(count)
            .chain(members)
            .max()
            .unwrap_or(0)
    }

    fn array(&mut self, demand: &Demand<'a>, place: Place<'_>) -> Value {
        let (items, inner) = (demand.items(), Place { depth: place.depth + 1, lists: place.lists + 1, ..place });
        if let places @ [_, ..] = &demand.places()[..] {
            return places.iter().map(|&shape| self.value(&Demand::of(self.hints, &[shape], 0), inner)).collect();
        }
        let sample = Demand::of(self.hints, &items, 0);
        let has_things = matches!(sample.kind(), Some(Kind::Object));
        let (first, length) =
            match self.is_nested(&sample) || self.is_frugal(place) || Meaning::of(place.name, "") == Meaning::Error {
                true => (FIRST_ID, 0),
                false => self.extent(demand, place, has_things),
            };
        // Of a list of unknown things, nothing says that its name is theirs.
        let name = if sample.kind().is_none() && Meaning::of(place.name, "") == Meaning::Other && place.depth <= 2 {
            "data"
        } else {
            place.name
        };
        let item = |id: u64| {
            self.value(&Demand::of(self.hints, &items, id as usize + self.variant), Place { id, name, ..inner })
        };
        (first..first + length as u64).map(item).collect()
    }

    /// The first id of a list, and its length.
    fn extent(&mut self, demand: &Demand<'a>, place: Place<'_>, has_things: bool) -> (u64, usize) {
        let lengths = demand.constants(Relation::Length);
        let asked = |is_index: bool, most: usize| {
            let numbers = lengths.iter().filter(|it| it.is_index == is_index).filter_map(|it| it.value.as_u64());
            numbers.map(|it| it as usize + usize::from(is_index)).filter(|&it| it <= most).max()
        };
        let least = asked(true, LONGEST_LIST).unwrap_or(0);
        if place.lists > 0 || !has_things {
            let turn = place.id as usize + self.variant;
            let is_empty = self.condition == Condition::Empty
                || (turn.is_multiple_of(5) && asked(false, 1).is_some() && place.lists > 0);
            let usual = if place.lists > 0 { INNER_LENGTHS[(turn + 3) % INNER_LENGTHS.len()] } else { 4 };
            let variety =
                if place.lists == 1 && has_things { self.variety(&demand.items()).min(MOST_MESSAGES) } else { 0 };
            let length =
                if is_empty { 0 } else { usual.max(variety).min(if place.lists > 2 { 2 } else { LONGEST_LIST }) };
            return (if place.lists > 0 { place.id % 1_000_000_000 * 100 + 1 } else { FIRST_ID }, length.max(least));
        }
        let usual = if self.page.is_some() { PAGE_LENGTH } else { LIST_LENGTH };
        let wanted =
            usual.max(self.variety(&demand.items()).min(MOST_MESSAGES)).max(asked(false, LONGEST_LIST).unwrap_or(0));
        let full = self.query.size.filter(|_| !self.query.wants_all()).unwrap_or(wanted);
        let (block, length) = match self.page {
            _ if self.condition == Condition::Empty => (0, 0),
            None | Some(Page::First) => (0, full),
            Some(Page::Zero) => (2, full),
            Some(Page::Last) if !self.query.wants_all() => (1, full / 2),
            Some(_) => (3, 0),
        };
        self.lengths = Some((full, length));
        (FIRST_ID + block * IDS_PER_PAGE, length.max(least))
    }

    fn has_more(&self) -> bool {
        matches!(self.page, Some(Page::Zero | Page::First))
            && self.condition != Condition::Empty
            && !self.query.wants_all()
    }

    /// What a field says of the pages.
    fn of_pages(&self, meaning: Meaning, kind: Kind) -> Option<Value> {
        let (full, _) = self.lengths.unwrap_or((self.query.size.unwrap_or(PAGE_LENGTH), 0));
        let (has_more, is_empty) = (self.has_more(), self.condition == Condition::Empty);
        let has_pages = self.page.is_some() && !self.query.wants_all();
        let number = self.page.map_or(1, |page| page as usize);
        let flag = |truth: bool| if kind == Kind::Number { u8::from(truth).into() } else { Value::from(truth) };
        let value = match meaning {
            Meaning::Total if is_empty => 0.into(),
            Meaning::Total if self.lengths.is_some() || has_pages => (full + usize::from(has_pages) * full / 2).into(),
            Meaning::PageCount => (usize::from(!is_empty) + usize::from(has_pages && !is_empty)).into(),
            Meaning::PageNumber => number.into(),
            Meaning::PageSize => full.into(),
            Meaning::Offset => (number.saturating_sub(1) * full).into(),
            Meaning::HasMore => flag(has_more),
            Meaning::IsLast => flag(!has_more),
            Meaning::NextPage | Meaning::Cursor if kind != Kind::String => {
                if kind == Kind::Boolean {
                    has_more.into()
                } else {
                    (2 * usize::from(has_more)).into()
                }
            }
            Meaning::NextPage if has_more => {
                let url = &self.query.url;
                format!("{url}{}cursor=2", if url.contains('?') { '&' } else { '?' }).into()
            }
            Meaning::NextPage | Meaning::Cursor => if has_more { "2" } else { "" }.into(),
            _ => return None,
        };
        choices::as_kind(&value, kind)
    }

    fn scalar(&self, demand: &Demand<'a>, kind: Kind, place: Place<'_>) -> Value {
        let meaning = self.meaning(demand, place);
        let is_allowed = |value: &Value| demand.allowed().is_empty() || demand.allowed().contains(value);
        let given = self.verdict(demand, kind, meaning, place).or_else(|| self.asked_for(kind, meaning, place));
        let paged = || self.of_pages(meaning, kind).filter(|_| place.lists == 0);
        let value = given.or_else(paged).or_else(|| self.constant(demand, kind, meaning, place));
        let value = value.filter(is_allowed).or_else(|| demand.allowed().first().cloned());
        value.unwrap_or_else(|| self.natural(demand, kind, meaning, place))
    }

    /// What the code does with a value counts where its name says little.
    fn meaning(&self, demand: &Demand<'a>, place: Place<'_>) -> Meaning {
        let named = Meaning::of(place.name, place.owner);
        let by_use = demand.uses().find_map(|(made, is_direct)| match (made, named) {
            (Use::Picture, Meaning::Link | Meaning::Other) => Some(Meaning::Picture),
            (Use::Video, Meaning::Link | Meaning::Other) => Some(Meaning::Video),
            (Use::Link, Meaning::Other) => Some(Meaning::Link),
            (Use::Colour, Meaning::Other) => Some(Meaning::Colour),
            (Use::Date, Meaning::Other) if is_direct => Some(Meaning::Moment),
            _ => None,
        });
        let is_bare = place.lists == 0 && words::is_among(place.name, "data result") && self.query.signs_in();
        by_use.unwrap_or(if is_bare { Meaning::Token } else { named })
    }

    /// The value of a field that says how the request went.
    fn verdict(&self, demand: &Demand<'a>, kind: Kind, meaning: Meaning, place: Place<'_>) -> Option<Value> {
        let (is_refused, texts) = (self.condition == Condition::Refused, self.fact(meaning, place).texts);
        let is_outer = place.depth <= 1 || (place.depth == 2 && !place.has_id && meaning == Meaning::Status);
        let is_tested = || !demand.constants(Relation::Equal).is_empty() || kind == Kind::Boolean;
        match meaning {
            Meaning::Error if !is_refused => {
                choices::as_kind(&"".into(), kind).or(choices::as_kind(&"0".into(), kind)).or(Some(false.into()))
            }
            _ if place.lists > 0 || !is_outer || (place.has_id && place.name != "code") => None,
            Meaning::Message | Meaning::Error if kind == Kind::String && !is_tested() => {
                Some(if is_refused { texts.failure } else { texts.success }.into())
            }
            Meaning::Status | Meaning::Message | Meaning::Error => {
                Some(self.chosen(Verdicts::of(demand, place.name, kind)))
            }
            _ if place.name == "result" && is_tested() => Some(self.chosen(Verdicts::of(demand, place.name, kind))),
            _ => None,
        }
    }

    fn chosen(&self, Verdicts { success, failures }: Verdicts) -> Value {
        let failure =
            failures.get(self.variant % failures.len().max(1)).filter(|_| self.condition == Condition::Refused);
        failure.cloned().unwrap_or(success)
    }

    /// A thing has the values that the request gave it, and a list's items belong to what they were sought by.
    fn asked_for(&self, kind: Kind, meaning: Meaning, place: Place<'_>) -> Option<Value> {
        let is_echoed = match meaning {
            Meaning::Token | Meaning::Password => false,
            Meaning::Id => place.name != "id" && (place.lists == 0 || (place.lists == 1 && place.has_id)),
            meaning => place.lists == 0 && !meaning.is_of_pages() && place.depth <= 3,
        };
        choices::as_kind(
            self.query.parameters.get(&words::plain(place.name)).filter(|it| is_echoed && **it != "")?,
            kind,
        )
    }

    /// The items of a list take turns through the constants. A lone thing has the best, until another variant is asked for.
    fn constant(&self, demand: &Demand<'a>, kind: Kind, meaning: Meaning, place: Place<'_>) -> Option<Value> {
        let is_closed = meaning.is_closed() || !demand.allowed().is_empty();
        let relations: &[Relation] = if is_closed {
            &[Relation::Equal, Relation::Bound, Relation::Part]
        } else {
            &[Relation::Equal, Relation::Bound]
        };
        let mut known = choices::compared(demand, relations, kind);
        known.retain(|it| kind != Kind::Boolean && (is_closed || it.is_direct || !it.value.is_string()));
        known.retain(|it| is_closed || it.value.as_f64().is_none_or(|number| number >= 0.0));
        known.sort_by_key(|it| std::cmp::Reverse(it.vote.clamp(-3, 3) / 3 + i32::from(words::mood(&it.text()))));
        let is_key = matches!(meaning, Meaning::Id | Meaning::Token | Meaning::Moment | Meaning::Picture);
        let is_key = is_key
            && !(meaning == Meaning::Id
                && (place.name.ends_with("ode")
                    || place.name.ends_with("ey")
                    || words::has(place.name, "parent pid type status role")));
        let turn = place.id.wrapping_sub(FIRST_ID) as usize % 10_007 + self.variant;
        let has_equal = demand.constants(Relation::Equal).iter().any(|it| !it.value.is_null());
        let index = match (is_closed && has_equal) || !demand.allowed().is_empty() {
            _ if known.is_empty() || is_key => return None,
            // One turn is for a value that the code does not know.
            true => turn % (known.len() + usize::from(demand.allowed().is_empty())),
            false => (turn % 2 == 1).then_some(turn / 2 % known.len())?,
        };
        known.get(index).map(|it| it.value.clone())
    }

    fn natural(&self, demand: &Demand<'a>, kind: Kind, meaning: Meaning, place: Place<'_>) -> Value {
        let is_foreign = meaning == Meaning::Id && place.has_id && place.name != "id" && words::has(place.name, "id");
        let id = if is_foreign { FIRST_ID + (place.id + 1) % 3 } else { place.id };
        let (fact, is_used) =
            (self.fact(meaning, Place { id, ..place }), |made: Use| demand.uses().any(|it| *it.0 == made));
        let mark =
            demand.uses().find_map(
                |(made, is_direct)| if let (Use::Split(mark), true) = (made, is_direct) { Some(&**mark) } else { None },
            );
        match (kind, meaning, mark) {
            (Kind::Boolean, ..) => self.flag(demand, place).into(),
            (Kind::Number, Meaning::Moment, _) if is_used(Use::Seconds) => (fact.moment() / 1000).into(),
            (Kind::Number, ..) => fact.number(),
            _ if demand.uses().any(|it| it == (&Use::Numeric, true)) => fact.number().to_string().into(),
            (_, Meaning::Moment | Meaning::Other, Some(":")) => fact.time("%H:%M").into(),
            (_, Meaning::Moment, Some("T")) => fact.time("%Y-%m-%dT%H:%M:%S").into(),
            (_, Meaning::Moment | Meaning::Day | Meaning::Birthday | Meaning::Token, _) => fact.text().into(),
            (.., Some(mark)) if !fact.text().contains(mark) => {
                format!("{}{mark}{}", fact.text(), Fact { id: id + 1, ..fact }.text()).into()
            }
            _ => fact.text().into(),
        }
    }

    /// Flags take turns through a list, each at its own pace.
    fn flag(&self, demand: &Demand<'a>, place: Place<'_>) -> bool {
        let is_bad = words::has(place.name, BAD_FLAGS) || demand.truth() <= -3;
        let turn = (place.id.wrapping_sub(FIRST_ID) % 10_007) as usize + self.variant;
        let pace = words::hash(place.name) % 2;
        if is_bad { turn % 4 == 3 - 2 * pace as usize } else { (turn >> pace).is_multiple_of(2) }
    }
}
