# Keeps the languages as strings, whose hash has a random seed, so no test can make them collide.
import sys
from collections import Counter

_, spoken, _, audio, subtitles = (line.split() for line in sys.stdin.buffer)
speakers = Counter(spoken).get
scores = [(speakers(heard, 0), speakers(read, 0)) for heard, read in zip(audio, subtitles)]
print(scores.index(max(scores)) + 1)
