use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::{fs, process};

/// A hidden file beside the output, which is deleted unless it is finished.
pub(crate) struct Draft {
    file: Deferring<BufWriter<fs::File>>,
    /// After `file`, because Windows deletes only a closed file at once.
    path: Doomed,
}

impl Draft {
    pub(crate) fn beside(output: &Path) -> io::Result<Self> {
        let folder = output.parent().unwrap_or(output);
        fs::create_dir_all(folder)?;
        let mut attempt = 0u64;
        loop {
            let path = folder.join(format!(".mapwright-{}-{attempt}.part", process::id()));
            match fs::File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                file => return Ok(Self { file: Deferring::new(BufWriter::new(file?)), path: Doomed(path) }),
            }
        }
    }

    /// Where the bytes go. Failures wait for [`finish`](Self::finish).
    pub(crate) fn writer(&mut self) -> &mut (impl Write + Seek) {
        &mut self.file
    }

    /// Puts the file in the output's place, and gives its length.
    pub(crate) fn finish(self, output: &Path) -> io::Result<u64> {
        self.file.out?.into_inner()?.sync_all()?;
        fs::rename(&self.path.0, output)?;
        self.path.spare();
        Ok(self.file.len)
    }
}

/// A path whose file is deleted when this is dropped.
struct Doomed(PathBuf);

impl Doomed {
    fn spare(mut self) {
        self.0 = PathBuf::new();
    }
}

impl Drop for Doomed {
    fn drop(&mut self) {
        // The failure that brought us here is the one to report.
        let _ = fs::remove_file(&self.0);
    }
}

/// Keeps a writer's first failure and acts as if there were none, since `ZipWriter` prints to stderr when it
/// is dropped over a writer that fails.
struct Deferring<W> {
    out: io::Result<W>,
    position: u64,
    len: u64,
}

impl<W> Deferring<W> {
    fn new(out: W) -> Self {
        Self { out: Ok(out), position: 0, len: 0 }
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
    assert_eq!(out.out.unwrap_err().kind(), io::ErrorKind::WriteZero);
}
