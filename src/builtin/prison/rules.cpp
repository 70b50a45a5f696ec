size_t questions(const Lists&) { return 1; }

string refute(const Lists& lists, size_t, Number segment) { return refute_index("segment", segment, lists[0].size()); }

vector<Number> left_by(const vector<Number>& disk, size_t segment) {
    vector<Number> left;
    for (size_t step = 0; step < disk.size(); step++) {
        size_t place = (size_t(disk[segment - 1]) + step) % disk.size();
        if (place != segment - 1) left.push_back(disk[place]);
    }
    return left;
}

// A press is right if no other leaves a smaller sequence.
Comparison weigh(const Lists& lists, size_t, Number given, Number jury) {
    vector<Number> ours = left_by(lists[0], given), theirs = left_by(lists[0], jury);
    size_t place = mismatch(ours.begin(), ours.end(), theirs.begin()).first - ours.begin();
    if (place == ours.size()) return {EQUAL, ""};
    return {by_cost(ours[place], theirs[place]),
            "pressing segment " + to_string(given) + " leaves " + to_string(ours[place]) + " at place " +
                to_string(place + 1) + ", the first that differs; segment " + to_string(jury) + " leaves " +
                to_string(theirs[place])};
}
