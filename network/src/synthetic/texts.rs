//! The words that invented answers are made of.

pub struct Texts {
    pub people: &'static [&'static str],
    pub titles: &'static [&'static str],
    pub names: &'static [&'static str],
    pub categories: &'static [&'static str],
    pub sentences: &'static [&'static str],
    pub cities: &'static [&'static str],
    pub streets: &'static [&'static str],
    pub success: &'static str,
    pub failure: &'static str,
}

#[rustfmt::skip]
pub const CHINESE: Texts = Texts {
    people: &["林小雨", "王子涵", "陈思远", "赵一鸣", "刘佳宁", "周文博", "孙若曦"],
    titles: &[
        "清晨的第一杯茶", "山间小路上的风景", "十分钟学会整理书桌", "城市夜色漫步指南", "写给初学者的五个建议", "周末去看海",
        "一碗面的温度", "春天里的读书计划", "老街的新故事", "雨后的植物园", "从零开始练习长跑",
    ],
    names: &["青山", "晨光", "白鹭", "星河", "竹影", "海棠", "云杉", "秋叶", "松涛", "明月", "溪谷", "银杏", "远帆"],
    categories: &["生活", "科技", "旅行", "美食", "运动", "阅读", "音乐"],
    sentences: &[
        "今天天气很好，适合出门走一走，看看路边新开的花。", "把复杂的事情分成几个小步骤，每天做一点，很快就有进展。",
        "这家小店开在巷子深处，来的大多是住在附近的老邻居。", "沿着河边一直向东，半个小时就能看到那座石桥。",
        "好的习惯来自重复，而不是一时的热情。",
    ],
    cities: &["杭州", "成都", "南京", "青岛", "西安"],
    streets: &["文昌路", "春晖街", "望江大道"],
    success: "成功",
    failure: "操作失败，请稍后再试",
};

#[rustfmt::skip]
pub const ENGLISH: Texts = Texts {
    people: &["Ann Rivers", "Ben Okafor", "Chloe Tan", "David Marsh", "Elena Rossi", "Farid Khan", "Grace Lee"],
    titles: &[
        "The first tea of the morning", "Views from a hill path", "A tidy desk in ten minutes", "The city after dark",
        "Five tips for beginners", "A weekend by the sea", "One bowl of noodles", "A reading plan for spring",
        "New tales of an old street", "The garden after rain", "Running from scratch",
    ],
    names: &[
        "Aspen", "Birch", "Cedar", "Dawn", "Ember", "Fern", "Grove", "Harbour", "Iris", "Juniper", "Kestrel", "Lark", "Meadow",
    ],
    categories: &["Life", "Science", "Travel", "Food", "Sport", "Books", "Music"],
    sentences: &[
        "The weather is fine today, and good for a walk past the new flowers.",
        "Split a hard task into small steps, and do one of them each day.",
        "The little shop lies deep in a lane, and most who come there live nearby.",
        "Follow the river east for half an hour, and the stone bridge comes into view.",
        "Good habits come of repetition, and not of one day's zeal.",
    ],
    cities: &["Leeds", "Porto", "Osaka", "Denver", "Perth"],
    streets: &["Mill Road", "Park Lane", "River Street"],
    success: "OK",
    failure: "The request failed. Try again later.",
};
