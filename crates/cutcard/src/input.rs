//! Reading users' files: within a limit, and in the encodings that Windows saves.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use cutcard_core::in_plain_words;
use cutcard_strategy::decode;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::Failure;

/// The most that a file which is read whole may hold.
const LARGEST_FILE: u64 = 4 << 20;
/// The longest line of a file that is read line by line, and its longest run of blank ones.
const LONGEST_LINE: u64 = 1 << 20;

/// How a message names this file. `-` is standard input.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// A whole file as it is.
pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    match open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 > LARGEST_FILE => {
            Err(Failure::input_at(name(path), "larger than the limit of 4 MiB"))
        }
        Ok(_) => Ok(bytes),
        Err(error) => Err(Failure::input_at(name(path), error)),
    }
}

/// A whole text file.
pub fn text(path: &Path) -> Result<String, Failure> {
    Ok(decode(&bytes(path)?))
}

/// The lines of JSON that are not blank, each with its number. They come as they are written, and
/// may go on without end.
pub(crate) fn lines(
    path: &Path,
) -> Result<impl Iterator<Item = Result<(usize, String), Failure>>, Failure> {
    let mut reader = BufReader::new(decoded(open(path)?));
    let mut blanks = 0;
    let numbered = (1..).map_while(move |number| {
        let refuse =
            |cause| Failure::input_at(format_args!("{}, line {number}", name(path)), cause);
        let mut line = Vec::new();
        match reader.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut line) {
            Ok(0) => None,
            Ok(length) if length as u64 > LONGEST_LINE => {
                Some(Err(refuse("longer than the limit of 1 MiB".to_owned())))
            }
            Ok(length) => {
                let text = String::from_utf8_lossy(&line).trim().to_owned();
                blanks = if text.is_empty() { blanks + length as u64 } else { 0 };
                let too_many = || refuse("blank lines go on past the limit of 1 MiB".to_owned());
                Some((blanks <= LONGEST_LINE).then_some((number, text)).ok_or_else(too_many))
            }
            Err(error) => Some(Err(refuse(error.to_string()))),
        }
    });
    Ok(numbered.filter(|line| !matches!(line, Ok((_, text)) if text.is_empty())))
}

fn open(path: &Path) -> Result<Box<dyn Read>, Failure> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| Failure::input_at(name(path), error))?))
}

/// Drops a byte order mark, turns UTF-16 into UTF-8, and ends every line alike.
fn decoded(reader: impl Read) -> impl Read {
    let reader = DecodeReaderBytesBuilder::new().strip_bom(true).build(reader);
    LineFeeds { reader, follows_return: false }
}

/// Reads a carriage return, with any line feed after it, as one line feed.
struct LineFeeds<R> {
    reader: R,
    follows_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, mut kept) = (self.reader.read(buffer)?, 0);
            for place in 0..length {
                let byte = buffer[place];
                if !(self.follows_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.follows_return = byte == b'\r';
            }
            // Giving nothing would mean the end of the file.
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}

/// A fault in one line of JSON, whose own line number would always be 1.
pub(crate) fn json_fault(place: &str, error: &serde_json::Error) -> Failure {
    let message = in_plain_words(error);
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    Failure::input_at(format_args!("{place}, column {}", error.column()), cause)
}
