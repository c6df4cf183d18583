//! Opens a text file, whichever Unicode form an editor or a shell saved it in.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The file as UTF-8. Other bytes, such as a Latin-1 comment's, become replacement characters.
pub(crate) fn open(path: &Path) -> io::Result<impl BufRead> {
    let mut decoding = DecodeReaderBytesBuilder::new();
    decoding.encoding(Some(encoding_rs::UTF_8)).bom_override(true).strip_bom(true);
    Ok(BufReader::new(decoding.build(File::open(path)?)))
}
