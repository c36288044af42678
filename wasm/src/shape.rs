//! The stored file's shape and bounds. Members stand in canonical order.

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

/// The most members that an object has.
pub const MOST_MEMBERS: usize = 13;

const fn must(name: &'static str, shape: Shape) -> Member {
    Member { name, required: true, shape }
}

const fn may(name: &'static str, shape: Shape) -> Member {
    Member { name, required: false, shape }
}

use Shape::{Count, Hex, Kept, List, Object, OneOf, Text};

const UNBOUNDED: usize = usize::MAX;
const ID: Shape = Hex(&[32]);
const TEXT: Shape = Text(UNBOUNDED, Rule::Any);
const NAME: Shape = Text(256, Rule::NoControl);
const REFERENCE: Shape = Text(64, Rule::Any);
const PATH: Shape = Text(UNBOUNDED, Rule::RelativePath);

const DECISION: Shape = Object(&[must("text", Text(4096, Rule::Any)), must("title", Text(UNBOUNDED, Rule::OneLine))]);

const HANDOVER: Shape = Object(&[
    must("body", Kept(Field::Body, &Text(32 * 1024, Rule::NotBlank))),
    may("branch", NAME),
    may("created_at", REFERENCE),
    may("head", REFERENCE),
    must("id", Kept(Field::HandoverId, &ID)),
    may("issue", REFERENCE),
    may("milestone", REFERENCE),
    may("name", NAME),
    may("task", REFERENCE),
]);

const SOURCE: Shape = Object(&[
    may("branch", NAME),
    may("changed", List(&PATH, 200)),
    must("changed_total", Count),
    may("fingerprint", TEXT),
    may("head", Hex(&[40, 64])),
    must("working_tree", OneOf(&["clean", "dirty"])),
]);

const TASK: Shape = Object(&[
    must("id", TEXT),
    may("outcome", TEXT),
    may("profile", TEXT),
    may("scope", List(&PATH, UNBOUNDED)),
    must("title", TEXT),
]);

const RECORD: Shape = Object(&[
    may("decisions", List(&DECISION, 32)),
    must("device", Object(&[must("label", NAME), must("node", Kept(Field::Node, &ID))])),
    must("episode", OneOf(&["open", "none"])),
    must("handover", HANDOVER),
    may("line", Kept(Field::Line, &ID)),
    may("parent", Kept(Field::Parent, &ID)),
    must("producer", NAME),
    must("published_at", NAME),
    must("repository", Kept(Field::Repository, &ID)),
    must("schema", OneOf(&["majordomus-continuity/v1"])),
    may("session", NAME),
    must("source", SOURCE),
    may("task", TASK),
]);

pub const FILE: Shape = Object(&[
    must("id", Kept(Field::Id, &ID)),
    must("public_key", Kept(Field::Key, &Hex(&[64]))),
    must("record", RECORD),
    must("signature", Kept(Field::Signature, &Hex(&[128]))),
]);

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
    use super::*;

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
