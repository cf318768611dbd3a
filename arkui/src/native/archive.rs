//! `__zip`: zip files and deflated bytes, in memory. What comes out reaches the disk only through `__files`.

use std::io::{Cursor, Read, Write};

use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder, GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};
use rquickjs::Ctx;
use rquickjs::convert::List;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Bytes, Natives, Text};
use crate::caps;

const MAX_UNPACKED_BYTES: u64 = 256 << 20;

fn unpack(Bytes(archive): Bytes) -> Option<Vec<List<(String, Bytes)>>> {
    let mut archive = ZipArchive::new(Cursor::new(archive)).ok()?;
    let names: Vec<String> = archive.file_names().map(|name| name.map(String::from)).collect::<Result<_, _>>().ok()?;
    let mut room = MAX_UNPACKED_BYTES;
    let read = |(index, name)| {
        let mut content = Vec::new();
        let length = archive.by_index(index).ok()?.take(room + 1).read_to_end(&mut content).ok()?;
        caps::exceeded(length as u64 > room, MAX_UNPACKED_BYTES >> 20, "MB in an archive");
        room = room.checked_sub(length as u64)?;
        Some(List((name, Bytes(content))))
    };
    names.into_iter().enumerate().map(read).collect()
}

fn pack(entries: Vec<List<(Text, Bytes)>>) -> Option<Bytes> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
    for List((name, content)) in entries {
        archive.start_file(name.0, options).ok()?;
        archive.write_all(&content.0).ok()?;
    }
    archive.finish().ok().map(|file| Bytes(file.into_inner()))
}

fn whole(reader: impl Read) -> Option<Bytes> {
    let mut content = Vec::new();
    let length = reader.take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut content).ok()?;
    let is_too_long = caps::exceeded(length as u64 > MAX_UNPACKED_BYTES, MAX_UNPACKED_BYTES >> 20, "MB in an archive");
    (!is_too_long).then_some(Bytes(content))
}

fn deflate(Bytes(plain): Bytes, Text(wrapper): Text, level: u32) -> Option<Bytes> {
    let (plain, level) = (&plain[..], Compression::new(level.min(9)));
    match wrapper.as_str() {
        "zlib" => whole(ZlibEncoder::new(plain, level)),
        "gzip" => whole(GzEncoder::new(plain, level)),
        _ => whole(DeflateEncoder::new(plain, level)),
    }
}

/// The plain bytes, and how many of the others they took.
fn inflate(Bytes(packed): Bytes, Text(wrapper): Text) -> Option<List<(Bytes, usize)>> {
    let mut rest = &packed[..];
    let plain = match wrapper.as_str() {
        "zlib" => whole(ZlibDecoder::new(&mut rest)),
        "gzip" => whole(GzDecoder::new(&mut rest)),
        _ => whole(DeflateDecoder::new(&mut rest)),
    };
    Some(List((plain?, packed.len() - rest.len())))
}

pub(super) fn install(ctx: &Ctx<'_>) -> rquickjs::Result<()> {
    let natives = Natives::new(ctx, "__zip")?;
    natives.add("unpack", unpack)?;
    natives.add("deflate", deflate)?;
    natives.add("inflate", inflate)?;
    natives.add("pack", pack)
}
