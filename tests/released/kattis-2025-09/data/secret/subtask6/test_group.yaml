max_score: 13
score_aggregation: pass-fail
require_pass: [sample, secret/subtask1, secret/subtask2, secret/subtask3, secret/subtask4, secret/subtask5]
input_validator_args: ["--subtask", "6"]
