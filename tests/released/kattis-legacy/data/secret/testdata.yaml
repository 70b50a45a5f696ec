on_reject: continue
grader_flags: first_error accept_if_any_accepted
range: 0 100
