//! A client's connection to the server: length-prefixed messages, after a handshake.

use std::io;

use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::phone::mishaps::Delivery;

pub const BANNER: &[u8; 8] = b"OHOS HDC";
/// The banner, four bytes of features, and the connect key or channel id.
pub const HANDSHAKE_BYTES: usize = 44;
pub const KEY_OFFSET: usize = 12;
/// Well above hdc's largest buffer, which is 511 KiB.
pub const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// What fits the buffers of any client.
pub const CHUNK_BYTES: usize = 48 << 10;

pub fn framed(message: &[u8]) -> Vec<u8> {
    [&(message.len() as u32).to_be_bytes(), message].concat()
}

/// The text before the first NUL.
pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}

pub struct Channel {
    stream: BufReader<TcpStream>,
    /// What becomes of the next thing sent.
    pub delivery: Delivery,
    /// Set for a client that keeps its connection, and wants each reply whole with a mark at its end: the reply so far.
    pub held: Option<Vec<u8>>,
}

impl Channel {
    /// Greets a client, and gives the connect key that it answers with.
    pub async fn open(stream: TcpStream, id: u32) -> io::Result<(Self, String)> {
        stream.set_nodelay(true)?;
        let mut channel = Self { stream: BufReader::new(stream), delivery: Delivery::Whole, held: None };
        let mut greeting = [&BANNER[..], b"\0\0\0H", &id.to_be_bytes()].concat();
        greeting.resize(HANDSHAKE_BYTES, 0);
        channel.send(&greeting).await?;
        let answer = channel.receive().await?;
        if answer.len() < HANDSHAKE_BYTES || !answer.starts_with(BANNER) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        Ok((channel, text(&answer[KEY_OFFSET..HANDSHAKE_BYTES])))
    }

    pub async fn receive(&mut self) -> io::Result<Vec<u8>> {
        let length = self.stream.read_u32().await? as usize;
        if !(1..=MAX_MESSAGE_BYTES).contains(&length) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut message = vec![0; length];
        self.stream.read_exact(&mut message).await?;
        Ok(message)
    }

    /// Waits until the client hangs up.
    pub async fn closed(&mut self) {
        let _ = tokio::io::copy(&mut self.stream, &mut tokio::io::sink()).await;
    }

    /// Sends what has been held back, and the empty message that ends it.
    pub async fn end_reply(&mut self) -> io::Result<()> {
        let Some(held) = self.held.as_mut().map(std::mem::take) else { return Ok(()) };
        super::let_others_answer().await;
        self.deliver(&[held, framed(&[])].concat()).await
    }

    async fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(held) = &mut self.held else { return self.deliver(bytes).await };
        held.extend_from_slice(bytes);
        Ok(())
    }

    async fn deliver(&mut self, bytes: &[u8]) -> io::Result<()> {
        match std::mem::take(&mut self.delivery) {
            Delivery::Whole => return self.stream.write_all(bytes).await,
            Delivery::Cut => self.stream.write_all(&bytes[..bytes.len() / 2]).await?,
            Delivery::Lost => self.closed().await,
        }
        Err(io::ErrorKind::ConnectionAborted.into())
    }

    pub async fn send(&mut self, message: &[u8]) -> io::Result<()> {
        self.write(&framed(message)).await
    }

    /// Sends a program's output, of any length, in one write.
    pub async fn output(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(&bytes.chunks(CHUNK_BYTES).map(framed).collect::<Vec<_>>().concat()).await
    }

    /// Sends a status text, which gets a line end unless it has one.
    pub async fn status(&mut self, text: &str) -> io::Result<()> {
        self.output(format!("{text}{}", if text.ends_with('\n') { "" } else { "\r\n" }).as_bytes()).await
    }

    /// Sends a message of a file transfer.
    pub async fn send_coded(&mut self, code: u16, payload: &[u8]) -> io::Result<()> {
        self.send(&[&code.to_le_bytes(), payload].concat()).await
    }

    /// Receives a message of a file transfer, passing over the wake-up call that clients start with.
    pub async fn receive_coded(&mut self) -> io::Result<(u16, Vec<u8>)> {
        const WAKE_UP: u16 = 12;
        loop {
            let message = self.receive().await?;
            let (code, payload) = message.split_first_chunk().ok_or(io::ErrorKind::InvalidData)?;
            if u16::from_le_bytes(*code) != WAKE_UP {
                return Ok((u16::from_le_bytes(*code), payload.to_vec()));
            }
        }
    }
}
