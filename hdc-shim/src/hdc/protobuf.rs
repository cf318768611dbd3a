//! The two records of a transfer, as hdc's `transfer.h` declares them. hdc writes every field, even an empty one.

use prost::Message;

/// Announces a file. Paths are bytes, because a client on Windows sends them in its own code page.
#[derive(Message)]
pub struct TransferConfig {
    #[prost(uint64, required, tag = 1)]
    pub file_size: u64,
    #[prost(uint64, required)]
    pub atime: u64,
    #[prost(uint64, required)]
    pub mtime: u64,
    #[prost(bytes, required)]
    pub options: Vec<u8>,
    #[prost(bytes, required)]
    pub path: Vec<u8>,
    #[prost(bytes, required)]
    pub optional_name: Vec<u8>,
    #[prost(bool, required)]
    pub update_if_new: bool,
    #[prost(uint32, required)]
    pub compress_type: u32,
    #[prost(bool, required)]
    pub hold_timestamp: bool,
    #[prost(bytes, required)]
    pub function_name: Vec<u8>,
    #[prost(bytes, required)]
    pub client_cwd: Vec<u8>,
    /// The bundle, under `-b`.
    #[prost(bytes, required)]
    pub reserve1: Vec<u8>,
    #[prost(bytes, required)]
    pub reserve2: Vec<u8>,
}

/// Heads each piece of a file.
#[derive(Message)]
pub struct TransferPayload {
    #[prost(uint64, required, tag = 1)]
    pub index: u64,
    #[prost(uint32, required)]
    pub compress_type: u32,
    #[prost(uint32, required)]
    pub compress_size: u32,
    #[prost(uint32, required)]
    pub uncompress_size: u32,
}

/// Reads the fields that stand before any padding or damage.
pub fn read<T: Message + Default>(bytes: &[u8]) -> T {
    let mut record = T::default();
    let _ = record.merge(bytes);
    record
}
