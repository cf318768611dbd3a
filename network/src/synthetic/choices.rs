//! Which of the constants that the code knows a value is given.

use serde_json::Value;

use super::demand::{Compared, Demand};
use crate::hints::{Kind, Relation};
use crate::words;

/// What servers say for success, the likeliest first.
const SUCCESS: &str = "200 0 true success ok 20000 10000 00000 000000 0000 1000 2000 1";
/// A vote that only a test of a plain outcome gives.
const PLAIN_VOTE: i32 = 3;

/// A constant as a value of this kind, if it can be one.
pub fn as_kind(value: &Value, kind: Kind) -> Option<Value> {
    match (value, kind) {
        _ if Kind::of(value) == kind => Some(value.clone()),
        (Value::Number(_) | Value::Bool(_), Kind::String) => Some(value.to_string().into()),
        (Value::String(text), Kind::Number | Kind::Boolean) => {
            serde_json::from_str(text).ok().filter(|it| Kind::of(it) == kind)
        }
        _ => None,
    }
}

/// The constants of some relations that a value of this kind may be.
pub fn compared(demand: &Demand<'_>, relations: &[Relation], kind: Kind) -> Vec<Compared> {
    let (mut found, allowed): (Vec<Compared>, _) = (Vec::new(), demand.allowed());
    for each in relations.iter().flat_map(|&relation| demand.constants(relation)) {
        let Some(value) = as_kind(&each.value, kind).filter(|it| allowed.is_empty() || allowed.contains(it)) else {
            continue;
        };
        match found.iter_mut().find(|known| known.value == value) {
            Some(known) => known.vote += each.vote,
            None if kind != Kind::String || each.is_text() || !each.value.is_string() => {
                found.push(Compared { value, ..each })
            }
            None => {}
        }
    }
    let rest: Vec<&Value> = allowed.iter().filter(|value| found.iter().all(|known| known.value != **value)).collect();
    found.extend(rest.into_iter().map(|it| Compared {
        value: it.clone(),
        vote: 0,
        is_own: false,
        is_direct: true,
        is_index: false,
    }));
    found
}

/// What a constant says by itself: above zero for success, and below zero for failure.
fn repute(constant: &Compared) -> i32 {
    let text = constant.text().to_lowercase();
    let is_error_number = text.parse::<i64>().is_ok_and(|it| it < 0 || (400..600).contains(&it));
    match words::mood(&text) {
        _ if text == "1" => 0,
        _ if words::is_among(&text, SUCCESS) => 2,
        _ if is_error_number || text == "false" => -2 * PLAIN_VOTE,
        mood => 2 * PLAIN_VOTE * i32::from(mood),
    }
}

/// The values of a field that says how a request went.
pub struct Verdicts {
    pub success: Value,
    pub failures: Vec<Value>,
}

impl Verdicts {
    pub fn of(demand: &Demand<'_>, name: &str, kind: Kind) -> Self {
        let mut known = compared(demand, &[Relation::Equal, Relation::Bound], kind);
        let falsy = if kind == Kind::String { "".into() } else { as_kind(&"0".into(), kind).unwrap_or(false.into()) };
        if demand.truth() <= -PLAIN_VOTE && known.is_empty() {
            known.push(Compared { value: falsy, vote: PLAIN_VOTE, is_own: true, is_direct: true, is_index: false });
        }
        let score = |it: &Compared| it.vote + repute(it);
        let order = |it: &Compared| SUCCESS.split(' ').position(|usual| usual == it.text()).unwrap_or(usize::MAX);
        // Of `code >= 200 && code < 300`, both ends get a vote.
        let rank = |it: &&Compared| {
            (it.is_own && score(it) > 0, it.is_direct && score(it) > 0, score(it), std::cmp::Reverse(order(it)))
        };
        let best = known
            .iter()
            .filter(|it| score(it) >= 0)
            .max_by_key(rank)
            .or(known.first().filter(|_| !demand.allowed().is_empty()));
        let unknown = |texts: &str| {
            let mut values = texts.split(' ').filter_map(|text| as_kind(&text.into(), kind));
            values.find(|value| known.iter().all(|it| it.value != *value)).filter(|_| demand.allowed().is_empty())
        };
        let usual = if words::plain(name).starts_with("err") || words::has(name, "ret") {
            "0 200 true"
        } else if kind == Kind::String && !words::has(name, "code") {
            "success ok"
        } else {
            SUCCESS
        };
        let success = best.map(|it| it.value.clone()).or_else(|| unknown(usual)).unwrap_or(true.into());
        let mut others: Vec<&Compared> = known.iter().filter(|it| it.value != success).collect();
        others.sort_by_key(|it| score(it));
        let failures =
            unknown("500 -1 false").into_iter().chain(others.into_iter().map(|it| it.value.clone())).collect();
        Self { success, failures }
    }
}
