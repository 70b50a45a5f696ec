on_reject: break
grader_flags: first_error min
accept_score: 13
range: 0 13
input_validator_flags: --subtask 6
