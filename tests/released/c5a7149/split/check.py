import sys
from pathlib import Path

n = int(Path(sys.argv[1]).read_text())
words = Path(sys.argv[2]).read_text().split()
parts = [int(word) if word.isdigit() else 0 for word in words]
sys.exit(0 if len(parts) == 2 and min(parts) > 0 and sum(parts) == n else 1)
