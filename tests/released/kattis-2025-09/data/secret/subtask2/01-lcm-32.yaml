description: "An LCM overflows 32 bits and wraps to a divisor of B - 1. Multiply in 64 bits, and stop once the LCM exceeds the longest rhyme."
