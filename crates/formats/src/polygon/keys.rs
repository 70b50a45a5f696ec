//! Lists the elements and attributes of `problem.xml` that olymp understands.

use crate::keys::{Keys, Others};

/// Polygon has no open source and no specification, so an element that is not listed may mean anything.
pub const KEYS: Keys = Keys {
    followed: "names statements \
        judging/@input-file|@output-file|@run-count|@treat-points-from-checker-as-percent \
        judging/testset/@name|time-limit|memory-limit|test-count \
        judging/testset/input-path-pattern|answer-path-pattern \
        judging/testset/tests/test/@cmd|@from-file|@group|@points|@sample|@description \
        judging/testset/groups/group/@name|@points|@points-policy \
        judging/testset/groups/group/dependencies/dependency/@group \
        files/executables files/resources/file/@path|@type|@for-types files/resources/file/assets/asset/@name \
        assets/checker|interactor/source assets/checker/testset assets/interactor/runs/run \
        assets/validator|validators|solutions",
    harmless: "@* tutorials documents materials attachments properties stresses tags \
        judging/@cpu-name|@cpu-speed judging/testset/@generate-answer judging/testset/output-path-pattern \
        judging/testset/*-path-pattern/@charset|@file-type \
        judging/testset/tests/test/@method|@index|@note judging/testset/groups/group/@feedback-policy \
        files/attachments files/resources/file/stages \
        assets/checker|interactor/@name|@type|binary|copy",
    // These are ejudge's additions.
    harmless_if_off: "judging/@extra-config judging/testset/@auto-count|@normalization \
        judging/testset/*-path-pattern/@normalization",
    others: Others::Refused,
};
