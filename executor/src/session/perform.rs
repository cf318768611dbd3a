//! Carrying out each kind of event.

use std::time::{Duration, Instant};

use hapscope_datahub::{Component, Event, Observation, Point, Screen};

use super::Drive;
use super::recover::is_curable;
use crate::error::{Error, Result};
use crate::uitest::{Input, is_pasted, sleep};

const SELECT_ALL: [u32; 2] = [2072, 2017];
const DELETE: [u32; 1] = [2055];
const LONGEST_WAIT: Duration = Duration::from_secs(600);

impl Drive {
    pub(super) async fn step(&mut self, event: &Event) -> Result<Observation> {
        let is_input = event.point().is_some() || matches!(event, Event::Key { .. } | Event::Back | Event::Home);
        let is_made = is_input && self.watcher.strong_count() > 0;
        if is_repeatable(event) && !is_made {
            self.persist(async |drive| drive.perform(event).await).await?;
        } else if !is_made {
            self.perform_once(event).await?;
        }
        if !matches!(event, Event::Wait { .. } | Event::Stop | Event::ClearData) {
            self.settle().await?;
        }
        self.observe().await?;
        if let Event::Text { text, .. } = event
            && let Some(difference) = read_back(&self.screen, text)
        {
            self.trouble(difference);
        }
        Ok(self.take_news())
    }

    pub(super) async fn settle(&mut self) -> Result<()> {
        let (quiet, limit) = (self.options.quiet, self.options.settle_limit);
        let settle = async |drive: &mut Self| match drive.device.driver.settle(quiet, limit).await {
            // The look that follows finds out what is wrong with uitest.
            Err(Error::Uitest { .. }) => Ok(false),
            other => other,
        };
        self.news.restless = !self.persist(settle).await?;
        if let Some(refusal) = self.device.driver.late_refusal() {
            self.trouble(refusal);
        }
        Ok(())
    }

    /// A second tap could pay twice, so one that may have arrived is not sent again.
    async fn perform_once(&mut self, event: &Event) -> Result<()> {
        let began = Instant::now();
        for is_last in [false, true] {
            match self.perform(event).await {
                Err(error) if is_curable(&error) => {
                    self.recover(&error, began).await?;
                    if is_last || !matches!(error, Error::Offline(_) | Error::NoServer { .. } | Error::Uitest { .. }) {
                        self.trouble(format!("the event may not have reached the device: {error}"));
                        break;
                    }
                }
                other => return other,
            }
        }
        Ok(())
    }

    async fn perform(&mut self, event: &Event) -> Result<()> {
        if let Some(input) = single_input(event) {
            return if self.device.driver.put_off(&input) { Ok(()) } else { self.input(input).await };
        }
        match event {
            Event::Text { at, text } => self.replace_text(*at, text).await,
            Event::Wait { ms } => self.wait(Duration::from_millis(*ms).min(LONGEST_WAIT)).await,
            Event::Launch { ability, uri } => self.launch(ability.as_deref(), uri.as_deref()).await,
            Event::Stop => self.stop(false).await,
            Event::ClearData => self.stop(true).await,
            Event::Restart { clean } => {
                self.stop(*clean && self.options.allow_clear).await?;
                if *clean {
                    self.restore_settings().await?;
                }
                self.launch(None, None).await
            }
            Event::SwitchApp { bundle } => self.switch_app(bundle).await,
            Event::Rotate { quarter_turns } => self.rotate(*quarter_turns).await,
            Event::Wake => self.unlock().await.map(drop),
            Event::DarkMode { on } => self.set_dark_mode(*on).await,
            Event::Language { tag } => self.set_language(tag).await,
            Event::RevokePermission { permission } => self.revoke(permission).await,
            Event::Network(state) => self.set_network(state).await,
            Event::System { event } => self.system_event(*event).await,
            other => {
                self.trouble(format!("a {} event cannot be performed", other.name()));
                Ok(())
            }
        }
    }

    pub(super) async fn input(&mut self, input: Input<'_>) -> Result<()> {
        if let Some(refusal) = self.device.driver.input(&input).await? {
            self.trouble(refusal);
        }
        Ok(())
    }

    pub(super) async fn wait(&mut self, time: Duration) -> Result<()> {
        self.link.allowing(time).shell(&sleep(time)).await.map(drop)
    }

    /// uitest types after what is there, so a field that holds anything is emptied first.
    async fn replace_text(&mut self, at: Point, text: &str) -> Result<()> {
        let fields = || self.screen.components.iter().filter(|node| node.is_editable() && node.bounds.contains(at));
        let is_empty = fields().next().is_some() && fields().all(|field| field.text.is_empty());
        let is_focused = fields().any(|field| field.focused);
        let mut at = at;
        if !is_focused && (!is_empty || text.is_empty()) {
            self.input(Input::Click(at)).await?;
        }
        if !is_empty {
            self.input(Input::Keys(&SELECT_ALL)).await?;
            self.input(Input::Keys(&DELETE)).await?;
            if !is_focused && self.screen.keyboard.is_none() && !text.is_empty() && is_low(at, &self.screen) {
                // The keyboard has come up where the field was, and typing starts with a click.
                self.settle().await?;
                let screen = self.look().await?.screen;
                at = focused_field(&screen).map_or(at, |field| field.bounds.center());
            }
        }
        self.changes.has_just_pasted = is_pasted(text);
        if text.is_empty() { Ok(()) } else { self.input(Input::Type(at, text)).await }
    }
}

fn single_input(event: &Event) -> Option<Input<'_>> {
    Some(match event {
        Event::Click { at } => Input::Click(*at),
        Event::DoubleClick { at } => Input::DoubleClick(*at),
        Event::LongClick { at } => Input::LongClick(*at),
        Event::Swipe { from, to } => Input::Swipe(*from, *to),
        Event::Fling { from, to } => Input::Fling(*from, *to),
        Event::Drag { from, to } => Input::Drag(*from, *to),
        &Event::Pinch { at, from, to } => Input::Pinch { at, from, to },
        Event::Key { codes } => Input::Keys(codes),
        Event::Back => Input::Back,
        Event::Home => Input::Home,
        _ => return None,
    })
}

/// Whether doing it twice comes to the same as doing it once.
fn is_repeatable(event: &Event) -> bool {
    event.point().is_none()
        && !matches!(event, Event::Key { .. } | Event::Back | Event::Wait { .. } | Event::System { .. })
}

/// Whether a soft keyboard, which takes up to half of the display, could move what is at this point.
fn is_low(at: Point, screen: &Screen) -> bool {
    at.y > screen.bounds.height() * 2 / 5
}

fn focused_field(screen: &Screen) -> Option<&Component> {
    screen.components.iter().rfind(|node| node.is_editable() && node.focused)
}

/// How the focused field differs from what was typed. Neither is quoted, since it may be a secret.
fn read_back(screen: &Screen, typed: &str) -> Option<String> {
    let field = focused_field(screen)?;
    let held = &field.text;
    let matches = |field: &Component| field.is_editable() && field.focused && field.text == typed;
    (!field.is_masked() && !screen.components.iter().any(matches)).then(|| {
        let (held, typed) = (held.chars().count(), typed.chars().count());
        format!("the field reads back differently: it holds {held} characters, and {typed} were typed")
    })
}
