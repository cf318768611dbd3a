//! Short names for components, such as `ref7`, and the targets that they stand for in steps.

use std::collections::HashMap;
use std::sync::Arc;

use hapscope_datahub::Screen;
use hapscope_runner::{Error, Result};
use hapscope_scenarios::{Command, Selector};
use serde_json::Value;

use crate::wording::named;

/// The keys under which a target is touched or seen in one spot, so that the words in it will do for it.
const SPOT_KEYS: [&str; 6] = ["tapOn", "doubleTapOn", "longPressOn", "assertVisible", "assertNotVisible", "element"];
/// The other keys whose value is a target.
const AREA_KEYS: [&str; 10] =
    ["into", "from", "target", "visible", "notVisible", "below", "above", "leftOf", "rightOf", "childOf"];

/// Where a component was last shown.
pub(crate) struct Sighting {
    pub screen: Arc<Screen>,
    pub component: usize,
    /// The text inside it that a person would call it by.
    pub caption: Option<usize>,
}

/// A component keeps its number for the whole session, as long as it says the same on the same page.
#[derive(Default)]
pub(crate) struct References {
    numbers: HashMap<u64, usize>,
    sightings: Vec<Sighting>,
}

impl References {
    /// The number of the component that has this identity.
    pub fn number(&mut self, identity: u64, sighting: Sighting) -> usize {
        let index = *self.numbers.entry(identity).or_insert(self.sightings.len());
        match self.sightings.get_mut(index) {
            Some(known) => *known = sighting,
            None => self.sightings.push(sighting),
        }
        index + 1
    }

    /// What a reference stands for; none if the word is not written as one.
    pub fn find(&self, word: &str) -> Result<Option<&Sighting>> {
        let Some(number) = word.strip_prefix("ref").and_then(|digits| digits.parse::<usize>().ok()) else {
            return Ok(None);
        };
        let unknown = || Error::Input(format!("there is no {word}; `look` lists the references"));
        self.sightings.get(number.wrapping_sub(1)).map(Some).ok_or_else(unknown)
    }

    /// The commands with a script's own words for each reference.
    pub fn resolve(&self, commands: &[Command], screen: &Screen) -> Result<Vec<Command>> {
        let mut tree = serde_json::to_value(commands).map_err(Error::input)?;
        self.replace(&mut tree, "", screen)?;
        serde_json::from_value(tree).map_err(Error::input)
    }

    fn replace(&self, value: &mut Value, key: &str, screen: &Screen) -> Result<()> {
        match value {
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.replace(item, "", screen))?,
            Value::Object(fields) => fields.iter_mut().try_for_each(|(key, it)| self.replace(it, key, screen))?,
            _ => {}
        }
        let word = value.get("text").unwrap_or(value).as_str().unwrap_or_default().to_owned();
        if !SPOT_KEYS.contains(&key) && !AREA_KEYS.contains(&key) {
            return Ok(());
        }
        let Some(sighting) = self.find(&word)? else { return Ok(()) };
        let nodes = &sighting.screen.components;
        if key == "into" && !sighting.screen.subtree(sighting.component).any(|inner| nodes[inner].is_editable()) {
            return Err(Error::Input(format!(
                "{word} is a {}, which takes no text",
                named(&nodes[sighting.component].kind)
            )));
        }
        let mut target = sighting.target(SPOT_KEYS.contains(&key) && value.is_string());
        // On another screen, counting could come to another component.
        if *sighting.screen != *screen && !is_named(&target) {
            return Err(Error::Input(format!("{word} is not on the screen now; `look` lists what is")));
        }
        if let Value::Object(given) = value {
            given.remove("text");
            let keys = target.as_object().cloned().unwrap_or_else(|| [("text".into(), target)].into_iter().collect());
            target = keys.into_iter().chain(std::mem::take(given)).collect();
        }
        *value = target;
        Ok(())
    }
}

impl Sighting {
    fn target(&self, may_use_caption: bool) -> Value {
        let spelled = |index: usize| {
            let json = serde_json::to_string(&Selector::naming(&self.screen, index)).unwrap_or_default();
            // An app's text is no variable.
            serde_json::from_str::<Value>(&json.replace("${", "$${")).unwrap_or_default()
        };
        let caption = self.caption.filter(|_| may_use_caption).map(spelled).filter(Value::is_string);
        caption.unwrap_or_else(|| spelled(self.component))
    }
}

/// Whether a target goes by words, an id or a neighbour, and not by its type and its place in a count.
fn is_named(target: &Value) -> bool {
    target.as_object().is_none_or(|keys| !keys.contains_key("index") && keys.keys().any(|key| key != "type"))
}
