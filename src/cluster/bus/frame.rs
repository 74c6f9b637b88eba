//! What travels between nodes: a sender, a serial number, and any number of messages.

use bytes::{Buf, BufMut, Bytes};
use uuid::Uuid;

pub(super) struct Frame {
    pub sender: Uuid,
    pub serial: u64,
    /// Topics and payloads in turn, each after its length.
    pub messages: Bytes,
}

impl Frame {
    pub fn append(messages: &mut Vec<u8>, topic: &str, payload: &[u8]) {
        for field in [topic.as_bytes(), payload] {
            messages.put_u32(field.len() as u32);
            messages.put_slice(field);
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        [self.sender.as_bytes().as_slice(), &self.serial.to_be_bytes(), &self.messages].concat()
    }

    pub fn decode(mut bytes: &[u8]) -> Option<Self> {
        let sender = Uuid::from_u128(bytes.try_get_u128().ok()?);
        let serial = bytes.try_get_u64().ok()?;
        Some(Self { sender, serial, messages: Bytes::copy_from_slice(bytes) })
    }

    pub fn next_message(&mut self) -> Option<(String, Bytes)> {
        let topic = String::from_utf8(self.next_field()?.into()).ok()?;
        Some((topic, self.next_field()?))
    }

    fn next_field(&mut self) -> Option<Bytes> {
        let length = self.messages.try_get_u32().ok()? as usize;
        (length <= self.messages.len()).then(|| self.messages.split_to(length))
    }
}
