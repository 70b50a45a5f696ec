input_validator_args:
- --subtask
- "1"
max_score: 30
require_pass: []
score_aggregation: pass-fail
