max_score: 16
score_aggregation: pass-fail
require_pass: [sample, secret/subtask1, secret/subtask2]
input_validator_args: ["--subtask", "3"]
