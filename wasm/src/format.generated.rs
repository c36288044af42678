// Generated from src/core/record by scripts/wasm. Do not edit.

use crate::shape::Shape::{self, Count, Hex, Kept, List, Object, OneOf, Text};
use crate::shape::{Field, Rule, may, must};

pub const SIGNING_DOMAIN: &[u8] = b"majordomus-continuity-record/v1\n";

pub const HINTS: [&str; 28] = [
    "sk-",
    "ghp_",
    "gho_",
    "ghu_",
    "ghs_",
    "ghr_",
    "github_pat_",
    "akia",
    "aiza",
    "xox",
    "rk_",
    "sk_",
    "-----begin ",
    "bearer ",
    "apikey",
    "api-key",
    "api_key",
    "accesstoken",
    "access-token",
    "access_token",
    "secretkey",
    "secret-key",
    "secret_key",
    "password",
    "/home/",
    "/users/",
    "/root/",
    "passed-over",
];

/// The most members that an object has.
pub const MOST_MEMBERS: usize = 13;

pub const FILE: Shape = Object(&[
    must("id", Kept(Field::Id, &Hex(&[32]))),
    must("public_key", Kept(Field::Key, &Hex(&[64]))),
    must("record", Object(&[
        may("decisions", List(&Object(&[
            must("text", Text(4096, Rule::Any)),
            must("title", Text(usize::MAX, Rule::OneLine)),
        ]), 32)),
        must("device", Object(&[
            must("label", Text(256, Rule::NoControl)),
            must("node", Kept(Field::Node, &Hex(&[32]))),
        ])),
        must("episode", OneOf(&["open", "none"])),
        must("handover", Object(&[
            must("body", Kept(Field::Body, &Text(32768, Rule::NotBlank))),
            may("branch", Text(256, Rule::NoControl)),
            may("created_at", Text(64, Rule::Any)),
            may("head", Text(64, Rule::Any)),
            must("id", Kept(Field::HandoverId, &Hex(&[32]))),
            may("issue", Text(64, Rule::Any)),
            may("milestone", Text(64, Rule::Any)),
            may("name", Text(256, Rule::NoControl)),
            may("task", Text(64, Rule::Any)),
        ])),
        may("line", Kept(Field::Line, &Hex(&[32]))),
        may("parent", Kept(Field::Parent, &Hex(&[32]))),
        must("producer", Text(256, Rule::NoControl)),
        must("published_at", Text(256, Rule::NoControl)),
        must("repository", Kept(Field::Repository, &Hex(&[32]))),
        must("schema", OneOf(&["majordomus-continuity/v1"])),
        may("session", Text(256, Rule::NoControl)),
        must("source", Object(&[
            may("branch", Text(256, Rule::NoControl)),
            may("changed", List(&Text(usize::MAX, Rule::RelativePath), 200)),
            must("changed_total", Count),
            may("fingerprint", Text(usize::MAX, Rule::Any)),
            may("head", Hex(&[40, 64])),
            must("working_tree", OneOf(&["clean", "dirty"])),
        ])),
        may("task", Object(&[
            must("id", Text(usize::MAX, Rule::Any)),
            may("outcome", Text(usize::MAX, Rule::Any)),
            may("profile", Text(usize::MAX, Rule::Any)),
            may("scope", List(&Text(usize::MAX, Rule::RelativePath), usize::MAX)),
            must("title", Text(usize::MAX, Rule::Any)),
        ])),
    ])),
    must("signature", Kept(Field::Signature, &Hex(&[128]))),
]);
