//! The `remote` form of transfers, in which the client reads and writes its own files and the bytes cross the channel.

use std::io;

use prost::Message;

use super::channel::{CHUNK_BYTES, Channel};
use super::protobuf::{self, TransferConfig, TransferPayload};
use super::transfer::{Arguments, File, MAX_FILE_BYTES, Stop, store, summary};
use crate::phone::Phone;
use crate::phone::files::View;

const FILE_INIT: u16 = 3000;
const APP_INIT: u16 = 3500;
/// The other codes of a transfer follow its first.
const CHECK: u16 = 1;
const BEGIN: u16 = 2;
const DATA: u16 = 3;
const FINISH: u16 = 4;
const HEADER_BYTES: usize = 64;
/// The feature bit that says that `-b` is understood.
const SANDBOX_FEATURE: u8 = 4;

/// Receives the content of a file that has been announced.
async fn receive_content(channel: &mut Channel, phone: &Phone, base: u16, size: u64) -> Result<Vec<u8>, Stop> {
    if size > MAX_FILE_BYTES {
        return Err(Stop::too_large());
    }
    phone.round_trip().await;
    channel.send_coded(base + BEGIN, &[SANDBOX_FEATURE, 0, 0, 0, 0, 0, 0, 0]).await?;
    let mut content = Vec::with_capacity(size as usize);
    loop {
        let (code, payload) = channel.receive_coded().await?;
        let split = payload.split_at_checked(HEADER_BYTES).filter(|_| code == base + DATA);
        let (header, bytes) = split.ok_or(io::Error::from(io::ErrorKind::InvalidData))?;
        let header: TransferPayload = protobuf::read(header);
        if header.compress_type != 0 {
            return Err(Stop::fail("The virtual device takes no compressed transfer: leave out -z"));
        }
        content.extend_from_slice(bytes.get(..header.compress_size as usize).unwrap_or(bytes));
        if content.len() as u64 >= size {
            phone.round_trip().await;
            return Ok(content);
        }
    }
}

pub async fn send(channel: &mut Channel, phone: &Phone, view: &View, arguments: &Arguments<'_>) -> Result<(), Stop> {
    channel.send_coded(FILE_INIT, arguments.line.as_bytes()).await?;
    let mut files = Vec::new();
    let mut target = String::new();
    loop {
        match channel.receive_coded().await? {
            (code, config) if code == FILE_INIT + CHECK => {
                let config: TransferConfig = protobuf::read(&config);
                target = String::from_utf8_lossy(&config.path).into_owned();
                let name = String::from_utf8_lossy(&config.optional_name).replace('\\', "/");
                files.push(File { name, content: receive_content(channel, phone, FILE_INIT, config.file_size).await? });
                channel.send_coded(FILE_INIT + FINISH, &[1]).await?;
            }
            (code, _) if code == FILE_INIT + FINISH => break,
            // The client has given up, and says why itself.
            _ => return Ok(()),
        }
    }
    store(phone, view, &target, &files)?;
    Ok(channel.status(&summary(&files, arguments.started)).await?)
}

pub async fn recv(channel: &mut Channel, phone: &Phone, files: &[File], arguments: &Arguments<'_>) -> Result<(), Stop> {
    for File { name, content } in files {
        let config = TransferConfig {
            file_size: content.len() as u64,
            path: arguments.paths.get(1).map_or(".", String::as_str).into(),
            optional_name: name.as_bytes().into(),
            client_cwd: arguments.folder.as_bytes().into(),
            reserve1: arguments.bundle.as_deref().unwrap_or_default().into(),
            ..TransferConfig::default()
        };
        channel.send_coded(FILE_INIT + CHECK, &config.encode_to_vec()).await?;
        if channel.receive_coded().await?.0 != FILE_INIT + BEGIN {
            return Ok(());
        }
        phone.round_trip().await;
        // An empty file is one header alone.
        for offset in (0..content.len().max(1)).step_by(CHUNK_BYTES) {
            let chunk = &content[offset..content.len().min(offset + CHUNK_BYTES)];
            let (index, size) = (offset as u64, chunk.len() as u32);
            let header = TransferPayload { index, compress_type: 0, compress_size: size, uncompress_size: size };
            let mut message = header.encode_to_vec();
            message.resize(HEADER_BYTES, 0);
            message.extend(chunk);
            channel.send_coded(FILE_INIT + DATA, &message).await?;
        }
        if channel.receive_coded().await?.0 != FILE_INIT + FINISH {
            return Ok(());
        }
        phone.round_trip().await;
    }
    channel.send_coded(FILE_INIT + FINISH, &[0]).await?;
    Ok(channel.receive_coded().await.map(drop)?)
}

pub async fn install(channel: &mut Channel, phone: &Phone, arguments: &Arguments<'_>) -> Result<(), Stop> {
    const INSTALL_MODE: u8 = 1;
    channel.send_coded(APP_INIT, arguments.line.as_bytes()).await?;
    loop {
        let (code, config) = channel.receive_coded().await?;
        if code != APP_INIT + CHECK {
            return Ok(());
        }
        let size = protobuf::read::<TransferConfig>(&config).file_size;
        let said = crate::tools::install(phone, &receive_content(channel, phone, APP_INIT, size).await?);
        let head = [INSTALL_MODE, u8::from(said.is_ok())];
        channel.send_coded(APP_INIT + FINISH, &[&head, super::transfer::one_line(said).as_bytes()].concat()).await?;
    }
}
