/* Counts the blocks of a program that is compiled with -fsanitize-coverage=trace-pc,trace-cmp, and notes the operands
   of its comparisons. When the program ends, it writes the file olymp.trace, which crates/search/src/trace.rs reads.
   The tables are small, because each page that a run touches costs time. Threads may lose a count, and no more. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EDGE_BITS = 13, SITE_BITS = 10, MOST_PROBES = 8, MOST_SHORT_STEPS = 3000000 };

struct operands {
    int64_t left, right;
};

/* One comparison in the program. The operands of a real one are the bits of doubles. */
struct site {
    uint32_t place, times_equal;
    int is_real;
    /* It is 0 until the operands have been unequal. */
    uint64_t least_distance;
    struct operands closest, latest;
};

static uint32_t edges[1 << EDGE_BITS], previous_block;
static struct site sites[1 << SITE_BITS];
static uint64_t steps, most_steps = UINT64_MAX;

/* The caller's address is counted from this file's own data, so it is the same wherever the program is loaded. */
#define CALLER ((uint32_t)((uintptr_t)__builtin_return_address(0) - (uintptr_t)edges))

static uint32_t hash(uint32_t place, int bits) { return place * 2654435761u >> (32 - bits); }

void __sanitizer_cov_trace_pc(void) {
    uint32_t block = hash(CALLER, EDGE_BITS);
    edges[block ^ previous_block]++;
    previous_block = block >> 1;
    if (++steps > most_steps) _Exit(1);
}

static inline void compare(uint32_t place, int is_real, int64_t left, int64_t right) {
    uint32_t first = hash(place, SITE_BITS);
    for (uint32_t probe = 0; probe < MOST_PROBES; probe++) {
        struct site *site = &sites[(first + probe) % (1 << SITE_BITS)];
        if (site->place != 0 && site->place != place) continue;
        site->place = place;
        site->is_real = is_real;
        uint64_t distance = left < right ? (uint64_t)right - left : (uint64_t)left - right;
        if (distance == 0) {
            site->times_equal++;
            return;
        }
        site->latest = (struct operands){left, right};
        if (site->least_distance == 0 || distance < site->least_distance) {
            site->least_distance = distance;
            site->closest = site->latest;
        }
        return;
    }
}

static int64_t bits_of(double real) {
    int64_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

void __sanitizer_cov_trace_cmp1(int8_t left, int8_t right) { compare(CALLER, 0, left, right); }
void __sanitizer_cov_trace_cmp2(int16_t left, int16_t right) { compare(CALLER, 0, left, right); }
void __sanitizer_cov_trace_cmp4(int32_t left, int32_t right) { compare(CALLER, 0, left, right); }
void __sanitizer_cov_trace_cmp8(int64_t left, int64_t right) { compare(CALLER, 0, left, right); }
void __sanitizer_cov_trace_const_cmp1(int8_t left, int8_t right) { compare(CALLER, 0, left, right); }
void __sanitizer_cov_trace_const_cmp2(int16_t left, int16_t right) { compare(CALLER, 0, left, right); }
void __sanitizer_cov_trace_const_cmp4(int32_t left, int32_t right) { compare(CALLER, 0, left, right); }
void __sanitizer_cov_trace_const_cmp8(int64_t left, int64_t right) { compare(CALLER, 0, left, right); }
void __sanitizer_cov_trace_cmpf(float left, float right) { compare(CALLER, 1, bits_of(left), bits_of(right)); }
void __sanitizer_cov_trace_cmpd(double left, double right) { compare(CALLER, 1, bits_of(left), bits_of(right)); }

/* The table holds the number of cases, their width, and then the cases. */
void __sanitizer_cov_trace_switch(uint64_t value, uint64_t *table) {
    for (uint32_t index = 0; index < table[0] && index < 32; index++) {
        compare(CALLER + (index << 24), 0, value, table[2 + index]);
    }
}

__attribute__((constructor)) static void read_limit(void) {
    if (getenv("OLYMP_SHORT_RUN")) most_steps = MOST_SHORT_STEPS;
}

static void write_operands(FILE *file, const struct site *site, struct operands operands) {
    const char *kind = site->is_real ? "reals" : "numbers";
    fprintf(file, "%s %u %lld %lld\n", kind, site->place, (long long)operands.left, (long long)operands.right);
}

__attribute__((destructor)) static void write_trace(void) {
    FILE *file = fopen("olymp.trace", "w");
    if (!file) return;
    for (uint32_t edge = 0; edge < 1 << EDGE_BITS; edge++) {
        if (edges[edge] != 0) fprintf(file, "edge %u %u\n", edge, edges[edge]);
    }
    for (const struct site *site = sites; site < sites + (1 << SITE_BITS); site++) {
        if (site->times_equal != 0) fprintf(file, "equal %u %u\n", site->place, site->times_equal);
        if (site->least_distance != 0) {
            write_operands(file, site, site->closest);
            write_operands(file, site, site->latest);
        }
    }
    fprintf(file, "steps %llu\n", (unsigned long long)steps);
    fclose(file);
}
