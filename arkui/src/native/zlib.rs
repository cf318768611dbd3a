//! `__zlib`: streams of zlib itself, which is the library behind the platform's module of that name.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{c_int, c_uint, c_ulong};
use std::mem::MaybeUninit;
use std::ptr;
use std::rc::Rc;

use libz_sys as z;
use rquickjs::Ctx;
use rquickjs::convert::List;

use super::{Bytes, Natives, Text};
use crate::caps;

/// Each holds about 256 KB outside the engine's heap.
const MAX_STREAMS: usize = 1024;
const MAX_ROOM_BYTES: usize = 256 << 20;
const WINDOW_BYTES: usize = 1 << 15;

// zlib has these, and the crate does not declare them.
unsafe extern "C" {
    fn deflateResetKeep(stream: z::z_streamp) -> c_int;
    fn deflateGetDictionary(stream: z::z_streamp, dictionary: *mut u8, length: *mut c_uint) -> c_int;
    fn deflatePending(stream: z::z_streamp, bytes: *mut c_uint, bits: *mut c_int) -> c_int;
    fn inflateGetDictionary(stream: z::z_streamp, dictionary: *mut u8, length: *mut c_uint) -> c_int;
    fn inflateResetKeep(stream: z::z_streamp) -> c_int;
    fn inflateSyncPoint(stream: z::z_streamp) -> c_int;
    fn inflateValidate(stream: z::z_streamp, check: c_int) -> c_int;
    fn inflateCodesUsed(stream: z::z_streamp) -> c_ulong;
}

/// Memory that zlib keeps a pointer to, and that therefore never moves. It starts as zeros.
struct Pinned<T>(*mut T);

impl<T> Pinned<T> {
    fn zeroed() -> Self {
        Self(Box::into_raw(Box::new(MaybeUninit::<T>::zeroed())).cast())
    }
}

impl<T> Drop for Pinned<T> {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `zeroed`.
        drop(unsafe { Box::from_raw(self.0.cast::<MaybeUninit<T>>()) });
    }
}

/// A gzip header and the texts that it points into.
type Header = (Pinned<z::gz_header>, Vec<Vec<u8>>);

struct Stream {
    raw: Pinned<z::z_stream>,
    deflates: bool,
    /// A copy of the stream shares it.
    header: Option<Rc<Header>>,
}

impl Drop for Stream {
    fn drop(&mut self) {
        // SAFETY: zlib refuses a stream that was never begun, or has ended.
        unsafe { if self.deflates { z::deflateEnd(self.raw.0) } else { z::inflateEnd(self.raw.0) } };
    }
}

/// The status; the bytes written; the bytes of input that are left, the checksum, the data type and what else the call
/// gave; and a dictionary that was asked for.
type Outcome = List<(f64, Bytes, Vec<f64>, Bytes)>;

impl Stream {
    /// `numbers` are `text`, `time`, `xflags`, `os` and `hcrc`. `texts` are the extra field, the name and the comment.
    fn keep_header(&mut self, numbers: [c_int; 5], texts: Vec<Bytes>) -> z::gz_headerp {
        let header = Pinned::<z::gz_header>::zeroed();
        let mut texts: Vec<Vec<u8>> = texts.into_iter().map(|Bytes(text)| [text, vec![0]].concat()).collect();
        // SAFETY: zeros are a valid header, and nothing else refers to this one yet.
        let fields = unsafe { &mut *header.0 };
        [fields.text, _, fields.xflags, fields.os, fields.hcrc] = numbers;
        fields.time = c_ulong::from(numbers[1].cast_unsigned());
        fields.extra_len = texts.first().map_or(0, |extra| extra.len() - 1) as c_uint;
        for (field, text) in [&mut fields.extra, &mut fields.name, &mut fields.comment].into_iter().zip(&mut texts) {
            *field = if text.len() > 1 { text.as_mut_ptr() } else { ptr::null_mut() };
        }
        self.header.insert(Rc::new((header, texts))).0.0
    }

