problem_format_version: 2025-09
name:
  en: "Difficult Choice"
  ru: "Трудный выбор"
type: scoring
uuid: ed29f83b-4f1d-8b4d-b4cf-c5c4fb795c35
source: "an olympiad's problem F, set at Ural Federal University"
limits:
  memory: 256
  output: 16
  time_limit: 1.0
