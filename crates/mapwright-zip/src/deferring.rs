use std::io::{self, Seek, SeekFrom, Write};

/// Keeps a writer's first failure and acts as if there were none, since `ZipWriter` prints to stderr when it
/// is dropped over a writer that fails.
pub(crate) struct Deferring<W> {
    out: io::Result<W>,
    position: u64,
    len: u64,
}

impl<W> Deferring<W> {
    pub(crate) fn new(out: W) -> Self {
        Self { out: Ok(out), position: 0, len: 0 }
    }

    /// The length written, or the first failure.
    pub(crate) fn finish(self) -> io::Result<u64> {
        self.out.map(|_| self.len)
    }

    fn attempt<T>(&mut self, step: impl FnOnce(&mut W) -> io::Result<T>) {
        if let Ok(Err(error)) = self.out.as_mut().map(step) {
            self.out = Err(error);
        }
    }
}

impl<W: Write> Write for Deferring<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes));
        self.position += bytes.len() as u64;
        self.len = self.len.max(self.position);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush);
        Ok(())
    }
}

impl<W: Seek> Seek for Deferring<W> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(offset) => self.position.saturating_add_signed(offset),
            SeekFrom::End(offset) => self.len.saturating_add_signed(offset),
        };
        if position != self.position {
            self.attempt(|out| out.seek(SeekFrom::Start(position)));
            self.position = position;
        }
        Ok(position)
    }
}

#[test]
fn a_full_disk_is_reported_at_the_end() {
    let mut disk = [0; 40];
    let mut out = Deferring::new(io::Cursor::new(&mut disk[..]));
    let mut zip = zip::ZipWriter::new(&mut out);
    zip.start_file("map.json", zip::write::SimpleFileOptions::DEFAULT).unwrap();
    zip.write_all(b"more than fits").unwrap();
    zip.finish().unwrap();
    assert_eq!(out.finish().unwrap_err().kind(), io::ErrorKind::WriteZero);
}
