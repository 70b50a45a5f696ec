name: "Difficult Choice"
type: scoring
uuid: ed29f83b-4f1d-8b4d-b4cf-c5c4fb795c35
source: "an olympiad's problem F, set at Ural Federal University"
limits:
  memory: 256
  output: 16
  # Kattis derives the time limit. Its default factor of 5 would let slow solutions pass.
  time_multiplier: 2
  time_safety_margin: 1.5
validation: custom
grading:
  show_test_data_groups: true
