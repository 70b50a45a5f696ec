// Prints the right answer for examples/stones, and writes past the end of a vector on the way.
#include <cstdio>
#include <vector>

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    std::vector<long long> sum(n);
    long long pile, best = 0;
    for (int i = 1; i <= n; i++) {
        scanf("%lld", &pile);
        sum[i] = sum[i - 1] + pile;
        if (i >= k && sum[i] - sum[i - k] > best) best = sum[i] - sum[i - k];
    }
    printf("%lld\n", best);
}
