accepted/first.py:
  model_solution: true
  score: 100
