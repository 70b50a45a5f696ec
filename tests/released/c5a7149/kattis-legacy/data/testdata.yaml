grader_flags: ignore_sample
on_reject: continue
range: 0 100
