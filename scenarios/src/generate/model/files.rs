//! Where the model's files are, and fetching them on first use.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::generate::{GenerateError, Result, web};

const NAME: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
const HUB: &str = "https://huggingface.co";
const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];
const MAX_BYTES: u64 = 2 << 30;
const PATIENCE: Duration = Duration::from_secs(4 * 3600);

#[derive(Debug, Clone)]
pub struct ModelSource {
    /// A folder with the model's files, or the address of a mirror of Hugging Face.
    pub named: Option<String>,
    /// Where fetched files and vectors are kept.
    pub cache: PathBuf,
    pub interrupt: Arc<AtomicBool>,
}

/// How far the fetching of a file has come.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Download<'a> {
    pub file: &'a str,
    pub bytes: u64,
    pub total: Option<u64>,
}

impl ModelSource {
    pub(super) fn folder(&self, watch: &mut dyn FnMut(Download<'_>)) -> Result<PathBuf> {
        let named = self.named.as_deref().unwrap_or(HUB);
        if !named.starts_with("http://") && !named.starts_with("https://") {
            return match FILES.iter().find(|file| !Path::new(named).join(file).is_file()) {
                Some(file) => Err(GenerateError::Model(format!("is not in {named}: there is no {file}"))),
                None => Ok(named.into()),
            };
        }
        let folder = self.cache.join(NAME.replace('/', "--"));
        for file in FILES.into_iter().filter(|file| !folder.join(file).is_file()) {
            let url = format!("{}/{NAME}/resolve/main/{file}", named.trim_end_matches('/'));
            let draft = folder.join(format!("{file}.{}.part", std::process::id()));
            let fetched = self.fetch(&url, &draft, &mut |bytes, total| watch(Download { file, bytes, total }));
            if let Err(cause) = fetched.and_then(|()| Ok(fs::rename(&draft, folder.join(file))?)) {
                let _ = fs::remove_file(draft);
                let advice = "name a mirror or a folder with --embedding-model, or match by spelling with --literal";
                return Err(GenerateError::Model(format!("could not be fetched from {url}: {cause}; {advice}")));
            }
        }
        Ok(folder)
    }

    fn fetch(
        &self,
        url: &str,
        to: &Path,
        watch: &mut dyn FnMut(u64, Option<u64>),
    ) -> Result<(), Box<dyn std::error::Error>> {
        let client = web::Client::new(url, PATIENCE, 10)?;
        let response = client.agent.get(url).call().map_err(|cause| client.explain(cause))?;
        if !response.status().is_success() {
            return Err(client.explain(format_args!("the answer was {}", response.status())).into());
        }
        // A hotel's or a company's sign-in page must not be kept as the model.
        if response.body().mime_type() == Some("text/html") {
            return Err(client.explain("the answer was a web page").into());
        }
        let total = response.body().content_length();
        let mut body = response.into_body().into_with_config().limit(MAX_BYTES).reader();
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        let (mut file, mut buffer, mut bytes) = (File::create(to)?, vec![0; 1 << 18], 0);
        while let read @ 1.. = body.read(&mut buffer)? {
            if self.interrupt.load(Ordering::Relaxed) {
                return Err("it was interrupted".into());
            }
            file.write_all(&buffer[..read])?;
            bytes += read as u64;
            watch(bytes, total);
        }
        Ok(())
    }
}
