//! All that is asked of one value, gathered from the shapes that it has and those that it is handed on to.

use serde_json::Value;

use crate::hints::{Certainty, Hints, Kind, Relation, Shape, ShapeId, Use};

const MOST_SHAPES: usize = 160;
/// How many times a value is followed from one variable to the next.
const MOST_HOPS: u8 = 4;

#[derive(Clone)]
pub struct Demand<'h> {
    hints: &'h Hints,
    /// Each with the hops that led to it. Those that it is declared to have come first, with none.
    shapes: Vec<(ShapeId, u8)>,
    /// It is a whole body, which is a text whatever else it is.
    is_body: bool,
}

/// A field that is asked for.
pub struct Part<'h> {
    pub name: &'h str,
    pub shapes: Vec<ShapeId>,
    /// Whether its types let it be absent; none if no type has it.
    pub is_optional: Option<bool>,
}

/// A constant that a value is compared with.
#[derive(Debug, Clone)]
pub struct Compared {
    pub value: Value,
    /// The votes of all the tests.
    pub vote: i32,
    /// A test is made of this endpoint's answer, and not only of its type.
    pub is_own: bool,
    /// A test is made of the value itself, and not only of a variable that others flow to as well.
    pub is_direct: bool,
    /// It is no test, but the place of an element that is read.
    pub is_index: bool,
}

impl Compared {
    pub fn text(&self) -> String {
        self.value.as_str().map_or(self.value.to_string(), str::to_owned)
    }

    /// Whether it is a text that says something.
    pub fn is_text(&self) -> bool {
        self.value.as_str().is_some_and(|text| !matches!(text.trim(), "" | "null" | "undefined" | "{}" | "[]"))
    }
}

impl<'h> Demand<'h> {
    /// `pick` chooses among the members of a union that would do equally well.
    pub fn of(hints: &'h Hints, seeds: &[ShapeId], pick: usize) -> Self {
        Self { hints, shapes: Vec::new(), is_body: false }.gathered(seeds, pick)
    }

    pub fn of_body(hints: &'h Hints, seeds: &[ShapeId]) -> Self {
        Self::of_message(hints, seeds, 0)
    }

    pub fn of_message(hints: &'h Hints, seeds: &[ShapeId], pick: usize) -> Self {
        Self { hints, shapes: Vec::new(), is_body: true }.gathered(seeds, pick)
    }

    fn gathered(mut self, seeds: &[ShapeId], pick: usize) -> Self {
        seeds.iter().for_each(|&seed| self.add(seed, 0));
        self.add_flows();
        let mut next = 0;
        while let Some(&(id, hops)) = self.shapes.get(next) {
            if let Some(member) = self.member_of(&self.hints.shapes[id].one_of, pick) {
                self.add(member, hops);
                self.add_flows();
            }
            next += 1;
        }
        self.shapes.sort_by_key(|&(_, hops)| hops);
        self
    }

