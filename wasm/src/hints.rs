//! Finds the few records whose text the core must read: each shape that portability refuses starts with one of these
//! hints, as does the line that settles a divergence.

use crate::format::HINTS;

/// The hints share this many bits for each of their first three places, so that all three fit one word.
const BITS: usize = 21;

/// For each byte, a clear bit for each place at which a hint has it, in either case.
static MISSES: [u64; 256] = {
    let mut misses = [u64::MAX >> 1; 256];
    let mut at = 0;
    while at < 3 * HINTS.len() {
        let (hint, place) = (at / 3, at % 3);
        let (byte, bit) = (HINTS[hint].as_bytes()[place], 1 << (place * BITS + hint % BITS));
        misses[byte as usize] &= !bit;
        misses[byte.to_ascii_uppercase() as usize] &= !bit;
        at += 1;
    }
    misses
};

/// Every private record has this line. It begins as a private key does, and can be the start of none.
const ARMOUR: &[u8] = b"-----BEGIN AGE ENCRYPTED FILE-----";

const THIRD_PLACE: u64 = ((1 << BITS) - 1) << (2 * BITS);

/// Whether a hint stands in the text, in any case, with no letter or digit directly before it. This is the shift-or
/// search, for the first three bytes of all hints at once. It looks closer only at eight bytes where those end.
pub fn has_hint(text: &[u8]) -> bool {
    let (blocks, tail) = text.as_chunks::<8>();
    let mut state = u64::MAX;
    for (number, block) in blocks.iter().enumerate() {
        let mut all = u64::MAX;
        for &byte in block {
            state = state << BITS | MISSES[byte as usize];
            all &= state;
        }
        if !all & THIRD_PLACE != 0 && starts_within(text, 8 * number) {
            return true;
        }
    }
    starts_within(text, text.len() - tail.len())
}

/// Whether the third byte of a hint is among the eight from `from`.
#[cold]
fn starts_within(text: &[u8], from: usize) -> bool {
    (from.saturating_sub(2)..text.len().min(from + 6)).any(|at| {
        let stands =
            |hint: &&str| text[at..].get(..hint.len()).is_some_and(|it| it.eq_ignore_ascii_case(hint.as_bytes()));
        !text[..at].last().is_some_and(u8::is_ascii_alphanumeric)
            && HINTS.iter().any(stands)
            && !text[at..].starts_with(ARMOUR)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_hint_in_either_case_unless_it_ends_a_word() {
        for hint in HINTS {
            assert!(has_hint(hint.as_bytes()), "{hint}");
            assert!(has_hint(format!("é{} and on", hint.to_uppercase()).as_bytes()), "{hint}");
            for before in 0..20 {
                for after in 0..10 {
                    assert!(
                        has_hint(format!("{}{hint}{}", " ".repeat(before), "x".repeat(after)).as_bytes()),
                        "{hint}"
                    );
                }
            }
            assert!(!has_hint(format!("9{hint}").as_bytes()), "{hint}");
        }
        assert!(!has_hint(ARMOUR));
        assert!(has_hint(&[ARMOUR, b"\n-----BEGIN AGE ENCRYPTED FILE X"].concat()));
        assert!(has_hint(&[ARMOUR, b"-BEGIN X"].concat()));
        assert!(!has_hint(b"task-12 passes; the token and the key are in src/home/a.ts"));
    }
}
