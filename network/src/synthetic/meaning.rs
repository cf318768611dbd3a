//! What a field's name says of its value.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::words;

/// How many names are remembered with their meanings.
const MOST_KNOWN: usize = 50_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Id,
    /// It says whether a request succeeded, or in which state a thing is.
    Status,
    /// It is one of a few kinds.
    Category,
    Message,
    Error,
    Token,
    Password,
    Picture,
    Video,
    Audio,
    Link,
    Socket,
    Moment,
    Day,
    Birthday,
    Duration,
    Person,
    Account,
    Name,
    Title,
    Text,
    Markup,
    Lyrics,
    Phone,
    Email,
    Address,
    City,
    Price,
    Rating,
    Percent,
    Count,
    Rank,
    Size,
    Age,
    Year,
    Month,
    Latitude,
    Longitude,
    Colour,
    Version,
    Answer,
    Total,
    PageCount,
    PageNumber,
    PageSize,
    Offset,
    HasMore,
    IsLast,
    NextPage,
    Cursor,
    Other,
}

use Meaning::*;

/// By the whole name, without case or separators.
#[rustfmt::skip]
const NAMES: &[(Meaning, &str)] = &[
    (Total, "total totalcount totalelements totalitems totalrecords totalrows totalsize totalnum totalresults recordcount"),
    (PageCount, "pages pagecount totalpage totalpages pagetotal lastpage maxpage paginationpagecount"),
    (PageNumber, "page pageno pagenum pagenumber pageindex current currentpage curpage currpage"),
    (PageSize, "pagesize limit perpage"),
    (Offset, "offset"),
    (HasMore, "hasmore more hasnext hasnextpage hasmoredata ismore"),
    (IsLast, "over isend islast last islastpage nomore isover"),
    (NextPage, "next nexturl nextpage nextpageurl nextlink"),
    (Cursor, "cursor nextcursor nexttoken nextpagetoken nextoffset endcursor"),
    (Status, "code status state ret retcode errno errcode errorcode resultcode statuscode returncode respcode rc success issuccess ok succeed successful flag infocode bizcode"),
    (Error, "error errors err exception errmsg errormsg errormessage errordescription"),
    (Message, "msg message retmsg resultmsg statusmessage"),
    (Person, "nickname nick realname author fullname firstname lastname displayname authorname artist singer teacher owner creator sender receiver"),
    (Account, "username account login loginname"),
    (Token, "key apikey accesskey sessionid authorization"),
    (Birthday, "birthday birthdate dateofbirth birth"),
];

/// By the last word of the name.
#[rustfmt::skip]
const ENDINGS: &[(Meaning, &str)] = &[
    (Id, "id uid uuid guid pid cid mid oid no sn slug key code hash"),
    (Status, "status state"),
    (Category, "type kind category level role gender sex mode grade priority tag label genre unit channel"),
    (Token, "token cookie secret jwt ticket session signature sign"),
    (Password, "password pwd passwd"),
    (Picture, PICTURES),
    (Video, "video"),
    (Audio, "audio voice sound"),
    (Link, "url uri link href website homepage src path"),
    (Birthday, "birthday"),
    (Moment, "time at timestamp datetime deadline created updated modified expires expire expiry"),
    (Day, "date day"),
    (Duration, "duration minute second hour dt"),
    (Person, "user author nickname by"),
    (Name, "name"),
    (Title, "title subject headline keyword word question subtitle"),
    (Markup, "html"),
    (Lyrics, "lyric lrc"),
    (Text, "content desc description summary text body intro introduction remark note comment detail message msg bio reason brief analysis explanation"),
    (Phone, "phone mobile tel telephone"),
    (Email, "email mail"),
    (Address, "address addr location place"),
    (City, "city province district region area country county"),
    (Price, "price amount cost fee money balance salary rent"),
    (Rating, "rating star score"),
    (Percent, "percent percentage progress rate ratio humidity"),
    (Count, "count cnt num number total quantity qty stock like view sale point coin"),
    (Rank, "rank index order sort position seq"),
    (Size, "width height size"),
    (Age, "age temperature temp"),
    (Year, "year"),
    (Month, "month"),
    (Latitude, "lat latitude"),
    (Longitude, "lng lon longitude"),
    (Colour, "color colour"),
    (Version, "version"),
    (Answer, "answer"),
];

