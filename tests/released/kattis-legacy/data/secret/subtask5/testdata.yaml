on_reject: break
grader_flags: first_error min
accept_score: 15
range: 0 15
input_validator_flags: --subtask 5
