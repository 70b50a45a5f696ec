limits:
  memory: 256
  output: 64
  time_limit: 10.0
name:
  en: Split
problem_format_version: 2025-09
type: scoring
uuid: 3a009d94-4d0e-8fba-b814-7970c3f17729
