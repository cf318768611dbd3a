//! The sections of `hapscope.toml` that control exploration.

use std::fmt;

use hapscope_datahub::{Screen, Secrets};
use serde::{Deserialize, Serialize};

use crate::PolicyError;

/// `[[input]]`: what to type into a field. It never holds a secret, only the name of the variable that does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "InputFields", into = "InputFields")]
pub struct InputRule {
    pub(crate) field: String,
    page: Option<String>,
    /// The text, or a secret's placeholder.
    pub(crate) text: String,
    env: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct InputFields {
    field: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    env: Option<String>,
}

impl InputRule {
    /// Whether it is for a field of this screen that goes by this name.
    pub(crate) fn names_field(&self, screen: &Screen, name: &str) -> bool {
        self.page.as_ref().is_none_or(|page| is_on_page(screen, page)) && holds(name, &self.field)
    }
}

impl From<InputRule> for InputFields {
    fn from(InputRule { field, page, text, env }: InputRule) -> Self {
        Self { field, page, text: env.is_none().then_some(text), env }
    }
}

impl TryFrom<InputFields> for InputRule {
    type Error = &'static str;

    fn try_from(InputFields { field, page, text, env }: InputFields) -> Result<Self, Self::Error> {
        let text = match (text, &env) {
            _ if field.trim().is_empty() => {
                return Err("`field` is empty; give words of the field's hint, label or id");
            }
            (Some(text), None) => text,
            (None, Some(name)) if is_variable_name(name) => format!("${{{name}}}"),
            (None, Some(_)) => return Err("`env` must be the name of an environment variable, such as TEST_PASSWORD"),
            _ => return Err("an input needs either `text` or `env`, and not both"),
        };
        Ok(Self { field, page, text, env })
    }
}

fn is_variable_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// `[[avoid]]`: components, or with only `page` a whole page, to keep away from. All the keys given must match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "AvoidFields")]
pub struct AvoidRule(AvoidFields);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AvoidFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<String>,
}

impl AvoidRule {
    /// Whether it is for the whole of this screen's page.
    pub(crate) fn names_page(&self, screen: &Screen) -> bool {
        matches!(&self.0, AvoidFields { text: None, id: None, kind: None, page: Some(page) } if is_on_page(screen, page))
    }

    pub(crate) fn names_component(&self, screen: &Screen, index: usize) -> bool {
        let (AvoidFields { text, id, kind, page }, node) = (&self.0, &screen.components[index]);
        let says = |part: &String| {
            // With a type or an id to say which component is meant, the text may be that of a child.
            let inside = screen.words_in(index).take_while(|_| kind.is_some() || id.is_some());
            [&*node.text, &node.description, &node.hint].into_iter().chain(inside).any(|text| holds(text, part))
        };
        id.as_ref().is_none_or(|id| *id == node.id)
            && kind.as_ref().is_none_or(|kind| *kind == node.kind)
            && page.as_ref().is_none_or(|page| is_on_page(screen, page))
            && text.as_ref().is_none_or(says)
    }
}

impl AvoidFields {
    fn given(&self) -> impl Iterator<Item = (&str, &String)> {
        let keys = [("text", &self.text), ("id", &self.id), ("type", &self.kind), ("page", &self.page)];
        keys.into_iter().filter_map(|(key, value)| Some((key, value.as_ref()?)))
    }
}

impl TryFrom<AvoidFields> for AvoidRule {
    type Error = &'static str;

    fn try_from(fields: AvoidFields) -> Result<Self, Self::Error> {
        if fields.given().next().is_none() || fields.given().any(|(_, value)| value.trim().is_empty()) {
            return Err("say what to avoid by `text`, `id`, `type` or `page`, none of them empty");
        }
        Ok(Self(fields))
    }
}

impl fmt::Display for AvoidRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.given().map(|(key, value)| format!("{key} = {value:?}")).collect::<Vec<_>>().join(", "))
    }
}

/// The user's rules for a run.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub inputs: Vec<InputRule>,
    pub avoid: Vec<AvoidRule>,
    /// Whether to avoid controls that delete, send, pay or the like. Unless set, that is done on real devices only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub avoid_risky: Option<bool>,
    /// Whether to grant the permissions that the app asks for. Unless set, that is done on the virtual device only.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grant_permissions: Option<bool>,
}

impl Rules {
    /// Reads the inputs' secrets from the environment.
    pub fn secrets(&self) -> Result<Secrets, PolicyError> {
        let mut secrets = Secrets::default();
        for (name, field) in self.inputs.iter().filter_map(|rule| Some((rule.env.as_ref()?, &rule.field))) {
            let value = std::env::var(name).ok().filter(|value| !value.is_empty()).ok_or_else(|| {
                PolicyError::Settings(format!(
                    "the input for {field:?} needs the environment variable {name}, which is not set"
                ))
            })?;
            secrets.insert(name, &value);
        }
        Ok(secrets)
    }
}

/// Whether a text holds a rule's words, whatever their case and however they are spaced, as in `删 除`.
fn holds(text: &str, part: &str) -> bool {
    let gap = if part.is_ascii() { " " } else { "" };
    let plain = |text: &str| text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(gap);
    !text.is_empty() && plain(text).contains(&plain(part))
}

/// Whether a rule's `page` names this screen: by its path, its last part, or its Navigation destination.
fn is_on_page(screen: &Screen, page: &str) -> bool {
    let ends_path = screen.page.strip_suffix(page).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
    ends_path || screen.destination.as_deref() == Some(page) || screen.page_name() == page
}
