//! Parses a file, checks its shape and writes its canonical form in one pass. It follows the shape, so nesting is
//! bounded. It gives up on whatever is unusual, such as an escape that the canonical form would write otherwise.

use crate::format::{FILE, MOST_MEMBERS};
use crate::shape::{self, FIELDS, Field, Member, Shape};
use std::ops::Range;

/// One file as read. Its buffers are used again for the next.
#[derive(Default)]
pub struct Reading {
    canonical: Vec<u8>,
    /// Every string with its escapes undone, each followed by a line feed.
    pub strings: Vec<u8>,
    fields: [Range<usize>; FIELDS],
}

impl Reading {
    pub fn read(&mut self, file: &[u8]) -> Option<()> {
        str::from_utf8(file).ok()?;
        self.canonical.clear();
        self.strings.clear();
        self.fields = Default::default();
        let mut reader = Reader { rest: file, out: self };
        reader.value(&FILE)?;
        reader.skip_space();
        reader.rest.is_empty().then_some(())
    }

    /// Empty when the file lacks it.
    pub fn field(&self, field: Field) -> &[u8] {
        &self.strings[self.fields[field as usize].clone()]
    }

    pub fn canonical_record(&self) -> &[u8] {
        &self.canonical[shape::BEFORE_RECORD..self.canonical.len() - shape::AFTER_RECORD]
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    out: &'a mut Reading,
}

impl<'a> Reader<'a> {
    fn value(&mut self, shape: &Shape) -> Option<()> {
        let fits = match *shape {
            Shape::Text(most, rule) => self.string().is_some_and(|text| text.len() <= most && rule.allows(text)),
            Shape::Hex(lengths) => self.string().is_some_and(|text| lengths.contains(&text.len()) && is_hex(text)),
            Shape::OneOf(words) => self.string().is_some_and(|text| words.iter().any(|word| word.as_bytes() == text)),
            Shape::Count => return self.count(),
            Shape::List(item, most) => return self.list(item, most),
            Shape::Object(members) => return self.object(members),
            Shape::Kept(field, inner) => {
                let start = self.out.strings.len();
                self.value(inner)?;
                self.out.fields[field as usize] = start..self.out.strings.len() - 1;
                true
            }
        };
        fits.then_some(())
    }

    /// Writes the members as they come, then moves them into order.
    fn object(&mut self, members: &[Member]) -> Option<()> {
        self.expect(b'{')?;
        let start = self.out.canonical.len();
        let mut written: [Option<Range<usize>>; MOST_MEMBERS] = Default::default();
        loop {
            self.expect(b'"')?;
            let name = self.take(plain_run(self.rest));
            let at = members.iter().position(|member| member.name.as_bytes() == name)?;
            self.rest = self.rest.strip_prefix(b"\"")?;
            self.expect(b':')?;
            let from = self.out.canonical.len();
            self.out.canonical.extend_from_slice(b",\"");
            self.out.canonical.extend_from_slice(name);
            self.out.canonical.extend_from_slice(b"\":");
            self.value(&members[at].shape)?;
            if written[at].replace(from..self.out.canonical.len()).is_some() {
                return None;
            }
            if self.expect(b',').is_none() {
                break;
            }
        }
        self.expect(b'}')?;

        let canonical = &mut self.out.canonical;
        let end = canonical.len();
        for (member, range) in members.iter().zip(written) {
            match range {
                Some(range) => canonical.extend_from_within(range),
                None if member.required => return None,
                None => {}
            }
        }
        canonical.drain(start..end);
        canonical[start] = b'{';
        canonical.push(b'}');
        Some(())
    }

    fn list(&mut self, item: &Shape, most: usize) -> Option<()> {
        self.expect(b'[')?;
        for at in 0..most {
            self.out.canonical.push(if at == 0 { b'[' } else { b',' });
            self.value(item)?;
            if self.expect(b',').is_none() {
                self.out.canonical.push(b']');
                return self.expect(b']');
            }
        }
        None
    }

    /// Fifteen digits are exact in a double, and print as they were written.
    fn count(&mut self) -> Option<()> {
        self.skip_space();
        let digits = self.take(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        self.out.canonical.extend_from_slice(digits);
        (matches!(digits, [b'0'] | [b'1'..=b'9', ..]) && digits.len() <= 15).then_some(())
    }

    fn string(&mut self) -> Option<&[u8]> {
        self.skip_space();
        let (literal, start) = (self.rest, self.out.strings.len());
        self.expect(b'"')?;
        loop {
            let run = self.take(plain_run(self.rest));
            self.out.strings.extend_from_slice(run);
            let [b'\\', escape, rest @ ..] = self.rest else { break };
            self.out.strings.push(unescaped(*escape)?);
            self.rest = rest;
        }
        self.rest = self.rest.strip_prefix(b"\"")?;
        self.out.canonical.extend_from_slice(&literal[..literal.len() - self.rest.len()]);
        self.out.strings.push(b'\n');
        Some(&self.out.strings[start..self.out.strings.len() - 1])
    }

    fn expect(&mut self, byte: u8) -> Option<()> {
        self.skip_space();
        self.rest = self.rest.strip_prefix(&[byte])?;
        Some(())
    }

    fn skip_space(&mut self) {
        while let [b' ' | b'\n' | b'\r' | b'\t', rest @ ..] = self.rest {
            self.rest = rest;
        }
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}

fn unescaped(escape: u8) -> Option<u8> {
    match escape {
        b'"' | b'\\' => Some(escape),
        b'n' => Some(b'\n'),
        b'r' => Some(b'\r'),
        b't' => Some(b'\t'),
        _ => None,
    }
}

fn is_hex(text: &[u8]) -> bool {
    text.iter().fold(true, |all, byte| all & matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// How many bytes stand before the first quote, backslash or control, looking at eight at a time.
fn plain_run(text: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 255;
    // The lowest set bit marks the first byte under `limit`; a borrow can spoil only the bits above it.
    let under = |word: u64, limit: u64| word.wrapping_sub(ONES * limit) & !word & (ONES * 0x80);
    let (words, tail) = text.as_chunks();
    for (at, word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(*word);
        let stops = under(word, 0x20) | under(word ^ (ONES * 0x22), 1) | under(word ^ (ONES * 0x5c), 1);
        if stops != 0 {
            return at * 8 + stops.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + tail.iter().take_while(|byte| !matches!(byte, ..0x20 | b'"' | b'\\')).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_run_ends_at_the_first_special_byte() {
        for byte in 0..=255 {
            for at in 0..19 {
                let mut text = [b'#'; 19];
                text[at] = byte;
                let special = byte < 0x20 || byte == b'"' || byte == b'\\';
                assert_eq!(plain_run(&text), if special { at } else { 19 });
            }
        }
    }
}
