//! FTP from the host. A forward covers one port, so each passive transfer needs a forward of its own.

use std::io;
use std::net::{SocketAddr, TcpStream};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use suppaftp::types::FileType;
use suppaftp::{FtpError, FtpResult, FtpStream};
use tokio::runtime::Handle;

use crate::error::{Error, Result};
use crate::hdc::{Forward, Link};

/// A control connection. suppaftp blocks, so its work is done on a thread beside the runtime's.
pub(super) struct Ftp {
    link: Link,
    control: Forward,
    stream: Arc<Mutex<FtpStream>>,
    /// The forwards of the transfer under way.
    transfers: Arc<Mutex<Vec<Forward>>>,
}

impl Ftp {
    /// Logs in, and proves with one listing that transfers work too.
    pub(super) async fn connect(link: &Link, port: u16) -> Result<Self> {
        let control = link.forward(&format!("tcp:{port}")).await?;
        let transfers = Arc::<Mutex<Vec<Forward>>>::default();
        let (data_link, made, runtime) = (link.clone(), Arc::clone(&transfers), Handle::current());
        // The address in the server's reply is the device's own, of no use here.
        let open_data = move |offered: SocketAddr| {
            let forward = runtime.block_on(data_link.forward(&format!("tcp:{}", offered.port())));
            let forward = forward.map_err(|error| FtpError::ConnectionError(io::Error::other(error)))?;
            made.lock().unwrap_or_else(PoisonError::into_inner).push(forward.clone());
            dial(forward.address, data_link.patience)
        };
        let (address, patience) = (control.address, link.patience);
        let login = blocking(move || {
            let mut stream =
                FtpStream::connect_with_stream(dial(address, patience)?)?.passive_stream_builder(open_data);
            stream.login("anonymous", "guest")?;
            stream.transfer_type(FileType::Binary)?;
            Ok(stream)
        });
        let stream = match login.await {
            Ok(stream) => Arc::new(Mutex::new(stream)),
            Err(error) => {
                link.unforward(&control).await;
                return Err(error);
            }
        };
        let ftp = Self { link: link.clone(), control, stream, transfers };
        match ftp.with(|stream| stream.list(Some("/data/storage/el2/base"))).await {
            Ok(_) => Ok(ftp),
            Err(error) => {
                ftp.close().await;
                Err(error)
            }
        }
    }

    /// A file from `offset` on. None if it has the size `known`, which saves the transfer.
    pub(super) async fn tail(&self, path: &str, offset: u64, known: u64) -> Result<Option<Vec<u8>>> {
        let path = path.to_owned();
        self.with(move |stream| {
            let size = or_default(stream.size(&path))? as u64;
            if size <= known {
                return Ok((size < known).then(Vec::new));
            }
            let resumed = offset > 0 && or_default(stream.resume_transfer(offset as usize).map(|()| true))?;
            let mut bytes = or_default(stream.retr_as_buffer(&path))?.into_inner();
            if !resumed {
                bytes.drain(..bytes.len().min(offset as usize));
            }
            Ok(Some(bytes))
        })
        .await
    }

    pub(super) async fn list(&self, folder: &str) -> Result<String> {
        let folder = folder.to_owned();
        self.with(move |stream| Ok(or_default(stream.list(Some(&folder)))?.join("\n"))).await
    }

    pub(super) async fn remove(&self, path: &str) -> Result<()> {
        let path = path.to_owned();
        self.with(move |stream| or_default(stream.rm(&path))).await
    }

    pub(super) async fn close(self) {
        drop(self.stream);
        self.link.unforward(&self.control).await;
    }

    async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut FtpStream) -> FtpResult<T> + Send + 'static,
    ) -> Result<T> {
        let stream = Arc::clone(&self.stream);
        let result = blocking(move || work(&mut stream.lock().unwrap_or_else(PoisonError::into_inner))).await;
        let used = std::mem::take(&mut *self.transfers.lock().unwrap_or_else(PoisonError::into_inner));
        for forward in used {
            self.link.unforward(&forward).await;
        }
        result
    }
}

/// A refusal, as for a file that is not there, is an answer and not a failure.
fn or_default<T: Default>(result: FtpResult<T>) -> FtpResult<T> {
    match result {
        Err(FtpError::UnexpectedResponse(response)) if response.status.code() >= 450 => Ok(T::default()),
        other => other,
    }
}

fn dial(address: SocketAddr, patience: Duration) -> FtpResult<TcpStream> {
    let connect = || {
        let stream = TcpStream::connect_timeout(&address, patience)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(patience))?;
        stream.set_write_timeout(Some(patience))?;
        Ok(stream)
    };
    connect().map_err(FtpError::ConnectionError)
}

async fn blocking<T: Send + 'static>(work: impl FnOnce() -> FtpResult<T> + Send + 'static) -> Result<T> {
    let result = tokio::task::spawn_blocking(work).await.map_err(io::Error::other)?;
    result.map_err(|error| Error::Connection(io::Error::other(format!("FTP: {error}"))))
}
