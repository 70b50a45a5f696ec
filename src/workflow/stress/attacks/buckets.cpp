// Prints how this compiler's hash table grows. The first two arguments are its load factors before and after a `reserve`.
// Each other one is a number of keys to reserve, and gets a line of pairs: a number of keys, and the buckets from then on.
#include <cstdio>
#include <cstdlib>
#include <unordered_set>

int main(int count, char** arguments) {
    for (int index = 3; index < count; index++) {
        std::unordered_set<int> table;
        table.max_load_factor(std::atof(arguments[1]));
        if (int room = std::atoi(arguments[index])) table.reserve(room);
        table.max_load_factor(std::atof(arguments[2]));
        std::size_t buckets = 0;
        for (int keys = 1; keys <= 750000; keys++) {
            table.insert(keys);
            if (table.bucket_count() != buckets) {
                buckets = table.bucket_count();
                std::printf("%d %zu ", keys, buckets);
            }
        }
        std::puts("");
    }
}
