on_reject: break
grader_flags: first_error min
accept_score: 30
range: 0 30
input_validator_flags: --subtask 2