    fn add(&mut self, id: ShapeId, hops: u8) {
        let Some(shape) = self.hints.shapes.get(id) else { return };
        let is_full = self.shapes.len() >= MOST_SHAPES;
        match self.shapes.iter_mut().find(|(known, _)| *known == id) {
            Some((_, known)) if *known <= hops => return,
            Some((_, known)) => *known = hops,
            None if is_full => return,
            None => self.shapes.push((id, hops)),
        }
        shape.types.iter().for_each(|&declared| self.add(declared, hops));
        // What is done with a text that holds a body's JSON is done with the body.
        shape
            .encoded
            .into_iter()
            .filter(|_| self.is_body)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| self.add(it, hops));
    }

    fn add_flows(&mut self) {
        let mut next = 0;
        while let Some(&(id, hops)) = self.shapes.get(next) {
            self.hints.shapes[id]
                .flows
                .iter()
                .filter(|_| hops < MOST_HOPS)
                .for_each(|&place| self.add(place, hops + 1));
            next += 1;
        }
    }

    /// The member of a union that fits the rest. With nothing to fit, one with fields or items comes first.
    fn member_of(&self, members: &[ShapeId], pick: usize) -> Option<ShapeId> {
        members.first()?;
        let kind_of = |&member: &ShapeId| {
            let mut alone = Self { shapes: Vec::new(), is_body: false, ..*self };
            alone.add(member, 0);
            (member, alone.kind())
        };
        let kinds: Vec<(ShapeId, Option<Kind>)> = members.iter().map(kind_of).collect();
        let (known, has) = (self.kind(), |kind| kinds.iter().any(|it| it.1 == kind));
        if known.is_some() && !has(known) && has(None) {
            return None;
        }
        let preferred = [known, Some(Kind::Array), Some(Kind::Object)].into_iter().flatten().find(|&it| has(Some(it)));
        // `===` tells 0 from '0', so of `string | number` it is what the code compares with.
        let compared = || {
            let constants = self.constants(Relation::Equal).into_iter().filter(|it| has(Some(Kind::of(&it.value))));
            constants.max_by_key(|it| it.vote).map(|it| Kind::of(&it.value))
        };
        let kind = preferred.or_else(compared).or_else(|| kinds.first().filter(|_| !has(None))?.1);
        let fitting: Vec<ShapeId> = kinds.iter().filter(|it| it.1 == kind).map(|it| it.0).collect();
        fitting.get(pick % fitting.len().max(1)).copied()
    }

    fn all(&self) -> impl Iterator<Item = (&'h Shape, u8)> {
        self.shapes.iter().map(|&(id, hops)| (&self.hints.shapes[id], hops))
    }

    /// The kind for which there is the best evidence, and how good that is.
    pub fn evidence(&self) -> Option<(Kind, Certainty)> {
        let rank = |(shape, hops): (&Shape, u8)| {
            let (kind, certainty) = shape.kind.filter(|(kind, _)| !(self.is_body && *kind == Kind::String))?;
            let certainty = match (kind, hops) {
                (Kind::Null, 0) => Certainty::Guessed,
                (Kind::Null, _) => return None,
                (_, 0) => certainty,
                _ => certainty.min(Certainty::Used),
            };
            // A mere cast to `Record` says less than a field that is read.
            let is_bare = kind == Kind::Object && shape.fields.is_empty();
            Some(((certainty, !is_bare), kind))
        };
        let ranked: Vec<_> = self.all().filter_map(rank).collect();
        ranked.into_iter().rev().max_by_key(|(rank, _)| *rank).map(|((certainty, _), kind)| (kind, certainty))
    }

    pub fn kind(&self) -> Option<Kind> {
        self.evidence().map(|(kind, _)| kind)
    }

    pub fn is_declared_text(&self) -> bool {
        self.all().any(|(shape, hops)| hops == 0 && shape.kind == Some((Kind::String, Certainty::Declared)))
    }

    /// Whether a declaration lets it be null, and none that comes before forbids that.
    pub fn is_nullable(&self) -> bool {
        let says =
            |(shape, _): &(&Shape, u8)| shape.is_nullable || matches!(shape.kind, Some((_, Certainty::Declared)));
        self.all().filter(|(_, hops)| *hops == 0).find(says).is_some_and(|(shape, _)| shape.is_nullable)
    }

    /// The class or interface that it is, with that one's name.
    pub fn record(&self) -> Option<(ShapeId, &'h str)> {
        self.shapes.iter().find_map(|&(id, _)| Some((id, self.hints.shapes[id].name.as_deref()?)))
    }

    /// The fields of its types, then those that are only read. A type that it is merely handed to adds none to its own.
    pub fn parts(&self) -> Vec<Part<'h>> {
        let nearest = self.all().find(|(shape, _)| shape.name.is_some()).map(|(_, hops)| hops);
        let counts = |(shape, hops): &(&Shape, u8)| {
            shape.kind.is_none_or(|(kind, _)| kind != Kind::Array) && nearest.is_none_or(|nearest| *hops <= nearest)
        };
        let (declared, read): (Vec<_>, Vec<_>) = self.all().filter(counts).partition(|(shape, _)| shape.name.is_some());
        let mut parts: Vec<Part<'h>> = Vec::new();
        for (shape, field) in
            declared.into_iter().chain(read).flat_map(|(it, _)| it.fields.iter().map(move |field| (it, field)))
        {
            let at = parts.iter().position(|part| part.name == field.name).unwrap_or_else(|| {
                parts.push(Part { name: &field.name, shapes: Vec::new(), is_optional: None });
                parts.len() - 1
            });
            parts[at].shapes.push(field.shape);
            if shape.name.is_some() {
                parts[at].is_optional = Some(parts[at].is_optional.unwrap_or(true) && field.is_optional);
            }
        }
        let values = self.items();
        parts.iter_mut().filter(|part| part.is_optional.is_none()).for_each(|part| part.shapes.extend(&values));
        parts
    }

    /// The shapes of a tuple's places.
    pub fn places(&self) -> Vec<ShapeId> {
        let tuple = self.all().find(|(shape, _)| shape.name.is_some() && matches!(shape.kind, Some((Kind::Array, _))));
        tuple.map(|(shape, _)| shape.fields.iter().map(|field| field.shape).collect()).unwrap_or_default()
    }

    pub fn items(&self) -> Vec<ShapeId> {
        let own = self.kind();
        let fits = |shape: &Shape| shape.kind.is_none_or(|(kind, it)| Some(kind) == own || it == Certainty::Guessed);
        self.all().filter(|(shape, _)| fits(shape)).filter_map(|(shape, _)| shape.item).collect()
    }

    pub fn encoded(&self) -> Vec<ShapeId> {
        self.all().filter(|(_, hops)| *hops <= 1).filter_map(|(shape, _)| shape.encoded).collect()
    }

    /// The constants that its type allows; none if it allows any.
    pub fn allowed(&self) -> &'h [Value] {
        let kind = self.kind();
        let fits = |shape: &&Shape| shape.allowed.first().is_some_and(|first| Some(Kind::of(first)) == kind);
        self.all().map(|(shape, _)| shape).find(fits).map_or(&[], |shape| &shape.allowed)
    }

    /// Each with whether it is made of the value itself.
    pub fn uses(&self) -> impl Iterator<Item = (&'h Use, bool)> {
        self.all().flat_map(|(shape, hops)| shape.uses.iter().map(move |made| (made, hops == 0)))
    }

    pub fn constants(&self, relation: Relation) -> Vec<Compared> {
        let (mut found, mut counted): (Vec<Compared>, Vec<(u32, &Value)>) = (Vec::new(), Vec::new());
        for (shape, hops) in self.all() {
            for test in shape.comparisons.iter().filter(|test| test.relation == relation) {
                let at = found.iter().position(|it| it.value == test.value).unwrap_or_else(|| {
                    found.push(Compared {
                        value: test.value.clone(),
                        vote: 0,
                        is_own: false,
                        is_direct: false,
                        is_index: false,
                    });
                    found.len() - 1
                });
                if test.vote != 0 && !counted.contains(&(test.site, &test.value)) {
                    counted.push((test.site, &test.value));
                    found[at].vote += i32::from(test.vote);
                }
                found[at].is_own |= shape.is_own;
                found[at].is_direct |= hops == 0;
                found[at].is_index |= test.site == 0;
            }
        }
        found
    }

    /// How much better things go if it is truthy.
    pub fn truth(&self) -> i32 {
        let when_absent = self.constants(Relation::Equal).into_iter().filter(|it| it.value.is_null());
        self.constants(Relation::Truth).iter().map(|it| it.vote).sum::<i32>()
            - when_absent.map(|it| it.vote).sum::<i32>()
    }

    /// The same, with what the rest of the code knows of fields of this name, where that is more.
    pub fn or_by_name(self, name: &str, pick: usize) -> Self {
        let Some(named) = self.hints.by_name.get(name) else { return self };
        let is_vague = crate::words::is_among(name, "data result body value item content info response res list items");
        let says_more = |other: &Self| match (self.evidence(), other.kind()) {
            (None, Some(_)) => true,
            (Some((Kind::Object, _)), Some(Kind::Object)) => self.parts().is_empty() && !other.parts().is_empty(),
            (Some((Kind::Array, _)), Some(Kind::Array)) => Self::of(self.hints, &self.items(), 0).kind().is_none(),
            _ => false,
        };
        let namesakes = named.iter().take(if is_vague { 1 } else { named.len() });
        let is_wanting = self.record().is_none() && matches!(self.kind(), None | Some(Kind::Object | Kind::Array));
        let other = namesakes.filter(|_| is_wanting).find(|&&id| says_more(&Self::of(self.hints, &[id], pick)));
        let mut widened = self.clone();
        // Tests of a field of some unknown object count for any field of that name.
        widened.add(other.copied().unwrap_or(named[0]), if other.is_some() { 1 } else { MOST_HOPS });
        widened.add_flows();
        widened.shapes.sort_by_key(|&(_, hops)| hops);
        let keeps_kind = other.is_some()
            || (widened.kind() == self.kind() && !matches!(self.kind(), Some(Kind::Object | Kind::Array)));
        if keeps_kind { widened } else { self }
    }
}
