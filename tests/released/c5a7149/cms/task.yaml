infile: ""
memory_limit: 256
n_input: 4
name: split
outfile: ""
primary_language: en
public_testcases: all
score_precision: 0
score_type: GroupMin
score_type_parameters:
- - 0
  - 0*(0)$
- - 30
  - 0*(1)$
- - 70
  - 0*(1|2|3)$
time_limit: 10.0
title: Split
token_mode: disabled
