size_t questions(const Lists&) { return 1; }

string refute(const Lists& lists, size_t, Number film) { return refute_index("film", film, lists[1].size()); }

// The listeners and the readers.
pair<Number, Number> audience(const Lists& lists, Number film) {
    auto speakers = [&](Number language) { return count(lists[0].begin(), lists[0].end(), language); };
    return {speakers(lists[1][film - 1]), speakers(lists[2][film - 1])};
}

// A film is right if no other has more listeners, or as many and more readers.
Comparison weigh(const Lists& lists, size_t, Number given, Number jury) {
    pair<Number, Number> ours = audience(lists, given), theirs = audience(lists, jury);
    return {ours > theirs ? BETTER : ours < theirs ? WORSE : EQUAL,
            "listeners and readers: film " + to_string(given) + " has " + to_string(ours.first) + " and " +
                to_string(ours.second) + "; film " + to_string(jury) + " has " + to_string(theirs.first) + " and " +
                to_string(theirs.second)};
}
