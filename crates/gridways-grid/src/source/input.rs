//! Bytes in order, through a buffer that can be looked into before anything is taken from it.

use std::fs::File;
use std::io::{self, BufRead, Read};

use gridways_base::{Error, Result};

/// Bytes that several threads can read at once, at any offset.
#[derive(Clone, Copy)]
pub enum Extent<'a> {
    /// A regular file, and its length.
    File(#[cfg_attr(not(any(unix, windows)), expect(dead_code))] &'a File, u64),
    Memory(&'a [u8]),
}

impl Extent<'_> {
    pub fn len(self) -> u64 {
        match self {
            Self::File(_, len) => len,
            Self::Memory(bytes) => bytes.len() as u64,
        }
    }

    /// The `len` bytes from `offset` on. A file is read into `buffer`.
    pub fn bytes<'b>(
        &'b self,
        offset: u64,
        len: usize,
        buffer: &'b mut Vec<u8>,
    ) -> Option<&'b [u8]> {
        if let Self::Memory(bytes) = self {
            return bytes.get(offset as usize..)?.get(..len);
        }
        // Some processors copy five times slower unless both sides start alike in a cache line.
        const LINE: usize = 64;
        if buffer.len() < len + LINE {
            // Blocks differ a little in length, and moving the buffer would fault it in again.
            *buffer = vec![0; len + len / 8 + LINE];
        }
        let skip = (offset as usize).wrapping_sub(buffer.as_ptr().addr()) % LINE;
        let bytes = &mut buffer[skip..][..len];
        Cursor(*self, offset).read_exact(bytes).ok()?;
        Some(bytes)
    }
}

/// Reads an extent in order, from an offset on.
struct Cursor<'a>(Extent<'a>, u64);

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match self.0 {
            #[cfg(unix)]
            Extent::File(file, _) => std::os::unix::fs::FileExt::read_at(file, buffer, self.1)?,
            #[cfg(windows)]
            Extent::File(file, _) => {
                std::os::windows::fs::FileExt::seek_read(file, buffer, self.1)?
            }
            #[cfg(not(any(unix, windows)))]
            Extent::File(..) => return Err(io::ErrorKind::Unsupported.into()),
            Extent::Memory(bytes) => (&bytes[self.1 as usize..]).read(buffer)?,
        };
        self.1 += count as u64;
        Ok(count)
    }
}

pub struct Input<'a> {
    source: Box<dyn Read + 'a>,
    extent: Option<Extent<'a>>,
    buffer: Vec<u8>,
    /// The part of `buffer` that is read and not yet taken.
    start: usize,
    end: usize,
    /// Where in the source the next byte to take lies.
    offset: u64,
    is_drained: bool,
}

impl<'a> Input<'a> {
    /// The bytes of a source that can only be read in order.
    pub fn stream(source: impl Read + 'a) -> Self {
        let (source, buffer) = (Box::new(source), Vec::new());
        Self { source, extent: None, buffer, start: 0, end: 0, offset: 0, is_drained: false }
    }

    /// The bytes of `extent` from `offset` on.
    pub fn within(extent: Extent<'a>, offset: u64) -> Self {
        Self { extent: Some(extent), offset, ..Self::stream(Cursor(extent, offset)) }
    }

    pub fn extent(&self) -> Option<Extent<'a>> {
        self.extent
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The next bytes: at least `wanted` of them, or else all that are left.
    #[inline]
    pub fn peek(&mut self, wanted: usize) -> Result<&[u8]> {
        if self.end - self.start < wanted && !self.is_drained {
            self.refill(wanted).map_err(|error| io_error(&error))?;
        }
        Ok(self.buffered())
    }

    /// The next bytes, as far as they have been read.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn refill(&mut self, wanted: usize) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        while self.end < wanted && !self.is_drained {
            // A tiny input should touch one page, and a large one be read in large blocks.
            if self.end == self.buffer.len() {
                self.buffer.resize(if self.end == 0 { 4096 } else { self.end + (192 << 10) }, 0);
            }
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.is_drained = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Takes `count` bytes that were looked at.
    #[inline]
    pub fn advance(&mut self, count: usize) {
        self.start += count;
        self.offset += count as u64;
    }

    /// Goes on from `offset`, after the bytes before it were read through the extent.
    pub fn jump(&mut self, offset: u64) {
        if let Some(extent) = self.extent {
            *self =
                Self { buffer: std::mem::take(&mut self.buffer), ..Self::within(extent, offset) };
        }
    }
}

impl Read for Input<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.advance(count);
        Ok(count)
    }
}

impl BufRead for Input<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.start == self.end {
            self.refill(1)?;
        }
        Ok(self.buffered())
    }

    fn consume(&mut self, count: usize) {
        self.advance(count);
    }
}

/// A failure to read as an error of ours, which it may already hold.
pub fn io_error(error: &io::Error) -> Error {
    if let Some(ours) = error.get_ref().and_then(|inner| inner.downcast_ref::<Error>()) {
        return ours.clone();
    }
    let (message, remedy) = match error.kind() {
        io::ErrorKind::NotFound => {
            ("there is no such file".into(), "check the name and the folder")
        }
        io::ErrorKind::IsADirectory => ("this is a folder".into(), "name a file in it"),
        _ => (format!("it can't be read: {error}"), "check the file and its permissions"),
    };
    Error::input(message).with_remedy(remedy)
}
