on_reject: break
grader_flags: first_error min
accept_score: 10
range: 0 10
input_validator_flags: --subtask 1
