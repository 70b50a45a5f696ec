//! What a phrase can mean. The logic of the crate knows only these meanings, and never a word of a language.

/// Declares the meanings, and keeps their names for the headings of a phrase table.
macro_rules! meanings {
    ($($(#[$comment:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Meaning {
            $($(#[$comment])* $name,)*
        }

        /// The name of each meaning, at the place that `meaning as usize` gives.
        pub const NAMES: &[&str] = &[$(stringify!($name),)*];
    };
}

meanings! {
    // Single words.
    /// A number in words. The first line of the section is zero, the next is one, and so on.
    Number,
    /// The lines of the section are a hundred, a thousand, a million and a billion. A number before one multiplies it.
    PowerOfTen,
    /// The first line of the section is "first", the next is "second", and so on.
    Ordinal,
    /// What follows the hyphen in "i-th".
    OrdinalEnding,
    /// A word of one letter, which could be mistaken for a name.
    Article,
    /// A word that shows the letter before it to be a name, and not an article.
    AfterName,
    /// A word after which a number in quotes is a bound, and not a word of the input.
    BeforeBound,
    /// A word after which a dash is a minus sign.
    BeforeNegative,
    /// A sign that may stand for the decimal point.
    DecimalMark,

    // Sections. A heading must be the whole of its line.
    InputHeading,
    ConstraintsHeading,
    LegendHeading,
    OutputHeading,
    NotesHeading,
    SubtasksHeading,
    OtherHeading,
    /// Where the input's description starts, in a statement with no heading for it.
    InputStart,

    // What a copied page has around the statement. Each must be the whole of its line.
    /// A site's menu. It and all above it are dropped.
    Menu,
    /// A button, which may also be copied onto the end of a heading.
    Button,
    /// Where the input or the output is, under a heading or after its colon.
    Stream,
    /// The same with its heading, where that is no heading of a section or is joined to it.
    StreamLine,

    // The layout of the input.
    /// The names after this are on another line than those before it.
    NextLine,
    /// The sentence starts to describe a line.
    DescribesLine,
    /// Its last number counts lines.
    RowCount,
    /// Its last number counts the values on a line.
    ValueCount,
    /// Its last number is the length of a word.
    Length,
    TestCases,
    /// The sentence speaks of all the test cases together.
    OverCases,
    /// Its constant is the type of a query, and its names follow that on the line.
    QueryForm,
    Subtask,

    // Bounds.
    /// The comparison after this is only supposed, as after "if".
    Supposition,
    /// Its names share the bound after the last of them, though a word and not a comma stands before that one.
    SharedBound,
    /// Its two formulas are the least and the greatest value.
    Range,
    AtMost,
    AtLeast,
    Below,
    Above,
    /// A word of a limit that shows it to be on one value, as a singular verb does.
    OfOneValue,
    Magnitude,
    Positive,
    /// Its names are positive.
    ArePositive,
    /// Its names are not zero.
    NonZero,
    /// The first line of the section says that a number has one digit, the next that it has two, and so on.
    DigitCount,
    /// A value is the number of one of the things that the input counts.
    Index,
    NonNegative,
    /// The sentence speaks of all values, and not of one line's.
    Every,
    AboutLength,
    /// Things are numbered, which restricts nothing.
    Numbering,
    Total,
    /// A total whose bound is written with a sign. The last formula is the bound.
    TotalCompared,
    /// Its number counts the digits after the point.
    Decimals,

    // Words of the input, and their characters.
    /// Its names are words, where the input's description introduces them.
    CalledWord,
    /// Its names are used as words, anywhere in the statement.
    UsedAsWord,
    /// The sentence speaks of words or characters.
    AboutWords,
    /// A word has a format, such as `hh:mm`.
    Format,
    /// Its quotation holds several characters, each of which is allowed.
    QuotedCharacters,
    /// Its one-letter names and digits are characters.
    ListedCharacters,
    /// It allows all the characters between its two.
    CharacterRange,
    Letters,
    LatinLetters,
    LowerCase,
    UpperCase,
    Digits,
    /// Its name is one digit.
    CalledDigit,
    Binary,
    Printable,
    /// The lines of the section name the characters `.`, `,`, `_`, `?`, `*` and the round brackets, in this order.
    Punctuation,
    /// A word has no characters but those of the classes that the sentence names.
    OnlyLetters,
    NoLeadingZero,
    AllowsLeadingZero,
    /// A word of digits stands for a number.
    WholeNumber,
    SameLength,
    ExactlyOnce,
    AtLeastOnce,
    AtMostOnce,
    InEachRow,

    // Promises about values.
    Permutation,
    /// Its name is a permutation.
    CalledPermutation,
    NonDecreasing,
    NonIncreasing,
    Increasing,
    Decreasing,
    /// All the values of a list, or all the rows, differ.
    Distinct,
    /// The sentence speaks of a table, and so of all its rows together.
    WholeTable,
    /// The values of one line differ.
    FewDistinct,
    /// The first two values of a line differ.
    TwoDistinct,
    /// Its two names differ.
    NamesDiffer,
    /// Something differs, but the words do not show which value of the input it is.
    VaguelyDistinct,
    /// It says in one word what its name is, such as "prime", which depends on no other value.
    NamedProperty,
    /// Its last word is a noun for the rows of some line, as in "all the points".
    AllThings,
    /// A noun for single values, and not for the rows that they make up.
    Values,
    /// A thing that a whole row describes, such as a segment. Two of them differ if any of their values do.
    Compound,
    Place,
    Even,
    Odd,
    /// Its first formula is divisible by its second.
    Divisible,
    /// Its constants are all the values that something may have.
    Choices,
    /// Its constant is one of the values that something may have.
    Case,
    /// There is a query of the type that its last number or ordinal names.
    SomeQuery,
    /// Two chains of comparisons with a word between them, of which one holds.
    Alternatives,

    /// The one word of the input is not its quotation.
    ExcludedWord,
    /// No point of the input is the one that its two constants give.
    ExcludedPoint,
    /// Its first two formulas are one point, and its last two another.
    PointsDiffer,
    /// The few points of a test case differ.
    PlacesDiffer,
    /// The three points of a test case are not on one line.
    NotOnOneLine,
    /// Its first formula is a name for the sum of its second over all test cases.
    NamedTotal,
    /// Some value occurs, but only the story tells which one its words stand for.
    SomeValue,
    /// An empty line stands before each test case.
    BlankLine,

    // Trees and graphs.
    Tree,
    /// A word that a statement about a graph may have.
    Graph,
    /// A word that hardly any other statement has.
    Network,
    /// The sentence tells what two vertices on a line mean.
    Edge,
    Parent,
    /// No pair of things is listed twice.
    SinglePairs,
    SingleEdges,
    NoLoops,
    Connected,
    Acyclic,
    Directed,
    /// The sentence asks or supposes, and so promises nothing.
    Question,

    // Primes, shapes of words, and trees that are given by children.
    /// What comes right after this is not so, or not of every value, or has another sense, as in "relatively prime".
    Denial,
    /// Its names are prime.
    Prime,
    /// The values that the sentence describes are prime. A formula in it is their count.
    AllPrime,
    /// Its number is the exact count of the digits after the point.
    ExactDecimals,
    Balanced,
    /// The lines of the section name the round, square, curly and angle brackets, in this order.
    BracketKind,
    /// Its name counts the opening brackets, or the closing ones.
    BracketPairs,
    /// It ends with a character. The four lines say that the first character of a word is that one, that it is not,
    /// that the last character is, and that it is not.
    EndCharacter,
    /// A formula, a sign, and what the formula is compared with.
    CharacterCompared,
    NeighboursDiffer,
    Palindrome,
    /// The first line says that the length of a word is even, and the second that it is odd.
    ParityOfLength,
    /// The lines are the letters for hours, minutes or months, seconds, days and years, as in `hh:mm`.
    TimeLetters,
    /// The lines are the words for hours, minutes, seconds, days, years and months.
    TimeUnit,
    /// It names a part of a format, and its two numbers are the bounds of that part.
    PartRange,
    /// Words that only introduce a format, or say that the word is a time or a date.
    InFormat,
    /// The numbers of a format have leading zeros.
    Padded,
    /// The hours are from 0 to 23.
    FullDay,
    /// The time or the date exists.
    ValidTime,
    /// A word is made of its numbers, or of those in its range. The first line joins them by `+`, the second by commas.
    JoinedNumbers,
    Chess,
    Children,
    BinaryTree,
    /// Its number stands for a missing child.
    NoChild,
    /// Its formula is the root.
    Root,
    AnyRoot,

    // Accounting for the words of a sentence.
    /// Words that only tell where values stand. No restriction can be made of these alone.
    Filler,
    /// The words from here on tell what a value means in the story.
    Gloss,
    /// A gloss or a permission ends here.
    GlossEnd,
    /// The whole sentence is a gloss.
    Explanation,
    /// The words from here on allow something.
    Permission,
    /// The sentence is not about which inputs are legal.
    Advice,
    /// The words from here on say when something applies, and do not claim it.
    Premise,
    PremiseEnd,
    /// The words from here on say again what came before.
    Restatement,
    /// A sentence with this restricts the input, in any section.
    Promise,
    /// Words that must be understood even in a gloss.
    Restriction,
    /// The same, but only where the input has a list, rows or a word that could have such a structure.
    Structure,
    /// Words that look like a restriction or a promise, and are none.
    Harmless,
    /// A formula that is only a picture.
    Picture,
    /// The legend says that the input is a permutation.
    GivenPermutation,
    /// Words that may call a list of the input a permutation, without saying which list.
    AboutPermutation,
    GivenDistinct,
    GivenSorted,
    GivenTree,
    GivenConnected,
    /// The legend says that the input has a property which no spec can state.
    GivenOther,

    // Judging. These phrases are matched against words and numbers only, with no signs between them.
    Seconds,
    Milliseconds,
    Kilobytes,
    Megabytes,
    Gigabytes,
    /// The phrase for a limit ends with a number and one of the units above.
    TimeLimit,
    MemoryLimit,
    /// A plain claim that the problem is interactive.
    Interactive,

    // The output.
    /// Several outputs are right, whichever section says so.
    AnyAnswer,
    /// In the output section, this allows several outputs unless its own sentence picks one.
    SeveralAnswers,
    /// In the output section, this asks for an object, of which there may be several unless a sentence picks one.
    Construction,
    /// The sentence asks for a count, a best value or a yes or no, of which there is only one.
    Optimum,
    /// It asks to print one count or one best value.
    Measure,
    /// Something more is to be printed.
    Addition,
    /// It picks one of several answers.
    TieBreak,
    Tolerance,
    /// The sentence speaks of how an output is judged.
    Judging,
    /// Its number counts the digits after the point that must be right.
    RightDecimals,
    AnyCase,
    /// The sentence speaks of the case in which there is no answer.
    NoAnswer,
    Otherwise,
    /// What follows is printed.
    Print,
    /// An output that usually means "there is no answer".
    Refusal,
}
