//! SVG: comments, `<metadata>`, editors' own notes, and the metadata of embedded pictures. All
//! else is copied byte for byte.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use base64::write::EncoderWriter;
use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};

use super::raster;

/// Their attributes and elements hold file names, authors, and Illustrator's whole source file.
const EDITORS: [&str; 9] = ["sodipodi", "inkscape", "sketch", "i", "x", "rdf", "dc", "cc", "c2pa"];

/// Passes a file on, but for the parts that are cut out. They must come in order.
struct Cutter<'a> {
    file: &'a [u8],
    out: &'a mut dyn Write,
    done: usize,
}

impl Cutter<'_> {
    fn cut(&mut self, part: Range<usize>) -> io::Result<()> {
        self.out.write_all(&self.file[self.done..part.start])?;
        self.done = part.end;
        Ok(())
    }
}

pub(super) fn strip(mut file: Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    let marked = Encoding::for_bom(&file);
    if let Some((encoding, _)) = marked {
        file = encoding.decode(&file).0.into_owned().into();
    }
    let is_recoded = marked.is_some_and(|(encoding, _)| encoding != UTF_8);
    let text = markup(&file);
    let (mut reader, mut cutter) = (Reader::from_str(&text), Cutter { file: &file, out, done: 0 });
    reader.config_mut().allow_dangling_amp = true;
    loop {
        let start = reader.buffer_position() as usize;
        let is_cut = match reader.read_event() {
            Ok(Event::Start(tag)) if is_metadata(&tag) => {
                if reader.read_to_end(tag.name()).is_err() {
                    return cutter.cut(start..file.len());
                }
                true
            }
            Ok(Event::Empty(tag)) if is_metadata(&tag) => true,
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                strip_attributes(&tag, &text, &mut cutter)?;
                false
            }
            Ok(Event::Comment(_)) => true,
            Ok(Event::PI(instruction)) => instruction.target() == "xpacket",
            Ok(Event::Decl(_)) => is_recoded,
            Ok(Event::Eof) | Err(_) => return cutter.cut(start..file.len()),
            Ok(_) => false,
        };
        if is_cut {
            cutter.cut(start..reader.buffer_position() as usize)?;
        }
    }
}

/// Text with each tag where `file` has it, whatever encoding the file declares.
fn markup(file: &[u8]) -> Cow<'_, str> {
    let masked = |byte: &u8| if byte.is_ascii() { char::from(*byte) } else { '_' };
    str::from_utf8(file).map_or_else(|_| file.iter().map(masked).collect(), Cow::Borrowed)
}

fn is_metadata(tag: &BytesStart<'_>) -> bool {
    tag.local_name().as_ref() == "metadata" || is_editors(tag.name().as_ref())
}

fn is_editors(name: &str) -> bool {
    // `x:href` is a link under an unusual prefix.
    name.split_once(':').is_some_and(|(prefix, name)| EDITORS.contains(&prefix) && name != "href")
}

fn strip_attributes(tag: &BytesStart<'_>, text: &str, cutter: &mut Cutter<'_>) -> io::Result<()> {
    // The reader lends parts of the text, so their addresses say where they are.
    let start_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    for Attribute { key, value } in tag.attributes().with_checks(false).map_while(Result::ok) {
        let end = start_of(&value) + value.len();
        if is_editors(key.as_ref()) {
            cutter.cut(start_of(key.as_ref())..end + 1)?;
        } else if let Some((kind, coded)) = value.split_once(";base64,")
            && kind.starts_with("data:image/")
            && let Some(picture) = decode(coded)
        {
            cutter.cut(end - coded.len()..end)?;
            let mut recoded = EncoderWriter::new(&mut *cutter.out, &BASE64_STANDARD);
            raster::strip(picture, &mut recoded)?;
            recoded.finish()?;
        }
    }
    Ok(())
}

/// Editors break the lines, some with character references.
fn decode(coded: &str) -> Option<Vec<u8>> {
    let mut coded = quick_xml::escape::unescape(coded).ok()?;
    if coded.contains(char::is_whitespace) {
        coded.to_mut().retain(|c| !c.is_whitespace());
    }
    BASE64_STANDARD.decode(&*coded).ok()
}