    fn call(&mut self, name: &str, numbers: &[c_int], mut input: Vec<u8>, room: usize, data: Vec<Bytes>) -> Outcome {
        let numbers @ [a, b, c, d, e] = std::array::from_fn(|at| numbers.get(at).copied().unwrap_or_default());
        let (stream, size) = (self.raw.0, size_of::<z::z_stream>() as c_int);
        let given = data.first().map_or(&[][..], |first| &first.0[..]);
        let mut output = vec![0; room];
        let mut dictionary = vec![0; if name == "GetDictionary" { WINDOW_BYTES } else { 0 }];
        let (mut length, mut bits): (c_uint, c_int) = (0, 0);
        // SAFETY: the buffers outlive the call, and their pointers are set anew before each. zlib checks the state of
        // the stream and the range of each number, and no dictionary is longer than the window.
        let (status, left, unused, adler, data_type) = unsafe {
            ((*stream).next_in, (*stream).avail_in) = (input.as_mut_ptr(), input.len() as c_uint);
            ((*stream).next_out, (*stream).avail_out) = (output.as_mut_ptr(), room as c_uint);
            let is_new = (*stream).state.is_null();
            // zlib keeps its place in a header that it has begun to write.
            let is_unwritten = self.header.is_none() || (*stream).total_out == 0;
            let status = match (self.deflates, name) {
                (true, "Init") if is_new => z::deflateInit2_(stream, a, b, c, d, e, z::zlibVersion(), size),
                (true, "") => z::deflate(stream, a),
                (true, "End") => z::deflateEnd(stream),
                (true, "Bound") => z::deflateBound(stream, c_ulong::from(a.cast_unsigned())) as c_int,
                (true, "Reset") => z::deflateReset(stream),
                (true, "ResetKeep") => deflateResetKeep(stream),
                (true, "Params") => z::deflateParams(stream, a, b),
                (true, "Prime") => z::deflatePrime(stream, a, b),
                (true, "Tune") => z::deflateTune(stream, a, b, c, d),
                (true, "Pending") => deflatePending(stream, &raw mut length, &raw mut bits),
                (true, "SetDictionary") => z::deflateSetDictionary(stream, given.as_ptr(), given.len() as c_uint),
                (true, "GetDictionary") => deflateGetDictionary(stream, dictionary.as_mut_ptr(), &raw mut length),
                (true, "SetHeader") if is_unwritten => z::deflateSetHeader(stream, self.keep_header(numbers, data)),
                (false, "Init") if is_new => z::inflateInit2_(stream, a, z::zlibVersion(), size),
                (false, "") => z::inflate(stream, a),
                (false, "End") => z::inflateEnd(stream),
                (false, "Reset") => z::inflateReset(stream),
                (false, "Reset2") => z::inflateReset2(stream, a),
                (false, "ResetKeep") => inflateResetKeep(stream),
                (false, "Prime") => z::inflatePrime(stream, a, b),
                (false, "Sync") => z::inflateSync(stream),
                (false, "SyncPoint") => inflateSyncPoint(stream),
                (false, "Validate") => inflateValidate(stream, a),
                (false, "Mark") => z::inflateMark(stream) as c_int,
                (false, "CodesUsed") => inflateCodesUsed(stream) as c_int,
                (false, "SetDictionary") => z::inflateSetDictionary(stream, given.as_ptr(), given.len() as c_uint),
                (false, "GetDictionary") => inflateGetDictionary(stream, dictionary.as_mut_ptr(), &raw mut length),
                (false, "GetHeader") => {
                    let kept = self.header.as_ref().map(|header| header.0.0);
                    z::inflateGetHeader(stream, kept.unwrap_or_else(|| self.keep_header([0; 5], Vec::new())))
                }
                _ => z::Z_STREAM_ERROR,
            };
            (status, (*stream).avail_in, (*stream).avail_out, (*stream).adler as u32, (*stream).data_type)
        };
        output.truncate(room - unused as usize);
        dictionary.truncate(length as usize);
        let facts = vec![left.into(), adler.into(), data_type.into(), length.into(), bits.into()];
        List((status.into(), Bytes(output), facts, Bytes(dictionary)))
    }

    fn copy(&self) -> Option<Self> {
        let raw = Pinned::<z::z_stream>::zeroed();
        // SAFETY: zlib checks the source. A copy that failed is not made a `Stream`, since it may share the source's state.
        let status = unsafe {
            if self.deflates { z::deflateCopy(raw.0, self.raw.0) } else { z::inflateCopy(raw.0, self.raw.0) }
        };
        (status == z::Z_OK).then(|| Self { raw, deflates: self.deflates, header: self.header.clone() })
    }
}

#[derive(Default)]
struct Streams {
    open: BTreeMap<u32, Stream>,
    made: u32,
}

impl Streams {
    fn add(&mut self, stream: Stream) -> Option<u32> {
        if caps::exceeded(self.open.len() >= MAX_STREAMS, MAX_STREAMS, "open streams of zlib") {
            return None;
        }
        self.made += 1;
        self.open.insert(self.made, stream);
        Some(self.made)
    }
}

pub(super) fn install(ctx: &Ctx<'_>) -> rquickjs::Result<()> {
    let natives = Natives::new(ctx, "__zlib")?;
    let streams = Rc::new(RefCell::new(Streams::default()));
    super::native!(natives, streams, "open", move |deflates: bool| {
        streams.borrow_mut().add(Stream { raw: Pinned::zeroed(), deflates, header: None })
    });
    super::native!(natives, streams, "copy", move |id: u32| {
        let copy = streams.borrow().open.get(&id)?.copy()?;
        streams.borrow_mut().add(copy)
    });
    super::native!(natives, streams, "close", move |id: u32| drop(streams.borrow_mut().open.remove(&id)));
    natives.add("call", move |id: u32, name: Text, numbers: Vec<i32>, input: Bytes, room: f64, data: Vec<Bytes>| {
        let room = (room as usize).min(MAX_ROOM_BYTES);
        Some(streams.borrow_mut().open.get_mut(&id)?.call(&name.0, &numbers, input.0, room, data))
    })
}
