//! Named patterns for the largest inputs, the most useful first. One input takes the same entry of each
//! table, so the first is a path with the heaviest weights and queries between its ends.

use super::arrangement::Arrangement::{self, Falling, Narrowing, OrganPipe, Rising, Shuffled};
use super::design::Span;
use super::picture::{Figure, Picture};
use super::scale::Scale;
use super::spelling::{Form, Letters, Spelling};
use super::spread::Spread::{self, Ends, High, Low, Small, Uniform};
use super::style::Variety::{self, Distinct, Few, Free};
use super::style::{Repetition, Style};
use super::trees::Reordering::{self, Kept, Reversed, ShuffledInside};
use super::trees::{Extra, GraphStyle, Tree};
use super::twist::{OddValue, Spot, Twist};

const HALF: Scale = Scale::Part(2);
const TWO: Scale = Scale::Fixed(2);

const fn list(spread: Spread, variety: Variety, arrangement: Arrangement) -> Style {
    Style { spread, variety, arrangement, repetition: Repetition::None, twist: None }
}

const fn odd(style: Style, spot: Spot, odd_value: OddValue) -> Style {
    Style { twist: Some(Twist::Odd(spot, odd_value)), ..style }
}

const fn repeated(style: Style, repetition: Repetition) -> Style {
    Style { repetition, ..style }
}

const RANDOM: Style = list(Uniform, Free, Shuffled);
const LEAST: Style = list(Low(0), Free, Shuffled);
const RISING: Style = list(Uniform, Distinct, Rising);
const FALLING: Style = list(Uniform, Distinct, Falling);
const DISTINCT: Style = list(Uniform, Distinct, Shuffled);

pub const LISTS: [(&str, Style); 20] = [
    ("all values at their largest", list(High(0), Free, Shuffled)),
    ("all values distinct", DISTINCT),
    ("rising values", RISING),
    ("all values at their smallest", LEAST),
    ("falling values", FALLING),
    ("values at both ends of their range", list(Ends, Free, Shuffled)),
    ("random values", RANDOM),
    ("the least value and then falling ones", odd(FALLING, Spot::First, OddValue::Least)),
    ("values that rise and then fall", list(Low(0), Distinct, OrganPipe)),
    ("distinct values, but the last equals the first", odd(DISTINCT, Spot::Last, OddValue::Repeated)),
    ("the greatest value and then rising ones", odd(RISING, Spot::First, OddValue::Greatest)),
    ("small values", list(Small(2), Free, Shuffled)),
    ("a zigzag", list(Uniform, Distinct, Narrowing)),
    ("distinct values near their largest", list(High(0), Distinct, Shuffled)),
    ("equal values and then a greater one", odd(LEAST, Spot::Last, OddValue::Greatest)),
    ("a sawtooth", repeated(RISING, Repetition::Periodic(Scale::Root))),
    ("two blocks of equal values", repeated(FALLING, Repetition::Runs(HALF))),
    ("two values in turn", repeated(RISING, Repetition::Periodic(TWO))),
    ("rising values and then the least", odd(RISING, Spot::Last, OddValue::Least)),
    ("a few hundred different values", list(Uniform, Few(Scale::Fixed(400)), Shuffled)),
];

const fn word(count: usize, form: Form) -> Spelling {
    Spelling { letters: Letters { count, start: 0 }, form }
}

const ALL: usize = Letters::ALL.count;

pub const WORDS: [(&str, Spelling); 13] = [
    ("only the last letter", word(ALL, Form::Styled(list(High(0), Free, Shuffled)))),
    ("random letters", word(ALL, Form::Styled(RANDOM))),
    ("words like aaab", word(2, Form::Styled(odd(LEAST, Spot::Last, OddValue::Greatest)))),
    ("words like abab", word(2, Form::Styled(repeated(RISING, Repetition::Periodic(TWO))))),
    ("only the first letter", word(1, Form::Styled(RANDOM))),
    ("Fibonacci words", word(2, Form::Fibonacci)),
    ("two random letters", word(2, Form::Styled(RANDOM))),
    ("palindromes", word(ALL, Form::Styled(repeated(RANDOM, Repetition::Mirrored)))),
    ("words like aabb", word(2, Form::Styled(RISING))),
    ("words like baaa", word(2, Form::Styled(odd(LEAST, Spot::First, OddValue::Greatest)))),
    ("falling letters", word(ALL, Form::Styled(FALLING))),
    ("words like abacaba", word(ALL, Form::Ruler)),
    ("words like aabaa", word(2, Form::Styled(odd(LEAST, Spot::After(HALF), OddValue::Greatest)))),
];

pub const GRIDS: [(&str, Picture); 6] = [
    ("a grid of one kind of cell", Picture { figure: Figure::Blank, is_inverted: false }),
    ("a winding corridor", Picture { figure: Figure::Snake, is_inverted: true }),
    ("a checkerboard", Picture { figure: Figure::Checkerboard, is_inverted: false }),
    ("a winding corridor of the other kind of cell", Picture { figure: Figure::Snake, is_inverted: false }),
    ("a grid of the other kind of cell", Picture { figure: Figure::Blank, is_inverted: true }),
    ("a frame", Picture { figure: Figure::Frame, is_inverted: true }),
];

const fn graph(tree: Tree, extra: Extra, labels: Reordering, rows: Reordering) -> GraphStyle {
    GraphStyle { tree, extra, labels, rows, is_broken: false }
}

pub const GRAPHS: [(&str, GraphStyle); 11] = [
    ("a path", graph(Tree::Path, Extra::Short, Kept, Kept)),
    ("a star", graph(Tree::Star, Extra::Anywhere, Kept, Kept)),
    ("a path with shuffled labels", graph(Tree::Path, Extra::Short, ShuffledInside, Reordering::Shuffled)),
    ("a binary tree", graph(Tree::Full(TWO), Extra::Anywhere, Kept, Kept)),
    ("a broom", graph(Tree::Broom(HALF), Extra::Short, Kept, Kept)),
    ("a path from its other end", graph(Tree::Path, Extra::Hub, Reversed, Kept)),
    ("random edges", graph(Tree::Random, Extra::Anywhere, Reordering::Shuffled, Reordering::Shuffled)),
    ("a caterpillar", graph(Tree::Caterpillar(HALF), Extra::Short, Kept, Reversed)),
    (
        "edges along a grid",
        graph(Tree::Comb(Scale::Root), Extra::Grid(Scale::Root), Kept, Reordering::Shuffled),
    ),
    ("edges in layers", graph(Tree::Spider(TWO), Extra::Layers(TWO), Kept, Kept)),
    ("a star around the last vertex", graph(Tree::Star, Extra::Short, Reversed, Reordering::Shuffled)),
];

pub const SINGLES: [(&str, Spread); 5] = [
    ("each single number at its largest", High(0)),
    ("each single number at random", Uniform),
    ("each single number in the middle", Spread::Middle),
    ("each single number near its largest", High(3)),
    ("each single number at its smallest", Low(0)),
];

pub const QUERIES: [(&str, Option<Span>); 7] = [
    ("the widest ranges", Some(Span::Widest)),
    ("random ranges", None),
    ("wide ranges", Some(Span::Wide)),
    ("random ranges", None),
    ("the widest ranges", Some(Span::Widest)),
    ("the narrowest ranges", Some(Span::Narrowest)),
    ("ranges around the middle", Some(Span::Centred)),
];
