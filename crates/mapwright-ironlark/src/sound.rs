//! The game's limits on a declared sound, from the headers of WAV and Ogg files.

use mapwright_diagnostic::{Finding, Place, list, quote};

use crate::Error;
use crate::codes::SOUND_LIMIT;
use crate::files::Files;

const MOST_BYTES: u64 = 4 << 20;
const MOST_SECONDS: f64 = 15.0;
const MOST_HERTZ: u32 = 48_000;
const MOST_CHANNELS: u16 = 2;

struct Sound {
    seconds: f64,
    hertz: u32,
    channels: u16,
}

pub(crate) fn check(files: &mut Files, file: &str) -> Result<(), Error> {
    let Files { source, report, cost, .. } = files;
    let bytes = source.read(file, MOST_BYTES).inspect(|bytes| cost.sound_bytes += bytes.len() as u64);
    let faults = match bytes {
        Err(mapwright_source::Error::Limit(_)) => vec!["is larger than 4 MiB".to_owned()],
        Err(other) => return Err(other.into()),
        Ok(bytes) => wav(&bytes).or_else(|| ogg(&bytes)).map(faults).unwrap_or_else(|| {
            let sentence =
                format!("{} is neither WAV nor Ogg Vorbis, so only its size was checked", quote(file));
            report.unchecked.push(sentence);
            Vec::new()
        }),
    };
    if !faults.is_empty() {
        let finding =
            Finding::new(&SOUND_LIMIT, Place::file(file), format!("{} {}", quote(file), list(faults)));
        report
            .findings
            .push(finding.with_help("keep a sound within 4 MiB, 15 seconds, 48 kHz and 2 channels"));
    }
    Ok(())
}

fn faults(Sound { seconds, hertz, channels }: Sound) -> Vec<String> {
    let faults = [
        (seconds > MOST_SECONDS).then(|| format!("lasts {seconds:.2} seconds")),
        (hertz > MOST_HERTZ).then(|| format!("is sampled at {hertz} Hz")),
        (channels > MOST_CHANNELS).then(|| format!("has {channels} channels")),
    ];
    faults.into_iter().flatten().collect()
}

fn at<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

fn wav(bytes: &[u8]) -> Option<Sound> {
    let mut chunks = bytes.strip_prefix(b"RIFF")?.get(4..)?.strip_prefix(b"WAVE")?;
    let mut format = None;
    let samples = loop {
        let length = u32::from_le_bytes(at(chunks, 4)?) as usize;
        let rest = &chunks[8..];
        // A recorder that streams leaves the length of the samples at its highest value.
        let body = rest.get(..length).unwrap_or(rest);
        match &chunks[..4] {
            b"fmt " => format = Some(body),
            b"data" => break body,
            _ => {}
        }
        chunks = rest.get(body.len().next_multiple_of(2)..)?;
    };
    let format = format?;
    let bytes_per_second = u32::from_le_bytes(at(format, 8)?).max(1);
    Some(Sound {
        seconds: samples.len() as f64 / f64::from(bytes_per_second),
        hertz: u32::from_le_bytes(at(format, 4)?),
        channels: u16::from_le_bytes(at(format, 2)?),
    })
}

fn ogg(bytes: &[u8]) -> Option<Sound> {
    let (_, first, mut pages) = ogg_page(bytes)?;
    let header = first.strip_prefix(b"\x01vorbis")?;
    let hertz = u32::from_le_bytes(at(header, 5)?);
    let mut samples = 0;
    while let Some((position, _, rest)) = ogg_page(pages) {
        (samples, pages) = (samples.max(position), rest);
    }
    Some(Sound { seconds: samples as f64 / f64::from(hertz.max(1)), hertz, channels: header[4].into() })
}

/// The samples up to a page's end (-1 for none), its body, and the bytes after it.
fn ogg_page(bytes: &[u8]) -> Option<(i64, &[u8], &[u8])> {
    let page = bytes.strip_prefix(b"OggS")?;
    let (&segments, rest) = page.get(22..)?.split_first()?;
    let (lengths, rest) = rest.split_at_checked(segments.into())?;
    let (body, rest) = rest.split_at_checked(lengths.iter().map(|&length| usize::from(length)).sum())?;
    Some((i64::from_le_bytes(at(page, 2)?), body, rest))
}
