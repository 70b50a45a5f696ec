max_score: 10
score_aggregation: pass-fail
require_pass: [sample]
input_validator_args: ["--subtask", "1"]
