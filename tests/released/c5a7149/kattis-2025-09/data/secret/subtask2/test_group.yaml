input_validator_args:
- --subtask
- "2"
max_score: 70
require_pass:
- secret/subtask1
score_aggregation: pass-fail