const PICTURES: &str =
    "avatar image img pic picture photo icon cover thumb thumbnail logo banner poster portrait face background";

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|_| !word.ends_with("ss") && !word.ends_with("us")).unwrap_or(word)
}

/// Whether a name is that of several things.
pub fn is_plural(name: &str) -> bool {
    words::split(name).last().is_some_and(|last| singular(last) != last || words::is_among(last, "list array children"))
}

impl Meaning {
    /// `owner` is the name of what holds the field.
    pub fn of(name: &str, owner: &str) -> Self {
        thread_local! {
            /// Every item of a list has the same fields, and each name is held against hundreds of words.
            static KNOWN: RefCell<FxHashMap<u64, Meaning>> = RefCell::default();
        }
        let key = words::hash(name) ^ words::hash(owner).rotate_left(1);
        KNOWN.with_borrow_mut(|known| {
            if known.len() > MOST_KNOWN {
                known.clear();
            }
            *known.entry(key).or_insert_with(|| Self::read(name, owner))
        })
    }

    fn read(name: &str, owner: &str) -> Self {
        let (plain, mut parts) = (words::plain(name), words::split(name));
        if let Some((meaning, _)) = NAMES.iter().find(|(_, names)| words::is_among(&plain, names)) {
            return *meaning;
        }
        parts.pop_if(|last| words::is_among(last, "list array str string"));
        let last = parts.last().map_or("", |last| last);
        let by_word = ENDINGS
            .iter()
            .find(|(_, endings)| words::is_among(last, endings) || words::is_among(singular(last), endings));
        // Some servers write `createtime` and `headimgurl`.
        let by_letters = || {
            ENDINGS
                .iter()
                .find(|(_, endings)| endings.split(' ').any(|it| (it.len() >= 4 || it == "url") && last.ends_with(it)))
        };
        let mentions = |text: &str, list: &str| list.split(' ').any(|word| text.to_lowercase().contains(word));
        let is_in = |list: &str| mentions(name, list) || (parts.len() == 1 && mentions(owner, list));
        match by_word.or_else(by_letters).map_or(Other, |(meaning, _)| *meaning) {
            Link if mentions(name, PICTURES) => Picture,
            Link if is_in("video play stream") => Video,
            Link if is_in("audio music song voice sound mp3") => Audio,
            Link if words::has(name, "ws wss socket") => Socket,
            Link | Other if words::has(owner, PICTURES) && parts.len() == 1 => Picture,
            Name if is_in("user author member owner person student teacher doctor profile contact artist friend") => {
                Person
            }
            Name if is_in("city province district region") => City,
            Name if is_in("category type tag tab chapter channel group class") => Category,
            Count if mentions(name, "phone mobile") => Phone,
            meaning => meaning,
        }
    }

    /// Whether the code's constants are all that such a field is likely to hold.
    pub fn is_closed(self) -> bool {
        matches!(self, Status | Category | Other | Answer)
    }

    pub fn is_of_pages(self) -> bool {
        matches!(self, Total | PageCount | PageNumber | PageSize | Offset | HasMore | IsLast | NextPage | Cursor)
    }

    /// Whether a field of which no type is known is a number.
    pub fn is_number(self) -> bool {
        matches!(self, Id | Status | Duration | Price | Rating | Percent | Count | Rank | Size | Age | Year | Month)
            || matches!(self, Latitude | Longitude | Total | PageCount | PageNumber | PageSize | Offset)
    }
}
