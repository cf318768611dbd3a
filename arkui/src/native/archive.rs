//! `__zip`: zip files, in memory. What comes out reaches the disk only through `__files`.

use std::io::{Cursor, Read, Write};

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

pub(super) fn install(ctx: &Ctx<'_>) -> rquickjs::Result<()> {
    let natives = Natives::new(ctx, "__zip")?;
    natives.add("unpack", unpack)?;
    natives.add("pack", pack)
}
