//! Turning bytes into text.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::FileError;

/// The bytes are in an encoding that could only be guessed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the file is not UTF-8; save it as UTF-8 (in DevEco Studio: File > File Properties > File Encoding)")]
pub struct NotText;

/// Decodes UTF-8, or what a byte order mark declares. The mark is not part of the text.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotText> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed { Err(NotText) } else { Ok(text) }
}

/// Reads a text file of at most so many megabytes.
pub fn read_text(path: &Path, megabytes: u64) -> Result<String, FileError> {
    read_text_from(File::open(path).map_err(FileError::at(path))?, path, megabytes)
}

/// The same for a file that is open already, such as one in a zip. Errors call it `path`.
pub fn read_text_from(file: impl Read, path: &Path, megabytes: u64) -> Result<String, FileError> {
    let (mut bytes, limit) = (Vec::new(), megabytes << 20);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(FileError::at(path))?;
    if bytes.len() as u64 > limit {
        return Err(FileError::TooLarge { path: path.to_owned(), megabytes });
    }
    decode(&bytes).map(Cow::into_owned).map_err(|NotText| FileError::NotText(path.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "let 名字 = '你好'";

    #[test]
    fn a_byte_order_mark_is_followed_and_nothing_is_guessed() {
        let marked = format!("\u{feff}{TEXT}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [TEXT.as_bytes(), marked.as_bytes(), &utf16] {
            assert_eq!(decode(bytes).unwrap(), TEXT);
        }
        assert_eq!(decode(&encoding_rs::GBK.encode(TEXT).0), Err(NotText));
    }

    #[test]
    fn a_file_past_its_limit_is_named() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, vec![b' '; (1 << 20) + 1]).unwrap();
        assert!(read_text(file.path(), 2).is_ok());
        let error = read_text(file.path(), 1).unwrap_err().to_string();
        assert_eq!(error, format!("{}: the file may be 1 MB at most", file.path().display()));
    }
}
