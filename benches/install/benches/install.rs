//! Checking a mod over an install, beside unpacking the entries that it needs. The ratio is meant to be at most 2.
//!
//! `$KEEP` names a folder in which the install and the mods are left.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use bench_install::map;
use mapwright_league::container::Archive;
use mapwright_league::container::wad::Wad;
use mapwright_league::{Game, Limits, OpenOptions, PathHash};
use mapwright_source::{File, Folder, Source, Zip};
use zip::write::SimpleFileOptions;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The bytes that have been read from the install.
static READ: AtomicU64 = AtomicU64::new(0);

struct Counted<T>(T);

impl Read for Counted<fs::File> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|len| _ = READ.fetch_add(*len as u64, Relaxed))
    }
}

impl Seek for Counted<fs::File> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl Source for Counted<Folder> {
    fn names(&self) -> &[String] {
        self.0.names()
    }

    fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    fn open(&self, name: &str) -> std::result::Result<File<'_>, mapwright_source::Error> {
        self.open_owned(name, u64::MAX)
    }

    fn open_owned(&self, name: &str, _: u64) -> std::result::Result<File<'static>, mapwright_source::Error> {
        let file = fs::File::open(self.0.path().join(name))
            .map_err(|cause| mapwright_source::Error::io(name, cause))?;
        Ok(File::new(BufReader::new(Counted(file)), self.0.len_of(name)?))
    }
}

fn write_mod(path: &Path, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<()> {
    let mut zip = zip::ZipWriter::new(fs::File::create(path)?);
    zip.start_file("META/info.json", SimpleFileOptions::default())?;
    zip.write_all(br#"{"Name": "Dusk", "Author": "A", "Version": "1.0.0", "Description": ""}"#)?;
    for (name, bytes) in files {
        zip.start_file(
            format!("WAD/Map11.wad.client/{name}"),
            SimpleFileOptions::default().compression_level(Some(2)),
        )?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish().map(drop)?)
}

/// Gives the number of findings.
fn check(install: &Path, fantome: &Path) -> Result<usize> {
    let limits = Limits::default();
    let game = Game::new(Counted(Folder::new(install)?), &limits)?;
    let package = OpenOptions::new(&limits).over(Some(&game)).fantome(Zip::new(fantome)?)?;
    assert_eq!(package.entries().len(), 1);
    let reading = package.entries().next().ok_or("no map")?.read()?;
    assert!(reading.geometry().is_some() && reading.report.unchecked.is_empty(), "{:?}", reading.report);
    Ok(reading.report.findings.len())
}

/// Reads the archive's table, the `needed` entries, and every file of the mod.
fn unpack(archive: &Path, needed: &[&str], fantome: &Path) -> Result<()> {
    let mut wad = Wad::open(BufReader::new(Counted(fs::File::open(archive)?)), &Default::default())?;
    for path in needed {
        black_box(wad.read(PathHash::of(path))?.ok_or("an entry is absent")?);
    }
    let zip = Zip::new(fantome)?;
    zip.names().iter().try_for_each(|name| zip.read(name, u64::MAX).map(|bytes| drop(black_box(bytes))))?;
    Ok(())
}

/// The time, and the bytes read from the install.
fn measure(run: impl FnOnce() -> Result<()>) -> Result<(Duration, u64)> {
    let (start, before) = (Instant::now(), READ.load(Relaxed));
    run().map(|()| (start.elapsed(), READ.load(Relaxed) - before))
}

/// The files of a mod, made one at a time.
type Files = Box<dyn Iterator<Item = (String, Vec<u8>)>>;

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = std::env::var_os("KEEP").map_or_else(|| scratch.path().to_owned(), PathBuf::from);
    let install = folder.join("Game");
    let archive = bench_install::write(&install)?;

    let own = |name: &str, bytes| (name.to_owned(), bytes);
    let textures = |count| (0..count).map(|number| (map::texture_path(number), map::texture(number + 1)));
    let all = [map::SKINS, map::BIN, map::GRID, map::GEOMETRY];
    let sun = || own(map::BIN, map::bin(0.2));
    let mods: [(&str, Files, &[&str], usize); 5] = [
        ("sun", Box::new(textures(1).chain([sun()])), &all, 0),
        ("outdated", Box::new([own(map::BIN, map::outdated_bin())].into_iter()), &all, 1),
        ("texture", Box::new(textures(1)), &all, 0),
        ("pair", Box::new([sun(), own(map::GEOMETRY, map::geometry())].into_iter()), &all[..3], 0),
        ("all-textures", Box::new(textures(map::TEXTURES).chain([sun()])), &all, 0),
    ];
    for (name, files, needed, findings) in mods {
        let fantome = folder.join(format!("{name}.fantome"));
        write_mod(&fantome, files)?;
        let [mut checked, mut unpacked] = [(Duration::MAX, 0); 2];
        for _ in 0..7 {
            checked =
                checked.min(measure(|| check(&install, &fantome).map(|found| assert_eq!(found, findings)))?);
            unpacked = unpacked.min(measure(|| unpack(&archive, needed, &fantome))?);
        }
        let ([time, floor], [read, least]) =
            ([checked.0, unpacked.0], [checked.1, unpacked.1].map(|bytes| bytes as f64 / 1e6));
        let ratio = time.div_duration_f64(floor);
        println!(
            "{name}: {time:.2?} against {floor:.2?}, {ratio:.2} times; read {read:.2} MB of the install against {least:.2}"
        );
    }
    Ok(())
}
