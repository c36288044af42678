//! The terms in which `format::FILE` states the stored file's shape and bounds.

pub enum Shape {
    /// At most this many bytes, under one more rule.
    Text(usize, Rule),
    /// Lowercase hex digits, of one of these lengths.
    Hex(&'static [usize]),
    OneOf(&'static [&'static str]),
    Count,
    /// From one to this many items.
    List(&'static Shape, usize),
    Object(&'static [Member]),
    /// A value that the checks after the shape look at.
    Kept(Field, &'static Shape),
}

#[derive(Clone, Copy)]
pub enum Rule {
    Any,
    NoControl,
    OneLine,
    NotBlank,
    RelativePath,
}

#[derive(Clone, Copy)]
pub enum Field {
    Id,
    Key,
    Signature,
    Repository,
    Node,
    Line,
    Parent,
    HandoverId,
    Body,
}

pub const FIELDS: usize = Field::Body as usize + 1;

pub struct Member {
    pub name: &'static str,
    pub required: bool,
    pub shape: Shape,
}

pub const fn must(name: &'static str, shape: Shape) -> Member {
    Member { name, required: true, shape }
}

pub const fn may(name: &'static str, shape: Shape) -> Member {
    Member { name, required: false, shape }
}

/// What stands around the record in the canonical form of a file.
pub const BEFORE_RECORD: usize = r#"{"id":"","public_key":"","record":"#.len() + 32 + 64;
pub const AFTER_RECORD: usize = r#","signature":""}"#.len() + 128;

impl Rule {
    pub fn allows(self, text: &[u8]) -> bool {
        match self {
            Self::Any => true,
            Self::NoControl => {
                !text.iter().any(u8::is_ascii_control) && !text.windows(2).any(|two| matches!(two, [0xc2, ..0xa0]))
            }
            Self::OneLine => !text.contains(&b'\n'),
            Self::NotBlank => text.iter().any(u8::is_ascii_graphic),
            Self::RelativePath => {
                !matches!(text, [] | [b'/' | b'~', ..])
                    && !text.iter().any(|byte| matches!(byte, b'\\' | b':'))
                    && !text.split(|&byte| byte == b'/').any(|segment| segment == b"..")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Shape::{self, Kept, List, Object};
    use crate::format::{FILE, MOST_MEMBERS};

    fn assert_canonical(shape: &Shape) {
        match shape {
            Object(members) => {
                assert!(members.len() <= MOST_MEMBERS && members.is_sorted_by(|one, next| one.name < next.name));
                members.iter().for_each(|member| assert_canonical(&member.shape));
            }
            List(inner, _) | Kept(_, inner) => assert_canonical(inner),
            _ => {}
        }
    }

    #[test]
    fn members_stand_in_canonical_order() {
        assert_canonical(&FILE);
    }
}
