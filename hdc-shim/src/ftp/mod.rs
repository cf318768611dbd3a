//! FTP into an app's sandbox: the server `bftpd`, and the device's own client, `ftpget`.
//!
//! The device has its own port numbers. Behind each is a free port of the host's loopback interface, and a forward
//! reaches no host port but those.

mod session;

use std::collections::BTreeSet;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};

use hapscope_arkui::AppInfo;
use suppaftp::types::FileType;
use suppaftp::{FtpError, FtpStream};
use tokio::net::TcpListener;

use crate::phone::processes::Role;
use crate::phone::{Life, Phone};
use crate::tools::{Call, Failure, Flags, Outcome};

pub struct Bftpd {
    pub uid: u32,
    control: SocketAddr,
    passive: PassivePorts,
}

/// The ports that wait for one data connection each.
#[derive(Debug, Clone, Default)]
struct PassivePorts(Arc<Mutex<BTreeSet<u16>>>);

impl PassivePorts {
    fn offer(&self, port: u16) {
        let _ = self.0.lock().map(|mut ports| ports.insert(port));
    }

    fn claim(&self, port: u16) -> bool {
        self.0.lock().is_ok_and(|mut ports| ports.remove(&port))
    }
}

/// Starts `bftpd` as an app, on a port of the device.
pub fn start(phone: &Phone, app: &AppInfo, command: &str, port: u16) -> io::Result<()> {
    let root = phone.sandbox(&app.bundle).ok_or(io::ErrorKind::NotFound)?;
    let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    listener.set_nonblocking(true)?;
    let server = Bftpd { uid: app.uid, control: listener.local_addr()?, passive: PassivePorts::default() };
    let (listener, passive, life) = (TcpListener::from_std(listener)?, server.passive.clone(), Life::default());
    tokio::task::spawn_local(life.bound(async move {
        while let Ok((stream, _)) = listener.accept().await {
            tokio::task::spawn_local(session::serve(stream, root.clone(), passive.clone()));
        }
    }));
    phone.start_service(command.to_owned(), format!("tcp:{port}"), Role::Ftp(server), life);
    Ok(())
}

impl Bftpd {
    /// The host address behind `socket`, if that is this server's control port or one of its passive ports.
    pub fn route(&self, own_socket: &str, socket: &str) -> Option<SocketAddr> {
        if socket == own_socket {
            return Some(self.control);
        }
        let port = socket.strip_prefix("tcp:")?.parse().ok().filter(|&port| self.passive.claim(port))?;
        Some((Ipv4Addr::LOCALHOST, port).into())
    }
}

/// toybox's `ftpget`: lists (`-l`, `-L`), gets (`-g`) or deletes (`-d`).
pub async fn ftpget(call: &Call<'_>) -> Outcome {
    let flags = Flags::parse(call.args, "p:P:u:vglLd")?;
    let (local, remote) = match flags.operands[..] {
        ["localhost" | "127.0.0.1", remote] => (remote, remote.to_owned()),
        ["localhost" | "127.0.0.1", local, remote] => (local, remote.to_owned()),
        [host, _, ..] => return Err(Failure::new(format!("{host}: Network is unreachable"))),
        _ => return Err(Failure::new("Needs 2 arguments")),
    };
    let socket = format!("tcp:{}", flags.value('p').unwrap_or("21"));
    let server = call.phone.services().iter().find_map(|service| match &service.role {
        Role::Ftp(server) if service.socket == socket => Some((server.control, server.passive.clone())),
        _ => None,
    });
    let (address, passive) = server.ok_or_else(|| Failure::new("connect: Connection refused"))?;
    let action = "lLd".chars().find(|&letter| flags.has(letter));
    let user = flags.value('u').unwrap_or("anonymous").to_owned();
    let password = flags.value('P').unwrap_or("ftpget@").to_owned();
    let transfer = tokio::task::spawn_blocking(move || {
        let mut ftp = FtpStream::connect(address)?.passive_stream_builder(move |data| {
            passive.claim(data.port());
            std::net::TcpStream::connect((address.ip(), data.port())).map_err(FtpError::ConnectionError)
        });
        ftp.login(user, password)?;
        ftp.transfer_type(FileType::Binary)?;
        let text = |lines: Vec<String>| lines.iter().flat_map(|line| [line, "\r\n"]).collect::<String>().into_bytes();
        let bytes = match action {
            Some('l') => text(ftp.list(Some(&remote))?),
            Some('L') => text(ftp.nlst(Some(&remote))?),
            Some(_) => ftp.rm(&remote).map(|()| Vec::new())?,
            None => ftp.retr_as_buffer(&remote)?.into_inner(),
        };
        ftp.quit().map(|()| bytes)
    });
    let bytes = transfer.await.map_err(|error| Failure::new(error.to_string()))?;
    let bytes = bytes.map_err(|error| Failure::new(error.to_string()))?;
    if action.is_some() {
        call.print(bytes);
        return Ok(());
    }
    call.phone.write_file(call.view, local, &bytes, false).map_err(|error| Failure::new(format!("{local}: {error}")))
}
