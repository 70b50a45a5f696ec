max_score: 30
score_aggregation: pass-fail
require_pass: [sample, secret/subtask1]
input_validator_args: ["--subtask", "2"]
