//! The encodings that the names in a ZIP come in.

use encoding_rs::{Encoding, UTF_8};
use oem_cp::code_table::{DECODING_TABLE_CP437, DECODING_TABLE_CP850};

/// Western Windows zips names in a code page of DOS, and WHATWG has no label for these.
#[derive(Clone, Copy)]
pub enum NameEncoding {
    Whatwg(&'static Encoding),
    Dos(&'static str, &'static [char; 128]),
}

impl Default for NameEncoding {
    fn default() -> Self {
        Self::Whatwg(UTF_8)
    }
}

impl NameEncoding {
    pub fn for_label(label: &str) -> Option<Self> {
        match label.trim().to_ascii_lowercase().as_str() {
            "cp437" | "ibm437" => Some(Self::Dos("cp437", &DECODING_TABLE_CP437)),
            "cp850" | "ibm850" => Some(Self::Dos("cp850", &DECODING_TABLE_CP850)),
            _ => Encoding::for_label_no_replacement(label.as_bytes()).map(Self::Whatwg),
        }
    }

    /// One of its labels.
    pub fn name(self) -> &'static str {
        match self {
            Self::Whatwg(encoding) => encoding.name(),
            Self::Dos(name, _) => name,
        }
    }

    /// The text, and whether some of the bytes stand for none.
    pub(super) fn decode(self, name: &[u8]) -> (String, bool) {
        match self {
            Self::Whatwg(encoding) => {
                let (text, is_garbled) = encoding.decode_without_bom_handling(name);
                (text.into_owned(), is_garbled)
            }
            Self::Dos(_, table) => (oem_cp::decode_string_complete_table(name, table), false),
        }
    }
}
