//! A screen as the language model sees it: its texts, and the actions that the user's rules allow.

use hapscope_datahub::{Direction, Event, Hub};
use hapscope_policies::{Candidate, Guard};

use super::roles::{Offer, Reply, quoted};
use crate::generate::widget::{Role, widgets};

const LONGEST_TYPED: usize = 2_000;

pub(super) struct Menu {
    /// Each text, quoted, and its component.
    pub texts: Vec<(String, usize)>,
    pub offers: Vec<Offer>,
    /// One for each offer, but for one that the caller adds at the end.
    candidates: Vec<Candidate>,
}

impl Menu {
    pub fn of(hub: &Hub, rules: &mut Guard) -> Self {
        let screen = hub.stored_screen();
        let mut all: Vec<(Candidate, String)> = Vec::new();
        let mut add = |event: Event, component: Option<usize>, words: String| {
            all.push((Candidate::new(hub, event, component), words))
        };
        for widget in
            widgets(screen, hub.outline(), hub.source().map(|maps| &**maps)).iter().filter(|it| it.role != Role::Plain)
        {
            let (node, it) = (&screen.components[widget.component], Some(widget.component));
            let name =
                if widget.label.is_empty() { widget.names.first().map_or("", |it| &it.0) } else { &widget.label };
            let name = format!(
                "{} {}",
                node.kind.chars().filter(char::is_ascii_alphanumeric).collect::<String>(),
                quoted(name, 60)
            );
            match widget.role {
                Role::Field => add(
                    Event::Text { at: widget.at, text: String::new() },
                    it,
                    format!("fill {name}, which holds {}", quoted(&node.text, 40)),
                ),
                Role::Switch => {
                    add(widget.tap(), it, format!("tap {name}, which is {}", if node.checked { "on" } else { "off" }))
                }
                _ => add(widget.tap(), it, format!("tap {name}")),
            }
            if node.long_clickable && widget.role == Role::Control {
                add(Event::LongClick { at: widget.at }, it, format!("long-press {name}"));
            }
        }
        let scrollers = screen
            .components
            .iter()
            .enumerate()
            .filter(|(_, node)| node.scrollable && node.is_reachable() && node.kind != "Swiper");
        if let Some((index, node)) = scrollers.max_by_key(|(_, node)| node.bounds.area()) {
            for (way, words) in [(Direction::Up, "scroll down"), (Direction::Down, "scroll up")] {
                let (from, to) = way.stroke(node.bounds);
                add(Event::Swipe { from, to }, Some(index), words.into());
            }
        }
        if screen.keyboard.is_some() {
            add(Event::Key { codes: vec![Event::KEY_ENTER] }, None, "press enter".into());
        }
        add(Event::Back, None, if screen.keyboard.is_some() { "hide the keyboard" } else { "go back" }.into());
        add(Event::Wait { ms: 3_000 }, None, "wait".into());

        let mut candidates: Vec<Candidate> = all.iter().map(|(candidate, _)| candidate.clone()).collect();
        rules.vet(hub, &mut candidates);
        let offer = |candidate: &Candidate| Offer {
            words: all
                .iter()
                .find(|(it, _)| it.action == candidate.action)
                .map(|(_, words)| words.clone())
                .unwrap_or_default(),
            takes_text: matches!(&candidate.event, Event::Text { text, .. } if text.is_empty()),
            is_essential: candidate.event.point().is_none() || candidate.event.direction().is_some(),
        };
        let shown = screen
            .components
            .iter()
            .enumerate()
            .filter(|(_, node)| node.is_reachable() && !node.text.trim().is_empty());
        let texts = shown.map(|(index, node)| (quoted(node.text.trim(), 80), index)).collect();
        Self { texts, offers: candidates.iter().map(offer).collect(), candidates }
    }

    pub fn words(&self) -> Vec<String> {
        self.texts.iter().map(|(text, _)| text.clone()).collect()
    }

    /// The texts that no action shows already.
    pub fn other_words(&self) -> Vec<String> {
        self.words().into_iter().filter(|text| !self.offers.iter().any(|offer| offer.words.contains(text))).collect()
    }

    /// The event that a reply chose, and how to tell of it later. A text that the user's rules fix is kept.
    pub fn chosen(&self, reply: &Reply) -> Option<(Candidate, String)> {
        let (mut candidate, offer) = (self.candidates.get(reply.action)?.clone(), &self.offers[reply.action]);
        let mut words = offer.words.split(", which ").next().unwrap_or_default().to_owned();
        if let Event::Text { text, .. } = &mut candidate.event {
            if offer.takes_text {
                // The model could otherwise name any secret, and have it typed wherever the screen told it to.
                *text = reply
                    .text
                    .as_deref()
                    .unwrap_or_default()
                    .chars()
                    .take(LONGEST_TYPED)
                    .collect::<String>()
                    .replace("${", "$ {");
            }
            words += &format!(" with {}", quoted(text, 60));
        }
        Some((candidate, words))
    }
}
