on_reject: break
grader_flags: first_error min
accept_score: 16
range: 0 16
input_validator_flags: --subtask 4
