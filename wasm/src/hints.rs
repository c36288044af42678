//! Finds the few records whose text the core must read: each shape that portability refuses starts with one of these
//! hints, as does the line that settles a divergence.

use crate::format::HINTS;

/// For each of a hint's first three places and each byte, the set of hints that have that byte there, in either case.
static PLACES: [[u32; 256]; 3] = {
    let mut places = [[0; 256]; 3];
    let mut at = 0;
    while at < 3 * HINTS.len() {
        let (hint, place) = (at / 3, at % 3);
        let byte = HINTS[hint].as_bytes()[place];
        places[place][byte as usize] |= 1 << hint;
        places[place][byte.to_ascii_uppercase() as usize] |= 1 << hint;
        at += 1;
    }
    places
};

/// Whether a hint stands in the text, in any case, with no letter or digit directly before it.
pub fn has_hint(text: &[u8]) -> bool {
    let (mut after_one, mut after_two) = (0, 0);
    for (at, &byte) in text.iter().enumerate() {
        let after_three = after_two & PLACES[2][byte as usize];
        after_two = after_one & PLACES[1][byte as usize];
        after_one = PLACES[0][byte as usize];
        if after_three != 0 && starts_hint(text, at - 2, after_three) {
            return true;
        }
    }
    false
}

#[cold]
fn starts_hint(text: &[u8], at: usize, candidates: u32) -> bool {
    let stands = |hint: &str| text[at..].get(..hint.len()).is_some_and(|it| it.eq_ignore_ascii_case(hint.as_bytes()));
    !text[..at].last().is_some_and(u8::is_ascii_alphanumeric)
        && HINTS.iter().enumerate().any(|(bit, hint)| candidates >> bit & 1 == 1 && stands(hint))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_hint_in_either_case_unless_it_ends_a_word() {
        for hint in HINTS {
            assert!(has_hint(hint.as_bytes()), "{hint}");
            assert!(has_hint(format!("é{} and on", hint.to_uppercase()).as_bytes()), "{hint}");
            assert!(!has_hint(format!("9{hint}").as_bytes()), "{hint}");
        }
        assert!(!has_hint(b"task-12 passes; the token and the key are in src/home/a.ts"));
    }
}
