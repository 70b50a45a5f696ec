accepted/accepted.cpp:
  model_solution: true
  score: 100
accepted/accepted.py:
  score: 100
accepted/accepted.rs:
  score: 100
time_limit_exceeded/scan_all.cpp:
  score: 40
time_limit_exceeded/scan_distinct.cpp:
  score: 87
wrong_answer/early_cap.cpp:
  score: 87
wrong_answer/lcm_32_bits.cpp:
  score: 10
wrong_answer/lcm_64_bits.cpp:
  score: 10
wrong_answer/drops_last_raise.cpp:
  score: 10
wrong_answer/smallest_circle.cpp:
  score: 0
wrong_answer/words_not_steps.cpp:
  score: 0
wrong_answer/no_organiser.cpp:
  score: 0
