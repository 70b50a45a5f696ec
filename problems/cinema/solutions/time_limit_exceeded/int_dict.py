# Counts in a dict keyed by int, whose hash is the number itself, so a test can make keys collide.
import sys
from collections import Counter

_, spoken, _, audio, subtitles = (list(map(int, line.split())) for line in sys.stdin.buffer)
speakers = Counter(spoken).get
scores = [(speakers(heard, 0), speakers(read, 0)) for heard, read in zip(audio, subtitles)]
print(scores.index(max(scores)) + 1)
