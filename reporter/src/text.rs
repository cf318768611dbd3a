//! Text as every report shows it.

use std::borrow::Cow;

use hapscope_datahub::RunFolder;

use crate::{Comparison, Noise};

/// `text` with its control characters as their pictures. XML cannot hold them, and a page would hide them or let
/// them reorder what follows.
pub(crate) fn visible(text: &str) -> Cow<'_, str> {
    let stand_in = |c: char| match c {
        '\n' | '\t' => None,
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32),
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
            Some(char::REPLACEMENT_CHARACTER)
        }
        _ => None,
    };
    if text.chars().all(|c| stand_in(c).is_none()) {
        return Cow::Borrowed(text);
    }
    text.replace("\r\n", "\n").chars().map(|c| stand_in(c).unwrap_or(c)).collect()
}

/// At most `limit` characters of `text`, with an ellipsis if there were more.
pub(crate) fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    text.char_indices().nth(limit).map_or(Cow::Borrowed(text), |(end, _)| format!("{}…", &text[..end]).into())
}

/// A path's folder and its last name.
pub(crate) fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// A path with `/`, percent-encoded for a URI.
pub(crate) fn uri_path(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte);
    path.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}

/// The hapscope command with these arguments, quoted for a shell.
pub(crate) fn command_line<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let mut line = String::from("hapscope");
    for argument in arguments {
        // Quoted whole, every `--flag=value` would be in quotes for its `=`, which Windows' cmd does not take off.
        let is_flag = |name: &str| name.starts_with("--") && name.chars().all(|c| c == '-' || c.is_ascii_lowercase());
        let flag = argument.split_once('=').filter(|(name, _)| is_flag(name));
        let (flag, value) = argument.split_at(flag.map_or(0, |(name, _)| name.len() + 1));
        line.extend([" ", flag, &shlex::try_quote(value).ok()?]);
    }
    Some(line)
}

/// The command that replays the script of a fault or a finding, if it has one. The run that holds the script names its app.
pub(crate) fn replay_command(run: &RunFolder, script: Option<&str>) -> Option<String> {
    let script = std::path::absolute(run.dir().join(script?)).ok()?;
    command_line(["replay", script.to_str()?].into_iter().chain(run.info().replay.iter().map(String::as_str)))
}

/// The command that makes a run again.
pub(crate) fn repeat_command(run: &RunFolder) -> Option<String> {
    let info = run.info();
    if info.command.is_empty() && info.is_exploration() && info.config.is_some() {
        return command_line(["explore", "--like", std::path::absolute(run.dir()).ok()?.to_str()?]);
    }
    command_line(info.command.iter().map(String::as_str)).filter(|_| !info.command.is_empty())
}

/// Whether chance explains the lines that a comparison has lost, if it has lost any.
pub(crate) fn noise_sentence(comparison: &Comparison) -> Option<String> {
    let sentence = match comparison.noise {
        _ if comparison.edited.is_empty() => "The source is the same, so no edit to it is the cause.".to_owned(),
        None => "One earlier run cannot tell lost lines from chance; compare with several seeds.".to_owned(),
        Some(Noise { seeds, lines_missed, most_by_chance, coverage_fell }) => format!(
            "{}: of the lines that all {seeds} earlier seeds ran, {lines_missed} did not run, and chance alone missed \
             up to {most_by_chance}.",
            if coverage_fell { "Coverage fell" } else { "That is within the noise" }
        ),
    };
    (comparison.lines_lost > 0 && comparison.after.is_conclusive()).then_some(sentence)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_pictures() {
        assert_eq!(visible("a\0\u{1b}[2J\r\n\t中\u{202e}"), "a␀␛[2J\n\t中\u{fffd}");
    }

    #[test]
    fn a_command_survives_the_shell() {
        let arguments = ["explore", "my app/$(x)", "it's", "--env=A=b c", "--$(x)=1"];
        assert_eq!(command_line(["--seed=1"]).unwrap(), "hapscope --seed=1");
        assert_eq!(shlex::split(&command_line(arguments).unwrap()).unwrap()[1..], arguments);
    }
}
