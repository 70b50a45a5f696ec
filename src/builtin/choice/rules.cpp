const Number NO_GROUP = -1;

size_t questions(const Lists& lists) { return lists[1].size(); }

string about(const Lists& lists, size_t rhyme, const string& reason) {
    return "rhyme " + to_string(rhyme + 1) + " (B = " + to_string(lists[1][rhyme]) + "): " + reason;
}

string refute(const Lists& lists, size_t rhyme, Number group) {
    if (group == NO_GROUP) return "";
    string reason = refute_index("group", group, lists[0].size());
    if (reason.empty() && (lists[1][rhyme] - 1) % (lists[0][group - 1] + 1) == 0)
        reason = "in group " + to_string(group) + " the organiser gets the last word";
    return reason.empty() ? reason : about(lists, rhyme, reason);
}

// The first good group is the only right answer.
Comparison weigh(const Lists& lists, size_t rhyme, Number given, Number jury) {
    Order order = by_cost(make_pair(given == NO_GROUP, given), make_pair(jury == NO_GROUP, jury));
    Number better = order == BETTER ? given : jury, worse = order == BETTER ? jury : given;
    return {order, about(lists, rhyme, "group " + to_string(better) + " is good, so " + to_string(worse) + " is wrong")};
}
