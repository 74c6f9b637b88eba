//! SVG: comments, `<metadata>`, editors' own notes, and the metadata of embedded pictures. All
//! else is copied byte for byte.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD};
use base64::write::EncoderWriter;
use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};

use super::raster;

/// How the namespaces that browsers draw end, also as Illustrator's entities. What is in any other
/// holds file names, authors, or Illustrator's whole source file.
const DRAWN: [&str; 6] = ["/svg", "/xlink", "/xhtml", "/MathML", "svg;", "xlink;"];
const MOST_PREFIXES: usize = 32;
const BASE64_MARK: &str = ";base64,";
/// Photoshop writes the second, and some converters the third.
const PICTURE_TYPES: [&str; 3] = ["data:image/", "data:img/", "data:application/octet-stream"];

/// Those that stand for what browsers draw.
struct Prefixes(Vec<String>);

impl Prefixes {
    fn learn_from(&mut self, tag: &BytesStart<'_>) {
        for Attribute { key, value } in attributes(tag) {
            if let Some(prefix) = key.as_ref().strip_prefix("xmlns:")
                && DRAWN.iter().any(|end| value.ends_with(end))
                && self.0.len() < MOST_PREFIXES
                && !self.0.iter().any(|known| known == prefix)
            {
                self.0.push(prefix.to_owned());
            }
        }
    }

    fn is_foreign(&self, name: &str) -> bool {
        let is_known = |prefix| self.0.iter().any(|known| known == prefix);
        name.split_once(':').is_some_and(|(prefix, name)| !is_known(prefix) && name != "href")
    }

    fn is_metadata(&self, tag: &BytesStart<'_>) -> bool {
        tag.local_name().as_ref() == "metadata" || self.is_foreign(tag.name().as_ref())
    }
}

type Strip = fn(Vec<u8>, &mut dyn Write) -> io::Result<()>;

/// Passes a file on, but for the parts that are cut out. They must come in order.
struct Cutter<'a> {
    file: &'a [u8],
    out: &'a mut dyn Write,
    done: usize,
    strip_picture: Strip,
}

impl Cutter<'_> {
    fn cut(&mut self, part: Range<usize>) -> io::Result<()> {
        self.out.write_all(&self.file[self.done..part.start])?;
        self.done = part.end;
        Ok(())
    }

    /// `part` is the text at `start`.
    fn strip_pictures(&mut self, part: &str, mut start: usize) -> io::Result<()> {
        for piece in part.split(['(', ')', '"', '\'']) {
            if let Some((kind, coded)) = piece.split_once(BASE64_MARK)
                && PICTURE_TYPES.iter().any(|known| kind.trim_start().starts_with(known))
                && let Some(picture) = decode(coded)
            {
                self.cut(start + kind.len() + BASE64_MARK.len()..start + piece.len())?;
                let mut recoded = EncoderWriter::new(&mut *self.out, &BASE64_STANDARD);
                (self.strip_picture)(picture, &mut recoded)?;
                recoded.finish()?;
            }
            start += piece.len() + 1;
        }
        Ok(())
    }
}

pub(super) fn strip(file: Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    strip_with(file, out, |picture, out| match picture.trim_ascii_start().first() {
        // One level deep, which bounds the memory.
        Some(b'<') => strip_with(picture, out, raster::strip),
        _ => raster::strip(picture, out),
    })
}

fn strip_with(mut file: Vec<u8>, out: &mut dyn Write, strip_picture: Strip) -> io::Result<()> {
    let marked = Encoding::for_bom(&file);
    if let Some((encoding, _)) = marked {
        file = encoding.decode(&file).0.into_owned().into();
    }
    let is_recoded = marked.is_some_and(|(encoding, _)| encoding != UTF_8);
    let text = markup(&file);
    let mut cutter = Cutter { file: &file, out, done: 0, strip_picture };
    let mut prefixes = Prefixes(vec!["xml".into(), "xmlns".into()]);
    let mut reader = Reader::from_str(&text);
    reader.config_mut().allow_dangling_amp = true;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        if let Ok(Event::Start(tag) | Event::Empty(tag)) = &event {
            prefixes.learn_from(tag);
        }
        let is_cut = match event {
            Ok(Event::Start(tag)) if prefixes.is_metadata(&tag) => {
                if reader.read_to_end(tag.name()).is_err() {
                    return cutter.cut(start..file.len());
                }
                true
            }
            Ok(Event::Empty(tag)) if prefixes.is_metadata(&tag) => true,
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                strip_attributes(&tag, &text, &prefixes, &mut cutter)?;
                false
            }
            Ok(Event::Text(_) | Event::CData(_)) => {
                // In a style sheet a picture has its bracket, or else it goes on in the next event.
                let part = &text[start..reader.buffer_position() as usize];
                cutter.strip_pictures(&part[..part.rfind(')').unwrap_or(0)], start)?;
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

fn attributes<'a>(tag: &'a BytesStart<'_>) -> impl Iterator<Item = Attribute<'a>> {
    let mut all = tag.attributes();
    all.with_checks(false);
    all.map_while(Result::ok)
}

fn strip_attributes(
    tag: &BytesStart<'_>,
    text: &str,
    prefixes: &Prefixes,
    cutter: &mut Cutter<'_>,
) -> io::Result<()> {
    // The reader lends parts of the text, so their addresses say where they are.
    let start_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    for Attribute { key, value } in attributes(tag) {
        match prefixes.is_foreign(key.as_ref()) {
            true => cutter.cut(start_of(key.as_ref())..start_of(&value) + value.len() + 1)?,
            false => cutter.strip_pictures(&value, start_of(&value))?,
        }
    }
    Ok(())
}

/// Editors break the lines, some with character references. A line at a time, since a copy of the
/// whole could be as large as the file.
fn decode(coded: &str) -> Option<Vec<u8>> {
    let (mut picture, mut unread) = (Vec::with_capacity(coded.len() / 4 * 3), Vec::new());
    for line in coded.split_inclusive(';') {
        for part in quick_xml::escape::unescape(line).ok()?.as_bytes().chunks(4096) {
            unread.extend(part.iter().filter(|byte| !byte.is_ascii_whitespace()));
            let whole = unread.len() / 4 * 4;
            BASE64_STANDARD.decode_vec(unread.drain(..whole), &mut picture).ok()?;
        }
    }
    BASE64_STANDARD_NO_PAD.decode_vec(unread, &mut picture).ok().map(|()| picture)
}
