//! What a request asks for: which thing, which page, and with which values.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Request, words};

/// The id of the first thing in every list, and so of the user too. A smaller number in a path is no id of ours.
pub const FIRST_ID: u64 = 101;
/// A page that is asked to hold more than this holds all there is.
const LARGEST_PAGE: u64 = 40;
/// The largest whole number that an app can hold exactly.
const LARGEST_NUMBER: u64 = (1 << 53) - 1;

const PAGES: &str = "page p pn pageno pagenum pagenumber pageindex current currentpage curpage currpage pageid";
const OFFSETS: &str = "offset start skip startindex";
const SIZES: &str = "size pagesize limit perpage rows ps num count pagecount maxresults";
const CURSORS: &str = "cursor after before lastid maxid minid sinceid beforeid afterid nexttoken pagetoken next marker";

#[derive(Debug, Default)]
pub struct Query {
    pub url: String,
    /// The words of the path.
    pub topic: String,
    /// By their names without case or separators.
    pub parameters: BTreeMap<String, Value>,
    /// The thing that it is about.
    pub id: Option<u64>,
    pub page: Option<Page>,
    /// A small number in the path, which is a page if the answer has pages.
    pub path_number: Option<u64>,
    pub size: Option<usize>,
    pub is_post: bool,
    /// The start of the device's day, in milliseconds since the epoch.
    pub day_ms: i64,
}

/// There are two pages, since an app may count them from 0 or from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Zero,
    First,
    Last,
    Beyond,
}

impl Page {
    pub fn numbered(number: u64) -> Self {
        [Self::Zero, Self::First, Self::Last].get(number as usize).copied().unwrap_or(Self::Beyond)
    }
}

pub fn number(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok()).map(|number| number.min(LARGEST_NUMBER))
}

impl Query {
    pub fn of(request: &Request) -> Self {
        const DAY_MS: i64 = 86_400_000;
        let asked = request.parameters();
        let is_id = |name: &str| words::split(name).last().is_some_and(|last| words::is_among(last, "id uid mid"));
        let ids = asked.iter().filter(|(name, _)| is_id(name) && !words::has(name, "user"));
        let named_id = asked.get("id").into_iter().chain(ids.map(|(_, value)| value)).find_map(number);
        let parameters: BTreeMap<String, Value> =
            asked.iter().map(|(name, it)| (words::plain(name), it.clone())).collect();
        let find = |names: &'static str| names.split(' ').filter_map(|name| parameters.get(name));
        let segments: Vec<&str> = request.path().split('/').skip(3).collect();
        let numbered = |at: usize| number(&segments[at].split('.').next()?.into());
        let small = (0..segments.len()).rfind(|&at| numbered(at).is_some_and(|number| number < FIRST_ID - 1));
        let size = find(SIZES).find_map(number).filter(|&size| size > 0);
        // Of `/1/20`, the second is the page's size.
        let (small, size) = match small.and_then(|at| Some((numbered(at.checked_sub(1)?)?, numbered(at)?))) {
            Some((page, size)) if page < 10 && size >= 5 => (small.map(|at| at - 1), Some(size)),
            _ => (small, size),
        };
        let follows_list = small.is_some_and(|at| at > 0 && words::has(segments[at - 1], "list page pages query"));
        let is_given =
            |value: &&Value| !matches!(value.to_string().trim_matches('"'), "" | "0" | "-1" | "null" | "undefined");
        let by_offset = find(OFFSETS).find_map(number).filter(|&offset| offset < 10_000).map(|offset| {
            let size = size.unwrap_or(10);
            if offset <= 1 {
                Page::First
            } else if offset <= size + 1 {
                Page::Last
            } else {
                Page::Beyond
            }
        });
        let page = find(CURSORS).find(is_given).map(|_| Page::Last);
        let page = page.or(find(PAGES).find_map(number).map(Page::numbered)).or(by_offset);
        Self {
            url: request.url.clone(),
            topic: segments.join(" "),
            id: (0..segments.len()).rev().filter_map(numbered).find(|&id| id >= FIRST_ID).or(named_id),
            page: page.or(small.filter(|_| follows_list).and_then(numbered).map(Page::numbered)),
            path_number: small.and_then(numbered),
            size: size.map(|size| size as usize),
            is_post: request.method == "POST",
            day_ms: request.time_ms - request.time_ms.rem_euclid(DAY_MS),
            parameters,
        }
    }

    /// Whether it asks for more than a page could hold.
    pub fn wants_all(&self) -> bool {
        self.size.is_some_and(|size| size as u64 > LARGEST_PAGE)
    }

    pub fn signs_in(&self) -> bool {
        ["login", "signin", "register", "signup", "auth", "session"]
            .iter()
            .any(|it| words::plain(&self.topic).contains(it))
    }
}
