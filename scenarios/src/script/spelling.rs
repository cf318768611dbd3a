//! How commands are written in YAML, and what is said when one is miswritten.

use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Command, LaunchApp};

/// The known word that a miswritten one is most like.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    let likeness = |name: &str| strsim::jaro_winkler(&name.to_lowercase(), &word.to_lowercase());
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}

pub(crate) fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    format!("there is no {what} `{word}`; did you mean `{}`?", nearest(word, known))
}

/// Adds the nearest valid word to serde's ``unknown field `txet`, expected one of text, id at line 4``.
pub(super) fn with_suggestion(message: String) -> String {
    let suggest = || {
        let (_, rest) = message.split_once("unknown field `").or_else(|| message.split_once("unknown variant `"))?;
        let (word, rest) = rest.split_once('`')?;
        let listed = rest.split(" at line").next()?.split(|c: char| !c.is_alphanumeric() && c != '_');
        let known = listed.filter(|word| !["", "expected", "one", "of", "or"].contains(word));
        Some(format!("{message}; did you mean `{}`?", nearest(word, known)))
    };
    suggest().unwrap_or(message)
}

/// Lets a struct with `#[serde(remote = "Self")]` also be written as one string, which stands for one of its fields.
macro_rules! shorthand {
    ($type:ident, $field:ident, $expecting:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match *self == (Self { $field: self.$field.clone(), ..Self::default() }) {
                    true => self.$field.serialize(serializer),
                    false => Self::serialize(self, serializer),
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct TextOrKeys;

                impl<'de> serde::de::Visitor<'de> for TextOrKeys {
                    type Value = $type;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str($expecting)
                    }

                    fn visit_str<E: serde::de::Error>(self, text: &str) -> Result<$type, E> {
                        Ok($type { $field: Some(text.to_owned()), ..Default::default() })
                    }

                    fn visit_map<A: serde::de::MapAccess<'de>>(self, map: A) -> Result<$type, A::Error> {
                        $type::deserialize(serde::de::value::MapAccessDeserializer::new(map))
                    }
                }

                let value = deserializer.deserialize_any(TextOrKeys)?;
                value.mistake().map_or(Ok(value), |mistake| Err(serde::de::Error::custom(mistake)))
            }
        }
    };
}
pub(super) use shorthand;

/// Spells the commands: the ones that stand alone, and the ones that take a value.
macro_rules! spellings {
    (alone { $($word:literal => $alone:ident,)* } valued { $($key:literal => $valued:ident,)* }) => {
        pub(super) const NAMES: &[&str] = &[$($word,)* $($key,)*];

        impl Command {
            /// The command's word in a script.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$alone => $word,)*
                    $(Self::$valued(_) => $key,)*
                }
            }

            fn alone(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$alone),)*
                    "launchApp" => Some(Self::LaunchApp(LaunchApp::default())),
                    _ => None,
                }
            }

            fn read_value<'de, A: MapAccess<'de>>(key: &str, map: &mut A) -> Result<Option<Self>, A::Error> {
                Ok(match key {
                    $($key => Some(Self::$valued(map.next_value()?)),)*
                    _ => None,
                })
            }

            fn write_value<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
                match self {
                    $(Self::$valued(value) => map.serialize_entry($key, value),)*
                    _ => Ok(()),
                }
            }
        }
    };
}

spellings! {
    alone {
        "stopApp" => StopApp,
        "clearState" => ClearState,
        "back" => Back,
        "home" => Home,
        "wake" => Wake,
        "hideKeyboard" => HideKeyboard,
        "eraseText" => EraseText,
        "scroll" => Scroll,
    }
    valued {
        "launchApp" => LaunchApp,
        "openLink" => OpenLink,
        "tapOn" => TapOn,
        "doubleTapOn" => DoubleTapOn,
        "longPressOn" => LongPressOn,
        "inputText" => InputText,
        "swipe" => Swipe,
        "fling" => Fling,
        "drag" => Drag,
        "pinch" => Pinch,
        "scrollUntilVisible" => ScrollUntilVisible,
        "pressKey" => PressKey,
        "wait" => Wait,
        "extendedWaitUntil" => WaitUntil,
        "setOrientation" => SetOrientation,
        "setDarkMode" => SetDarkMode,
        "setLanguage" => SetLanguage,
        "setNetwork" => SetNetwork,
        "systemEvent" => SystemEvent,
        "switchApp" => SwitchApp,
        "revokePermission" => RevokePermission,
        "assertVisible" => AssertVisible,
        "assertNotVisible" => AssertNotVisible,
        "assertScreenshot" => AssertScreenshot,
        "runFlow" => RunFlow,
        "repeat" => Repeat,
    }
}

impl Serialize for Command {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if Self::alone(self.name()).as_ref() == Some(self) {
            return serializer.serialize_str(self.name());
        }
        let mut map = serializer.serialize_map(Some(1))?;
        self.write_value(&mut map)?;
        map.end()
    }
}

impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(CommandVisitor)
    }
}

struct CommandVisitor;

fn misused<E: de::Error>(word: &str, advice: &str) -> E {
    // A full-width colon, or one with no space after it, makes one word of a command and its value.
    let command = word.split([':', '：']).next().unwrap_or(word).trim();
    match NAMES.contains(&command) {
        true if command != word => E::custom(format!("write `{command}: `, with an ASCII colon and a space")),
        true => E::custom(format!("`{word}` {advice}")),
        false => E::custom(unknown("command", command, NAMES.iter().copied())),
    }
}

impl<'de> Visitor<'de> for CommandVisitor {
    type Value = Command;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a command, such as `back` or `tapOn: Sign in`")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Command, E> {
        Command::alone(word).ok_or_else(|| misused(word, "needs a value, after a colon and a space"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Command, A::Error> {
        let key: String = map.next_key()?.ok_or_else(|| de::Error::custom("a step is empty"))?;
        let command = Command::read_value(&key, &mut map)?.ok_or_else(|| misused(&key, "takes no value"))?;
        if let Some(extra) = map.next_key::<String>()? {
            let advice = format!("`{extra}` stands beside `{key}`; indent it further, or start a new step with `-`");
            return Err(de::Error::custom(advice));
        }
        command.mistake().map_or(Ok(command), |mistake| Err(de::Error::custom(format!("`{key}`: {mistake}"))))
    }
}
