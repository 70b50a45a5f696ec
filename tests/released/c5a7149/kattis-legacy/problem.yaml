grading:
  show_test_data_groups: true
limits:
  memory: 256
  output: 64
  time_multiplier: 2
  time_safety_margin: 1.5
name: Split
type: scoring
uuid: 3a009d94-4d0e-8fba-b814-7970c3f17729
validation: custom
