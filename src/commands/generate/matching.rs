//! The flags that say how words are matched with widgets.

use std::path::PathBuf;

use hapscope_scenarios::generate::{Download, Meanings, ModelSource};
use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{Error, Result};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Matching")]
pub(super) struct MatchingArgs {
    /// A folder with the sentence model, or a mirror of Hugging Face to fetch it from [default: HF_ENDPOINT, or Hugging Face]
    #[arg(long, value_name = "DIR|URL", env = "HAPSCOPE_EMBEDDING_MODEL")]
    embedding_model: Option<String>,
    /// Match by spelling and the built-in lexicon alone, with no model
    #[arg(long)]
    literal: bool,
}

impl MatchingArgs {
    pub fn meanings(&self) -> Result<Meanings> {
        if self.literal { Ok(Meanings::default()) } else { with_model(self.embedding_model.clone()) }
    }
}

fn with_model(named: Option<String>) -> Result<Meanings> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let caches = variable("XDG_CACHE_HOME")
        .or(variable("LOCALAPPDATA"))
        .or(std::env::home_dir().map(|home| home.join(".cache")));
    let cache =
        variable("HAPSCOPE_CACHE").unwrap_or_else(|| caches.unwrap_or_else(std::env::temp_dir).join("hapscope"));
    let named = named.or(std::env::var("HF_ENDPOINT").ok().filter(|url| !url.is_empty()));
    let source = ModelSource { named, cache, interrupt: crate::interrupt::flag() };
    let mut bar: Option<ProgressBar> = None;
    let mut watch = |Download { file, bytes, total, .. }: Download<'_>| {
        let bar = bar.get_or_insert_with(|| {
            crate::output::note(format_args!("Fetching the sentence model (480 MB) into {}", source.cache.display()));
            let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes} {eta}");
            ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        bar.set_message(file.to_owned());
        bar.set_length(total.unwrap_or(bytes));
        bar.set_position(bytes);
    };
    let meanings = Meanings::with_model(&source, &mut watch);
    bar.inspect(ProgressBar::finish_and_clear);
    meanings.map_err(Error::input)
}
